"""CPU time from an image to its bytes at the I2C driver's door."""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

from luma.oled.device import ssd1306
from PIL import Image

from companion.devices import frames
from companion.devices.build import PanelSpec
from companion.devices.frames import Display
from companion.devices.panel import Panel
from companion.devices.virtual.buses import Buses
from tools.bench.tables import BUILD

ROUNDS = 5


class _Void:
    """Takes the place of the kernel, so that neither side pays for the modelled chip."""

    def _drop(self, *sent: object) -> None:
        pass

    write_i2c_block_data = i2c_rdwr = close = _drop


def _open(spec: PanelSpec) -> Any:
    serial = Buses(BUILD).open(spec)
    serial._bus = _Void()
    return serial


def frame_cpu(shown: Sequence[bytes]) -> tuple[float, float]:
    """Mean seconds a frame: ours, then luma's."""
    images = [frames.unpack(frame) for frame in shown]
    spec = BUILD.seats.p1.panel
    panel, luma = Panel(spec, _open), ssd1306(_open(spec))

    def cost(send: Callable[[Image.Image], None]) -> float:
        started = time.thread_time()
        for image in images:
            send(image)
        return (time.thread_time() - started) / len(images)

    def ours(image: Image.Image) -> None:
        panel.update(Display(frames.pack(image), 100), now=0)

    rounds = [(cost(ours), cost(luma.display)) for _ in range(ROUNDS)]
    return median(pair[0] for pair in rounds), median(pair[1] for pair in rounds)
