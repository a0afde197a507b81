"""What a game adds to the console: its keys, its dial, and its part of the home screen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from companion.console.canvas import BAND, Canvas
from companion.console.menu import Item
from companion.console.screen import Desk, Next
from companion.console.view import Act, Event
from companion.controls import Led

if TYPE_CHECKING:
    from companion.console.setup import Setup


class Face(ABC):
    game: ClassVar[str]
    # Fits over a key.
    label: ClassVar[str]
    # What one detent is worth, and the starting HP if the game lets it be chosen.
    unit: ClassVar[int] = 1
    start_hp: ClassVar[int | None] = None
    # The gestures that the keys' labels don't show.
    help: ClassVar[tuple[str, ...]]

    @abstractmethod
    def labels(self, desk: Desk) -> Sequence[str]: ...

    @abstractmethod
    def key(self, desk: Desk, key: str, hold: bool) -> Next:
        """A, B, C or D."""

    @abstractmethod
    def moves(self, desk: Desk) -> list[Item]:
        """The menu from which the rest of the game's verbs are reached."""

    @abstractmethod
    def status(self, desk: Desk) -> str:
        """A few characters, under the opponent's total."""

    @abstractmethod
    def draw_middle(self, canvas: Canvas, desk: Desk, left: int, right: int) -> None:
        """Fills whatever room there is beside the big digits."""

    def dialled(self, desk: Desk, amount: int) -> Next:
        """What a push does with an amount."""
        return _hit_or_heal(desk, amount)

    def foresee(self, desk: Desk, amount: int) -> list[str]:
        return desk.foresee(_hit_or_heal(desk, amount))

    def next(self, desk: Desk) -> Next:
        return desk.act("end")

    def prompt(self, desk: Desk) -> str | None:
        """A reminder for the band's second line."""
        return None

    def draw_prompt(self, canvas: Canvas, desk: Desk) -> bool:
        """Whether it took the second line."""
        if prompt := self.prompt(desk):
            canvas.text(0, BAND[1], prompt)
        return bool(prompt)

    def resting(self, desk: Desk) -> str | None:
        """What takes the first line once the last action has been read."""
        return None

    def led(self, desk: Desk) -> Led:
        return "on" if desk.match.active == desk.seat else "off"

    def setup_key(self, setup: "Setup", desk: Desk) -> Item | None:
        """The game's own choice on the set-up screen."""
        return None

    def notice(self, event: Event) -> None:  # noqa: B027
        """Hears of each action, wherever it came from."""


def _hit_or_heal(desk: Desk, amount: int) -> Act:
    return desk.act(f"{'damage' if amount < 0 else 'heal'} {abs(amount)}")
