"""A header build on gpiozero's mock pins and modelled panels."""

from collections import deque
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.controls import Station
from companion.devices import frames
from companion.devices.build import Build
from companion.devices.frames import Display
from companion.devices.header import HeaderRig
from companion.devices.rig import Signals
from companion.devices.virtual.buses import Buses


class _Pin(MockPWMPin):  # type: ignore[misc]
    def clear_states(self) -> None:
        """gpiozero's mock would remember every change for ever."""
        super().clear_states()
        self.states: Any = deque(self.states, maxlen=64)


class VirtualHeader:
    def __init__(
        self, build: Build, signals: Signals, buses: Buses | None = None, **rig: Any
    ) -> None:
        self._build = build
        self.buses = buses or Buses(build)
        self.factory = MockFactory(pin_class=_Pin)
        self.rig = HeaderRig(build, self.factory, self.buses.open, signals, **rig)
        self.pins = {pin: self.factory.pin(pin) for _, pin in build.pins()}

    def drive(self, station: Station, pin: int, closed: bool) -> None:
        (self.pins[pin].drive_low if closed else self.pins[pin].drive_high)()

    def seen(self, station: Station) -> Display:
        """What the player sees: the chip's RAM, with the panel mounted as the build says."""
        spec = self._build.stations[station].panel
        frame, contrast = self.buses.chips[spec.where].display()
        return Display(frames.rotated(frame, spec.rotate), contrast)
