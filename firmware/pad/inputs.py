"""The keys and the dial. Hard interrupts stamp their edges, so a busy loop changes no gesture.

A hard interrupt may not allocate, so the handlers use small integers and ready-made lists alone.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # When it happened, in ticks; its name in the protocol; for a tap, how long the key was down.
    Event = tuple[int, str, int]

# A contact counts once it has been closed, or open, for so long. Less is a bounce or noise.
SETTLE_MS = 5
HOLD_MS = 500
DOWN = "_"
UP = "^"
AMOUNT = "="
# How many times a key may go down or come up before the loop has looked.
_STAMPS = 64
# A step along the dial's cycle, by (where it was * 4 + where it is), each as a * 2 + b, closed.
_QUARTERS = (0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0)


def _listen(pin: "Any", handler: "Any") -> None:
    pin.irq(handler=handler, trigger=pin.IRQ_RISING | pin.IRQ_FALLING, hard=True)


class Key:
    def __init__(self, name: str, pin: "Any", machine: "Any", clock: "Any") -> None:
        self._name, self._pin, self._machine, self._clock = name, pin, machine, clock
        # `_closed` is what the last edge left, and `_settled` is that once it has lasted.
        # One that is down from the start is stuck, and makes no gesture until it has been let go.
        self._closed = self._settled = self._down = not pin.value()
        self._edge_at = 0
        # When `_settled` changed. The interrupt counts them in, and the loop counts them out.
        self._stamps = [0] * _STAMPS
        self._stamped = self._taken = 0
        # While it is down, and not yet known as a tap or a hold.
        self._down_at: int | None = None
        # Whether `take` has anything to do.
        self.busy = False
        _listen(pin, self._edge)

    @property
    def is_settling(self) -> bool:
        return self._closed != self._settled

    def take(self, ticks: int) -> "list[Event]":
        """A tap is the key's name, and a hold is that in capitals."""
        interrupts = self._machine.disable_irq()
        self._settle(ticks)
        closed, stamped = self._closed, self._stamped
        self.busy = closed != self._settled
        self._machine.enable_irq(interrupts)
        events: list[Event] = []
        while self._taken < stamped:
            at = self._stamps[self._taken % _STAMPS]
            self._taken, self._down = self._taken + 1, not self._down
            events += self._went_down(at) if self._down else self._came_up(at)
        if closed:
            events += self._hold(ticks)
        if self._down_at is not None:
            self.busy = True
        return events

    def close(self) -> None:
        self._pin.irq(handler=None)

    def _went_down(self, at: int) -> "list[Event]":
        self._down_at = at
        return [(at, DOWN + self._name, 0)]

    def _came_up(self, at: int) -> "list[Event]":
        events = self._hold(at)
        if self._down_at is not None:
            events.append((at, self._name, self._clock.ticks_diff(at, self._down_at)))
            self._down_at = None
        events.append((at, UP + self._name, 0))
        return events

    def _hold(self, ticks: int) -> "list[Event]":
        if self._down_at is None or self._clock.ticks_diff(ticks, self._down_at) < HOLD_MS:
            return []
        at, self._down_at = self._clock.ticks_add(self._down_at, HOLD_MS), None
        return [(at, self._name.upper(), 0)]

    def _edge(self, pin: "Any") -> None:
        ticks = self._clock.ticks_ms()
        self._settle(ticks)
        self._closed, self._edge_at = not self._pin.value(), ticks
        self.busy = True

    def _settle(self, ticks: int) -> None:
        lasted = self._clock.ticks_diff(ticks, self._edge_at)
        if self._closed != self._settled and lasted >= SETTLE_MS:
            self._settled = self._closed
            self._stamps[self._stamped % _STAMPS] = self._edge_at
            self._stamped += 1


class AmountKey(Key):
    """Enters an amount of so many steps, which its name gives. It has no hold to wait for."""

    def _went_down(self, at: int) -> "list[Event]":
        return [(at, AMOUNT + self._name, 0)]

    def _came_up(self, at: int) -> "list[Event]":
        return []


class Dial:
    def __init__(self, a: "Any", b: "Any", half_cycle: bool, clock: "Any") -> None:
        self._a, self._b, self._half_cycle, self._clock = a, b, half_cycle, clock
        self._place = self._read()
        self._quarters = 0
        # The interrupt only writes `_count` and the loop only `_taken`, so they need no lock.
        self._count = 0
        self._taken = 0
        self._detent_at = 0
        _listen(a, self._edge)
        _listen(b, self._edge)

    @property
    def busy(self) -> bool:
        return self._count != self._taken

    def take(self) -> "list[Event]":
        """All the detents since the last time, as one turn."""
        steps = self._count - self._taken
        self._taken += steps
        return [(self._detent_at, f"{steps:+d}", 0)] if steps else []

    def close(self) -> None:
        self._a.irq(handler=None)
        self._b.irq(handler=None)

    def _read(self) -> int:
        return (0 if self._a.value() else 2) + (0 if self._b.value() else 1)

    def _edge(self, pin: "Any") -> None:
        place = self._read()
        self._quarters += _QUARTERS[self._place * 4 + place]
        self._place = place
        if place == 0 or (place == 3 and self._half_cycle):
            if abs(self._quarters) >= 2:
                self._count += 1 if self._quarters > 0 else -1
                self._detent_at = self._clock.ticks_ms()
            self._quarters = 0


class Controls:
    """A pad's keys and its dial, whose events it gives in the order in which they happened."""

    def __init__(self, keys: list[Key], dial: Dial, clock: "Any") -> None:
        self._keys, self._dial, self._clock = keys, dial, clock

    @property
    def busy(self) -> bool:
        return self._dial.busy or any(key.busy for key in self._keys)

    def take(self, ticks: int) -> "list[Event]":
        events: list[Event] = []
        settling = False
        for key in self._keys:
            if key.busy:
                events += key.take(ticks)
                settling = settling or key.is_settling
        # A key that is settling may turn out to have moved before the dial did.
        if not settling:
            events += self._dial.take()
        if len(events) < 2:
            return events
        # MicroPython's sort is not stable, and a tap has the same stamp as its release.
        order = [(self._clock.ticks_diff(event[0], ticks), n) for n, event in enumerate(events)]
        return [events[n] for _, n in sorted(order)]

    def close(self) -> None:
        for key in self._keys:
            key.close()
        self._dial.close()
