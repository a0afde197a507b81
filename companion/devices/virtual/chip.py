"""An OLED controller, modelled from the bytes that it is sent."""

import random
import threading
from collections.abc import Iterable

from companion.devices.frames import PAGES, WIDTH, Display

# The control byte that comes before data. Before commands it is 0.
DATA = 0x40
# How many argument bytes a command takes, where it takes any.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD1306 = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_SH1106 = _SHARED | {0xAD: 1}


class Chip:
    """An SSD1306 or SSD1309, or an SH1106: 132 columns wide, with no windows."""

    def __init__(self, driver: str) -> None:
        self._sh1106 = driver == "sh1106"
        self._arguments = _SH1106 if self._sh1106 else _SSD1306
        self._needs_pump = driver == "ssd1306"
        self._columns = 132 if self._sh1106 else WIDTH
        self._lock = threading.Lock()
        self.power_cycle()

    def power_cycle(self) -> None:
        """It wakes switched off and in page mode, with noise in its RAM."""
        self._ram = bytearray(random.Random(0).randbytes(self._columns * PAGES))
        self._on = self._pump = self._windowed = False
        self._contrast = 0x7F
        self._window = (0, self._columns - 1, 0, PAGES - 1)
        self._column = self._page = 0
        self._pending: list[int] = []

    def ram(self) -> bytes:
        """The part that has pixels, as a frame."""
        margin = (self._columns - WIDTH) // 2
        with self._lock:
            starts = range(margin, len(self._ram), self._columns)
            return b"".join(self._ram[start : start + WIDTH] for start in starts)

    def display(self) -> Display:
        lit = self._on and (self._pump or not self._needs_pump)
        return Display(self.ram(), self._contrast) if lit else Display()

    def receive(self, message: bytes) -> None:
        """An I2C write, whose first byte says what the rest are."""
        (self.data if message[0] == DATA else self.command)(message[1:])

    def command(self, sent: Iterable[int]) -> None:
        with self._lock:
            for byte in sent:
                self._pending.append(byte)
                if len(self._pending) > self._arguments.get(self._pending[0], 0):
                    self._obey(*self._pending)
                    self._pending = []

    def data(self, sent: bytes) -> None:
        # The datasheet leaves open whether a window's columns bind in page mode too. Here they do.
        left, right, top, bottom = self._window
        with self._lock:
            while sent:
                row, sent = sent[: (room := max(1, right + 1 - self._column))], sent[room:]
                if self._column < self._columns:
                    start = self._page * self._columns + self._column
                    self._ram[start : start + len(row)] = row
                self._column += len(row)
                if self._column > right and not self._sh1106:
                    self._column = left
                    if self._windowed:
                        self._page = top if self._page >= bottom else self._page + 1

    def _obey(self, code: int, first: int = 0, second: int = 0) -> None:
        if code in (0xAE, 0xAF):
            self._on = code == 0xAF
        elif code == 0x81:
            self._contrast = first
        elif code in (0x8D, 0x20, 0x21, 0x22):
            if not self._sh1106:
                self._obey_ssd1306(code, first, second)
        elif not self._windowed:
            if code <= 0x0F:
                self._column = self._column & 0xF0 | code
            elif code <= 0x1F:
                self._column = (code & 0xF) << 4 | self._column & 0xF
            elif 0xB0 <= code <= 0xB7:
                self._page = code & 7

    def _obey_ssd1306(self, code: int, first: int, second: int) -> None:
        if code == 0x8D:
            self._pump = bool(first & 4)
        elif code == 0x20:
            self._windowed = first == 0
        elif code == 0x21 and self._windowed:
            self._column = first & 0x7F
            self._window = (self._column, second & 0x7F, *self._window[2:])
        elif code == 0x22 and self._windowed:
            self._page = first & 7
            self._window = (*self._window[:2], self._page, second & 7)
