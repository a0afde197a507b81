"""The two tables that play the recorded matches: ours, and one written the usual way."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from gpiozero import Button, RotaryEncoder
from gpiozero.pins.mock import MockFactory
from luma.oled.device import ssd1306
from msgspec import structs

from companion.controls import HOLD_SECONDS, Key, Led, Press, Sound, Station, Touch
from companion.devices import frames
from companion.devices.build import Build, load_build
from companion.devices.frames import Display
from companion.devices.painter import Painter
from companion.devices.panel import Panel
from companion.devices.rig import Rig, Signals, earliest
from companion.devices.virtual.buses import Buses
from companion.devices.virtual.header import VirtualHeader
from companion.games.registry import drawings
from companion.service.app import App
from companion.service.loop import Loop
from companion.service.systemd import Systemd
from companion.storage.committer import Committer
from companion.storage.entry_format import Numbered
from companion.storage.rows import Note
from companion.table.match_store import ENTRIES, MatchStore
from companion.table.table import Table
from tools.bench.wire import TimedBuses
from tools.sim import GAMES, seeded

BUILD, TWO_BUSES = load_build("duel"), load_build("duel-two-bus")
SLOW_SYNC_SECONDS = 0.03


class NoDisk(Committer):
    """Keeps what it is given in memory."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, ENTRIES)
        self.items: list[Numbered | Note] = []

    def commit(self, items: Sequence[Numbered | Note]) -> None:
        self.items += items


class Disk(Committer):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, ENTRIES)


class SlowDisk(Disk):
    """A commit is one sync, which an SD card is slow at. The real disk's sync follows it."""

    def commit(self, items: Sequence[Numbered | Note]) -> None:
        sync_begins = self.on_sync

        def sync_slowly() -> None:
            sync_begins()
            time.sleep(SLOW_SYNC_SECONDS)

        self.on_sync = sync_slowly
        try:
            super().commit(items)
        finally:
            self.on_sync = sync_begins


class Contender(ABC):
    """Its clock stands still unless it is moved, so both tables draw the very same pictures."""

    app: App

    def __init__(self, build: Build) -> None:
        self.build, self.now = build, 1000.0
        # The real time at which the clock gets to `now`.
        self._there_at = 0.0
        self.buses = TimedBuses(build)
        # The bytes that the periodic redraw sent at each of its steps.
        self.redraw_pieces: list[int] = []

    def move_clock(self, to: float) -> None:
        self.now = to

    def run_clock(self, seconds: float, since: float) -> None:
        """For so long it keeps real time, so that the loop waits with its own timer."""
        self.now, self._there_at = self.now + seconds, since + seconds

    @abstractmethod
    def wake(self) -> None:
        """As its timer would, now that the clock has been moved."""

    @abstractmethod
    def drive(self, station: Station, pin: int, closed: bool) -> None: ...

    @abstractmethod
    def settle(self) -> None:
        """Until everything that is due has been done, and is on the panels."""

    def call(self, work: Callable[[], None]) -> None:
        """On the thread that owns the state."""
        work()

    def close(self) -> None:
        self.app.rig.close()
        self.app.table.store.close()

    def _clock(self) -> float:
        return self.now - max(0, self._there_at - time.perf_counter())

    def _start(self, disk: Committer, rig: Rig) -> None:
        store = MatchStore(disk.folder.path, committer=disk)
        table = Table(store, GAMES, seeds=seeded(1), monotonic=lambda: self.now)
        self.app = App(table, rig, list(self.build.stations), self._clock, drawings=drawings())
        self.app.verify()
        store.writer.wait()


