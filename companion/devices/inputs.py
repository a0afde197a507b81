"""The keys and dials on the Pi's header."""

from collections import deque
from collections.abc import Callable
from typing import Any, cast

from gpiozero import InputDevice

from companion.controls import Key, Press, Station
from companion.devices.build import Build
from companion.devices.contacts import Contact, Encoder, Gesture
from companion.devices.rig import earliest

_STEPS = {"minus": -1, "plus": 1}


class _Line:
    """An input pin. It listens to the pin itself, as gpiozero's own dial does: a Button polls,
    and a DigitalInputDevice hides the press that follows a lost release."""

    def __init__(self, pin: int, factory: Any, enqueue: Callable[["_Line", bool], None]) -> None:
        self.device = InputDevice(pin, pull_up=True, pin_factory=factory)
        self._enqueue = enqueue
        self.device.pin.edges = "both"
        self.device.pin.when_changed = self._changed

    def closed(self) -> bool:
        return bool(self.device.is_active)

    def _changed(self, ticks: float, level: int) -> None:
        # All pins share one callback thread, which an error or a delay here would take down.
        self._enqueue(self, not level)


class Inputs:
    def __init__(
        self, build: Build, factory: Any, wake: Callable[[], None], clock: Callable[[], float]
    ) -> None:
        self._wake, self._clock = wake, clock
        self._edges: deque[tuple[_Line, bool, float]] = deque()
        self._keys: dict[_Line, tuple[Station | None, str, Contact]] = {}
        self._dials: dict[_Line, tuple[Station, int, Encoder]] = {}
        if build.undo is not None:
            self._add_key(None, "undo", _Line(build.undo, factory, self._enqueue))
        for station, seat in build.stations.items():
            for key, pin in seat.keys.wired().items():
                self._add_key(station, key, _Line(pin, factory, self._enqueue))
            if dial := seat.dial:
                a, b = (_Line(pin, factory, self._enqueue) for pin in (dial.a, dial.b))
                encoder = Encoder(a.closed(), b.closed(), half_cycle=dial.cycle == "half")
                self._dials |= {a: (station, 0, encoder), b: (station, 1, encoder)}

    @property
    def due(self) -> float | None:
        return earliest(*(contact.due for _, _, contact in self._keys.values()))

    def poll(self, now: float) -> list[Press]:
        presses: list[Press] = []
        while self._edges:
            line, closed, at = self._edges.popleft()
            if line in self._keys:
                station, key, contact = self._keys[line]
                presses += [_press(station, key, gesture) for gesture in contact.edge(closed, at)]
            else:
                station, which, encoder = self._dials[line]
                if steps := encoder.edge(which, closed):
                    presses.append(Press(station, "dial", steps=steps))
        for line, (station, key, contact) in self._keys.items():
            if contact.due is not None:
                gestures = contact.catch_up(now, line.closed)
                presses += [_press(station, key, gesture) for gesture in gestures]
        return presses

    def close(self) -> None:
        for line in (*self._keys, *self._dials):
            line.device.close()

    def _add_key(self, station: Station | None, key: str, line: _Line) -> None:
        self._keys[line] = (station, key, Contact(line.closed(), repeats=key in _STEPS))

    def _enqueue(self, line: _Line, closed: bool) -> None:
        self._edges.append((line, closed, self._clock()))
        self._wake()


def _press(station: Station | None, key: str, gesture: Gesture) -> Press:
    if key in _STEPS:
        return Press(station, "dial", steps=_STEPS[key])
    return Press(station, cast(Key, key), hold=gesture == "hold")
