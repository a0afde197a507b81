"""Keys, sampled on every pass of the loop, and the dial, counted by interrupts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SETTLE_MS = 10
HOLD_MS = 500
# A step along the dial's cycle, by (where it was * 4 + where it is), each as a * 2 + b, closed.
_QUARTERS = (0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0)


class Key:
    def __init__(self, name: str, pin: "Any") -> None:
        self._name, self._pin = name, pin
        # One that is down from the start is stuck, and does nothing until it has been let go.
        self._down = self._level = not pin.value()
        self._settled_at = 0
        self.hold_at: int | None = None

    def sample(self, now: int) -> "str | None":
        """Its name for a tap, and in capitals for a hold."""
        level, settled = not self._pin.value(), now >= self._settled_at
        if level != self._level:
            self._level, self._settled_at = level, now + SETTLE_MS
        if settled and level != self._down:
            tapped = not level and self.hold_at is not None
            self._down, self.hold_at = level, now + HOLD_MS if level else None
            return self._name if tapped else None
        if settled and self.hold_at is not None and now >= self.hold_at:
            self.hold_at = None
            return self._name.upper()
        return None


class Dial:
    def __init__(self, a: "Any", b: "Any", half_cycle: bool) -> None:
        self._a, self._b, self._half_cycle = a, b, half_cycle
        self._place = self._read()
        self._quarters = 0
        # The interrupt only writes `_count` and the loop only `_taken`, so they need no lock.
        self._count = 0
        self._taken = 0
        for pin in (a, b):
            # Hard, so that it also runs while the panel or the USB line holds up the loop.
            pin.irq(handler=self._edge, trigger=pin.IRQ_RISING | pin.IRQ_FALLING, hard=True)

    def take(self) -> int:
        steps = self._count - self._taken
        self._taken += steps
        return steps

    def close(self) -> None:
        self._a.irq(handler=None)
        self._b.irq(handler=None)

    def _read(self) -> int:
        return (0 if self._a.value() else 2) + (0 if self._b.value() else 1)

    def _edge(self, pin: "Any") -> None:
        """A hard interrupt may not allocate, so this uses small integers alone."""
        place = self._read()
        self._quarters += _QUARTERS[self._place * 4 + place]
        self._place = place
        if place == 0 or (place == 3 and self._half_cycle):
            if self._quarters >= 2:
                self._count += 1
            elif self._quarters <= -2:
                self._count -= 1
            self._quarters = 0