class Ours(Contender):
    def __init__(self, build: Build, disk: Committer) -> None:
        super().__init__(build)
        signals = Signals()
        # The panels have a clock of their own, so that they can be stopped at each piece of a
        # redraw while the console is woken at the same times as the baseline's.
        self._panel_time = self.now

        def painter(panel: Panel, on_painted: Callable[[], None], clock: object) -> Painter:
            return Painter(panel, on_painted, lambda: self._panel_time)

        self._header = VirtualHeader(build, signals, self.buses, lambda: self.now, painter=painter)
        self._start(disk, self._header.rig)
        self._loop = Loop(self.app, Systemd({}))
        signals.wake = self._loop.wake
        self._thread = threading.Thread(target=self._loop.run)
        self._thread.start()

    def wake(self) -> None:
        self._loop.wake()

    def drive(self, station: Station, pin: int, closed: bool) -> None:
        self._header.drive(station, pin, closed)

    def move_clock(self, to: float) -> None:
        panels = self._header.rig.panels.values()
        while (due := earliest(*(panel.due for panel in panels))) and due <= to:
            before, self._panel_time = self.buses.bytes_sent, due
            self.app.rig.settle(5)
            self.redraw_pieces.append(self.buses.bytes_sent - before)
        self.now = self._panel_time = to

    def call(self, work: Callable[[], None]) -> None:
        self._loop.call(work).result()

    def settle(self) -> None:
        self.call(lambda: None)
        self.app.rig.settle(5)

    def close(self) -> None:
        self._loop.stop()
        self._thread.join()
        super().close()


class _LumaRig:
    """luma's own display() for each panel that changed, on the caller's thread."""

    due = None

    def __init__(self, build: Build, buses: Buses) -> None:
        self.presses: deque[Press | Touch] = deque()
        self._devices = {s: ssd1306(buses.open(seat.panel)) for s, seat in build.stations.items()}

    def poll(self, now: float) -> list[Press | Touch]:
        return [self.presses.popleft() for _ in range(len(self.presses))]

    def show(self, station: Station, display: Display) -> None:
        self._devices[station].display(frames.unpack(display.frame))

    def light(self, station: Station, mode: Led) -> None:
        """The baseline is spared the LEDs."""

    def sound(self, sound: Sound, now: float) -> None:
        """And the buzzer."""

    def settle(self, seconds: float) -> bool:
        return True

    def close(self) -> None:
        for device in self._devices.values():
            device.persist = True


class Baseline(Contender):
    """Everything happens in gpiozero's callback, with no debouncing."""

    def __init__(self, build: Build, disk: Committer) -> None:
        super().__init__(build)
        self._factory, self._rig = MockFactory(), _LumaRig(build, self.buses)
        self._start(disk, self._rig)
        self._down: dict[Press, float] = {}
        self._parts = [self._button(build.undo, Press(None, "undo"))]
        for station, seat in build.stations.items():
            for key, pin in seat.keys.wired().items():
                self._parts.append(self._button(pin, Press(station, cast(Key, key))))
            if seat.dial:
                dial = RotaryEncoder(
                    seat.dial.a, seat.dial.b, max_steps=0, pin_factory=self._factory
                )
                dial.when_rotated_clockwise = partial(self._act, Press(station, "dial", steps=1))
                left = Press(station, "dial", steps=-1)
                dial.when_rotated_counter_clockwise = partial(self._act, left)
                self._parts.append(dial)

    def wake(self) -> None:
        self.settle()

    def drive(self, station: Station, pin: int, closed: bool) -> None:
        line = self._factory.pin(pin)
        (line.drive_low if closed else line.drive_high)()

    def settle(self) -> None:
        # In place of Button's own hold timer, which runs on the real clock.
        for press, since in list(self._down.items()):
            if self.now >= since + HOLD_SECONDS:
                del self._down[press]
                self._act(Press(press.station, press.control, hold=True))
        self.app.turn()

    def close(self) -> None:
        for part in self._parts:
            part.close()
        super().close()

    def _button(self, pin: int | None, press: Press) -> Button:
        button = Button(pin, pin_factory=self._factory)
        button.when_pressed = partial(self._pressed, press)
        button.when_released = partial(self._released, press)
        return button

    def _pressed(self, press: Press) -> None:
        self._down[press] = self.now
        self._touch(press, down=True)

    def _released(self, press: Press) -> None:
        if since := self._down.pop(press, None):
            self._rig.presses.append(structs.replace(press, at=self.now, seconds=self.now - since))
        self._touch(press, down=False)

    def _touch(self, press: Press, *, down: bool) -> None:
        self._rig.presses.append(Touch(press.station, cast(Key, press.control), down, self.now))
        self.app.turn()

    def _act(self, press: Press) -> None:
        self._rig.presses.append(structs.replace(press, at=self.now))
        self.app.turn()
