"""One OLED panel on luma's drivers: sends only what changed, and outlives its faults."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from luma.core.interface.serial import i2c, spi
from luma.oled.const import ssd1306 as chip
from luma.oled.device import sh1106, ssd1306, ssd1309

from companion.devices import frames
from companion.devices.build import PanelSpec
from companion.devices.frames import Display

RETRY_SECONDS = 1.0
# A panel that lost power may report nothing, so it is set up and redrawn this often.
REFRESH_SECONDS = 10.0

DRIVERS = {"ssd1306": ssd1306, "ssd1309": ssd1309, "sh1106": sh1106}
_PAGE = 0xB0
_SH1106_MARGIN = 2
# What starting a window costs, in bytes: up to 10 on the wire, and the time of two more transfers.
_GAP = 16

OpenBus = Callable[[PanelSpec], Any]
log = logging.getLogger(__name__)


def open_real_bus(spec: PanelSpec, **stand_ins: Any) -> Any:
    """A luma serial interface."""
    if spec.interface == "i2c":
        return i2c(port=spec.port, address=spec.address)
    return spi(
        port=spec.port,
        device=spec.chip_select,
        gpio_DC=spec.dc,
        gpio_RST=spec.reset,
        reset_hold_time=0.001,
        reset_release_time=0.01,
        **stand_ins,
    )


class _Recorder:
    """Stands in for the bus while a luma device is made, and keeps its commands."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *command: int) -> None:
        self.commands.append(command)


@cache
def _set_up_command(driver: str) -> tuple[int, ...]:
    """luma's set-up for this chip, less the switching off that would make a refresh flicker.

    Each luma device that is made stays in memory for good, so one is made for its set-up, and a
    panel that comes back is sent that again.
    """
    # Its `display` would clear the screen, with a call that newer Pillows lack.
    quiet = type("Quiet", (DRIVERS[driver],), {"display": lambda device, image: None})
    recorder = _Recorder()
    quiet(recorder)
    switch_off, *set_up = recorder.commands[0]
    return tuple(set_up) if switch_off == chip.DISPLAYOFF else recorder.commands[0]


class Panel:
    def __init__(self, spec: PanelSpec, open_bus: OpenBus = open_real_bus) -> None:
        self.spec, self._open_bus = spec, open_bus
        self._bus: Any = None
        self._frame: bytes | None = None
        self._contrast: int | None = None
        self._known_off = False
        self.fault: str | None = None
        # When `update` should be called even if nothing has changed.
        self.due: float | None = None

    def update(self, display: Display, now: float) -> None:
        if self.fault and self.due is not None and now < self.due:
            return
        try:
            if display.contrast is None:
                self._switch_off()
            else:
                self._light(display.frame, display.contrast, now)
        # The bus raises OSError, but luma and each pin library have unrelated errors of their own.
        except Exception as fault:
            if self.fault is None:
                log.warning("The panel at %s failed: %s. Play goes on", self.spec.where, fault)
            self._disconnect()
            self.fault = str(fault) or type(fault).__name__
            self.due = now + RETRY_SECONDS
            return
        if self.fault:
            log.info("The panel at %s is back", self.spec.where)
        self.fault = None

    def close(self) -> None:
        with suppress(Exception):
            self._switch_off()
        self._disconnect()

    def _connect(self) -> None:
        if self._bus is None:
            self._bus = self._open_bus(self.spec)

    def _disconnect(self) -> None:
        bus, self._bus = self._bus, None
        self._frame = self._contrast = None
        if bus:
            with suppress(Exception):
                bus.cleanup()

    def _switch_off(self) -> None:
        self._frame = self._contrast = self.due = None
        if not self._known_off:
            self._connect()
            self._bus.command(chip.DISPLAYOFF)
            self._known_off = True

    def _light(self, frame: bytes, contrast: int, now: float) -> None:
        self._connect()
        refresh = self._frame is None or self.due is None or now >= self.due
        if refresh:
            self._bus.command(*_set_up_command(self.spec.driver))
            self._frame = self._contrast = None
            self.due = now + REFRESH_SECONDS
        self._known_off = False
        self._send(frames.rotated(frame, self.spec.rotate))
        if contrast != self._contrast:
            self._bus.command(chip.SETCONTRAST, contrast, chip.DISPLAYON)
            self._contrast = contrast

    def _send(self, frame: bytes) -> None:
        command, data = self._bus.command, self._bus.data
        if self.spec.driver == "sh1106":
            for run in frames.changed_runs(self._frame, frame, _GAP):
                column = run.left + _SH1106_MARGIN
                command(_PAGE | run.top, column & 0xF, chip.SETHIGHCOLUMN | column >> 4)
                data(list(run.cut(frame)))
        else:
            pages = None
            for box in frames.stacked(frames.changed_runs(self._frame, frame, _GAP), _GAP):
                window = [chip.COLUMNADDR, box.left, box.right - 1]
                # A filled window leaves the chip at its first page again, so that can stand.
                if pages != (box.top, box.bottom):
                    pages = (box.top, box.bottom)
                    window += [chip.PAGEADDR, box.top, box.bottom - 1]
                command(*window)
                data(list(box.cut(frame)))
        self._frame = frame
