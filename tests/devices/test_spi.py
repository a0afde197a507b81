"""The production path for an SPI panel, with fake-rpi standing in for RPi.GPIO."""

import sys
from types import SimpleNamespace

import fake_rpi
import pytest

from companion.devices.build import PanelSpec
from companion.devices.frames import Display
from companion.devices.panel import Panel
from companion.devices.virtual.chip import Chip

DC, RESET = 24, 25


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
def test_dc_and_reset_go_through_rpi_gpio(driver, monkeypatch):
    fake_rpi.toggle_print(False)
    gpio, chip, outputs, opened = fake_rpi.RPi.GPIO, Chip(driver), [], []
    monkeypatch.setattr(gpio, "output", lambda pin, level: outputs.append((pin, level)))
    bus = SimpleNamespace(
        open=lambda *which: opened.append(which),
        close=opened.clear,
        writebytes=lambda sent: (chip.data if dict(outputs)[DC] else chip.command)(bytes(sent)),
    )
    monkeypatch.setitem(sys.modules, "RPi", fake_rpi.RPi)
    monkeypatch.setitem(sys.modules, "RPi.GPIO", gpio)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: bus))

    panel = Panel(PanelSpec(driver, "spi", chip_select=1, dc=DC, reset=RESET))
    for now, frame in ((0, bytes(range(256)) * 4), (1, b"\x55" * 1024), (60, bytes(1024))):
        panel.update(Display(frame, 90), now)
        assert chip.display() == (frame, 90)
    assert opened == [(0, 1)]
    assert [level for pin, level in outputs if pin == RESET] == [0, 1]
    panel.close()
    assert (chip.display().contrast, opened) == (None, [])
