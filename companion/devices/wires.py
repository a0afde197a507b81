"""The way to a panel: luma's serial interfaces, which here can also send bytes to a given place."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from luma.core.interface.serial import i2c, spi
from smbus2 import i2c_msg

from companion.devices.build import PanelSpec
from companion.devices.frames import SIZE

OpenBus = Callable[[PanelSpec], Any]
# On I2C, a message's first byte says what the rest are.
_COMMANDS, _DATA = b"\x00", b"\x40"


class _I2c(i2c):  # type: ignore[misc]
    def __init__(self, port: int, address: int) -> None:
        super().__init__(port=port, address=address)
        # One message is used again and again. ctypes would make a class for each new length.
        self._sent = ctypes.create_string_buffer(len(_DATA) + SIZE)
        self._message = i2c_msg(addr=address, flags=0, len=0, buf=self._sent)

    def write_at(self, address: tuple[int, ...], data: bytes) -> None:
        if address:
            self._send(_COMMANDS + bytes(address))
        self._send(_DATA + data)

    def _send(self, sent: bytes) -> None:
        self._sent.raw, self._message.len = sent, len(sent)
        self._bus.i2c_rdwr(self._message)


class _Spi(spi):  # type: ignore[misc]
    def write_at(self, address: tuple[int, ...], data: bytes) -> None:
        if address:
            self.command(*address)
        self.data(list(data))


def open_real_bus(spec: PanelSpec, **stand_ins: Any) -> Any:
    if spec.interface == "i2c":
        return _I2c(spec.port, spec.address)
    return _Spi(
        port=spec.port,
        device=spec.chip_select,
        gpio_DC=spec.dc,
        gpio_RST=spec.reset,
        reset_hold_time=0.001,
        reset_release_time=0.01,
        **stand_ins,
    )


class Wires:
    """A serial interface that opens the real one when it is needed, and again after `cleanup`."""

    def __init__(self, open_bus: Callable[[], Any]) -> None:
        self._open_bus = open_bus
        self._bus: Any = None

    def command(self, *command: int) -> None:
        self._opened().command(*command)

    def write_at(self, address: tuple[int, ...], data: bytes) -> None:
        """Data, after any commands that say where it goes."""
        self._opened().write_at(address, data)

    def cleanup(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with suppress(Exception):
                bus.cleanup()

    def _opened(self) -> Any:
        if self._bus is None:
            self._bus = self._open_bus()
        return self._bus
