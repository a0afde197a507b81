"""What every screen is: it takes a press, and it draws itself for a seat."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from companion.console.canvas import Canvas
from companion.console.view import Act, Request, View
from companion.controls import Press
from companion.rules.notation import Seat, other, parse
from companion.rules.referee import preview
from companion.rules.refusals import Refusal

if TYPE_CHECKING:
    from companion.console.face import Face

LETTERS = ("a", "b", "c", "d")


class Move(Enum):
    STAY = auto()
    BACK = auto()
    CLOSE = auto()
    # Not this screen's press: the game's own meaning applies.
    PASS = auto()


class Then(Struct, frozen=True):
    """A request, and the screen that shows what comes of it."""

    request: Request
    screen: "Screen"


Next: TypeAlias = "Move | Screen | Request | Then"


class Desk(Struct, frozen=True):
    """The table as one seat sees it. `face` is None before the first match."""

    seat: Seat
    view: View
    face: "Face | None" = None
    # Whether both players share these controls.
    solo: bool = False

    @property
    def match(self) -> Any:
        return self.view.match

    @property
    def own(self) -> Any:
        return self.match.side(self.seat)

    @property
    def enemy(self) -> Any:
        return self.match.side(other(self.seat))

    def act(self, words: str) -> Act:
        """This seat's action, in notation."""
        return Act(self.seat, (parse(f"{self.seat} {words}"),))

    def end_turn(self) -> Act:
        """For the active seat, whichever that is."""
        return Act(self.seat, (parse(f"{self.match.active} end"),))

    def foresee(self, act: Act) -> list[str]:
        """What the rules would say to it. Nothing, where that would hang on dice."""
        outcome = preview(self.view.match, act.actions)
        if isinstance(outcome, Refusal):
            return [str(outcome)]
        by_hand = "dice" in dict(act.actions[-1].options)
        return outcome.said if by_hand or "dice" not in outcome.results else []


class Screen(ABC):
    # Seconds until it closes when left alone. None: it waits.
    patience: float | None = 20
    # Whether it opens and closes on both panels at once.
    shared = False
    # Whether it stays open behind a refusal, so that the player can mend it.
    mendable = False
    # Whether it stays open when its seat does something else.
    outlasts_actions = False
    # Whether it is only something to read, which any press clears away.
    fleeting = False

    @abstractmethod
    def press(self, desk: Desk, press: Press) -> Next:
        """Gets the dial, the push and A to D."""

    @abstractmethod
    def draw(self, canvas: Canvas, desk: Desk) -> None: ...

    def point_out(self, now: float) -> bool:
        """On NEXT: draws the eye to something that still needs its push. Whether there is any."""
        return False

    def is_over(self, desk: Desk) -> bool:
        """Whether what it was opened for has gone."""
        return False
