"""Fingers for a virtual table. They only ever close and open contacts."""

import threading
import time
from collections.abc import Callable

from companion.controls import HOLD_SECONDS, Station
from companion.devices.build import Build

# Longer than a contact takes to settle, or two presses would be one bouncy one.
PAUSE_SECONDS = 0.02

Drive = Callable[[Station, int, bool], None]


class Hands:
    """`drive` closes or opens one of a station's pins. `wait` lets time pass."""

    def __init__(
        self, build: Build, drive: Drive, wait: Callable[[float], None] = time.sleep
    ) -> None:
        self._build, self._drive, self._wait = build, drive, wait
        self._dial_places = dict.fromkeys(build.stations, 0)
        self._down: set[tuple[Station, str]] = set()
        self._busy = threading.RLock()

    def press(self, seat: Station, key: str, *, hold: bool = False) -> None:
        with self._busy:
            self.move(seat, key, down=True)
            if hold:
                self._wait(HOLD_SECONDS + PAUSE_SECONDS)
            self.move(seat, key, down=False)

    def move(self, seat: Station, key: str, *, down: bool) -> None:
        """Half a press, for a finger that decides how long to stay."""
        station = self._station(seat)
        pin = self._build.stations[station].keys.wired().get(key, self._build.undo)
        if pin is None:
            raise ValueError(f"this build has no {key} key")
        with self._busy:
            # A page that was closed mid-press left its key down.
            if down and (station, key) in self._down:
                self.move(seat, key, down=False)
            (self._down.add if down else self._down.discard)((station, key))
            self._drive(station, pin, down)
            self._wait(PAUSE_SECONDS)

    def turn(self, seat: Station, steps: int) -> None:
        station = self._station(seat)
        dial = self._build.stations[station].dial
        with self._busy:
            if dial is None:
                for _ in range(abs(steps)):
                    self.press(seat, "plus" if steps > 0 else "minus")
                return
            for _ in range(abs(steps) * (2 if dial.cycle == "half" else 4)):
                place = self._dial_places[station] = (
                    self._dial_places[station] + (1 if steps > 0 else -1)
                ) % 4
                self._drive(station, dial.a, place in (1, 2))
                self._drive(station, dial.b, place in (2, 3))

    def _station(self, seat: Station) -> Station:
        return seat if seat in self._build.stations else "p1"
