"""From edges on pins to taps, holds and detents. Pure: it is handed the time and the levels."""

from collections.abc import Callable
from typing import Literal

from companion.controls import HOLD_SECONDS

SETTLE_SECONDS = 0.010
REPEAT_SECONDS = 0.09
_EDGE_DELAY_SECONDS = 0.05
# A stuck key stops repeating after so many.
MOST_REPEATS = 60

Gesture = Literal["tap", "hold"]


class Contact:
    """A key. It taps on release, since only then is it known not to be a hold.

    One that `repeats` taps as it goes down instead, and again and again while it is held.
    """

    def __init__(self, down: bool, *, repeats: bool = False) -> None:
        self._repeats = repeats
        # A key that is down from the start is stuck, and does nothing until it has been let go.
        self._down = self._level = down
        self._settles_at: float | None = None
        self._held_at: float | None = None
        self._since = float("-inf")
        self._repeated = 0

    @property
    def due(self) -> float | None:
        return self._held_at if self._settles_at is None else self._settles_at

    def edge(self, down: bool, at: float) -> list[Gesture]:
        """The first edge counts at once. Those that follow closely are bounces."""
        gestures = self.catch_up(at, lambda: self._level)
        if self._settles_at is None:
            # A second way down means a lost release, unless reading the pin has just told us so.
            if down and self._down and at > self._since + _EDGE_DELAY_SECONDS:
                gestures += self._become(False, at)
            if down != self._down:
                gestures += self._become(down, at)
        self._level, self._settles_at = down, at + SETTLE_SECONDS
        return gestures

    def catch_up(self, now: float, read: Callable[[], bool]) -> list[Gesture]:
        """Edges get lost, so the level is read again after bounces and before a hold or repeat."""
        gestures: list[Gesture] = []
        while (due := self.due) is not None and due <= now:
            settling, self._settles_at = self._settles_at is not None, None
            self._level = read()
            if self._level != self._down:
                gestures += self._become(self._level, due)
            elif not settling:
                self._repeated += 1
                again = self._repeats and self._repeated < MOST_REPEATS
                self._held_at = now + REPEAT_SECONDS if again else None
                gestures.append("tap" if self._repeats else "hold")
        return gestures

    def _become(self, down: bool, at: float) -> list[Gesture]:
        taps = down if self._repeats else not down and self._held_at is not None
        self._down, self._since, self._repeated = down, at, 0
        self._held_at = at + HOLD_SECONDS if down else None
        return ["tap"] if taps else []


class Encoder:
    """A dial. A bounce steps back and forth, so it cancels out before the next detent."""

    # Where each pair of levels (a closed, b closed) lies in a turn to the right.
    _PLACES = ((0, 3), (1, 2))

    def __init__(self, a: bool, b: bool, *, half_cycle: bool = False) -> None:
        self._levels = [a, b]
        self._detent = 2 if half_cycle else 4
        self._quarters = 0

    def edge(self, line: int, closed: bool) -> int:
        """Line 0 is a. Returns 1 or -1 on reaching a detent."""
        before = self._place()
        self._levels[line] = closed
        self._quarters += (0, 1, 0, -1)[(self._place() - before) % 4]
        if self._place() % self._detent:
            return 0
        quarters, self._quarters = self._quarters, 0
        return 0 if abs(quarters) < 2 else 1 if quarters > 0 else -1

    def _place(self) -> int:
        return self._PLACES[self._levels[0]][self._levels[1]]
