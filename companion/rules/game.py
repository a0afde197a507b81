"""What a game tells the core about itself."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from companion.rules.grammar import Param
from companion.rules.notation import Action

F = TypeVar("F", bound=Callable[..., None])


class Verb(Struct, frozen=True):
    name: str
    title: str
    params: tuple[Param, ...]
    run: Callable[..., None]
    seated: bool = True
    # False for a question, which leaves nothing to undo.
    step: bool = True


class Verbs(dict[str, Verb]):
    def add(
        self, name: str, title: str, *params: Param, seated: bool = True, step: bool = True
    ) -> Callable[[F], F]:
        """Declares the decorated function as a verb. It gets a Play, then its values by name."""

        def declare(run: F) -> F:
            self[name] = Verb(name, title, params, run, seated, step)
            return run

        return declare


class House(Struct, frozen=True):
    """House rules from the settings. A match copies them as it starts."""

    beats: tuple[tuple[str, str], ...] = ()


class DeckRule(Struct, frozen=True):
    least: int
    most_copies: int | None = None
    # Whether a starter deck shared between two players may be smaller.
    split_starter: bool = False
    # What other editions ask for: worth a note, never a failure.
    elsewhere_size: int | None = None
    elsewhere_copies: int | None = None


class Game(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    match: type[Any]
    # The side's field that decides the match: `hp` or `orbs`.
    total: str
    set_total: Callable[[Any, int], None]
    options: tuple[Param, ...]
    start: Callable[..., Any]
    opening: Callable[[Any], str]
    # The actions that set the same match up again, `new` first.
    again: Callable[[Any], list[Action]]
    verbs: dict[str, Verb]
    reminders: Callable[[Any], list[str]]
    flip_winner_chooses: bool = False
    deck: DeckRule | None = None
