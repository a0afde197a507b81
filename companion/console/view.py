"""What the console is handed, and what it asks for in return."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Protocol

from msgspec import Meta, Struct

from companion.controls import Sound
from companion.rules.notation import Action, Seat
from companion.rules.state import Match

# Whom a phone is paired for: a seat, or the read-only scoreboard.
Role = Literal["p1", "p2", "board"]


class Preferences(Struct, frozen=True):
    """What the menu can change."""

    brightness: Annotated[int, Meta(ge=1, le=5)] = 4
    sound: bool = True
    clock: bool = False
    real_dice: bool = False


class Event(Protocol):
    """Something that happened in the match."""

    @property
    def kind(self) -> str: ...
    @property
    def lines(self) -> list[str]: ...
    @property
    def said(self) -> list[str]: ...
    @property
    def results(self) -> dict[str, Any]: ...
    @property
    def reminders(self) -> list[str]: ...
    @property
    def overrides(self) -> list[str]: ...


class View(Struct, frozen=True, kw_only=True):
    now: float
    match: Match[Any] | None = None
    saved: bool = True
    recent: Sequence[Event] = ()
    preferences: Preferences = Preferences()
    clock: float = 0
    # Who wins the next match's flip.
    toss: Seat = "p1"
    # Other matches that can be resumed, by number.
    kept: Mapping[int, str] = {}
    # Saved character sheets: each name's options for `sheet`.
    sheets: Mapping[str, Mapping[str, str]] = {}
    # How many phones each role has. None while phones are off.
    phones: Mapping[Role, int] | None = None
    # The addresses that would pair a phone right now.
    invitations: Mapping[Role, str] = {}
    can_shut_down: bool = False


class Act(Struct, frozen=True):
    """One undo step. `seat` is who hears of a refusal: None for both."""

    seat: Seat | None
    actions: tuple[Action, ...]


class Beep(Struct, frozen=True):
    sound: Sound


class Invite(Struct, frozen=True):
    role: Role


class Unpair(Struct, frozen=True):
    role: Role


class ShutDown(Struct, frozen=True):
    pass


Request = Act | Beep | Preferences | Invite | Unpair | ShutDown
