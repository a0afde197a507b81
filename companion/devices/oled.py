"""luma.oled's devices, with a `display()` that sends only what changed."""

from typing import Any

from luma.oled.device import sh1106, ssd1306, ssd1309
from PIL import Image

from companion.devices import frames
from companion.devices.frames import Run

# What starting a window costs, in bytes: 7 or 10 on the wire, and the pauses between transfers.
_GAP = 10


class Oled:
    """Goes before one of luma's classes, whose set-up, `contrast`, `show` and `hide` it keeps.

    luma never frees a device, so each is made once and must outlive its panel's faults. Making
    one therefore sends nothing. `set_up` does, as often as is needed.
    """

    _const: Any
    _serial_interface: Any
    rotate: int

    def __init__(self, serial_interface: Any, degrees: int = 0) -> None:
        self._set_up: tuple[int, ...] = ()
        self._is_made = False
        # What the chip's RAM holds, if that is known.
        self._frame: bytes | None = None
        # Where in a frame the chip would put its next byte, if that is known from a repaint.
        self._repainted_to: int | None = None
        super().__init__(serial_interface, rotate=degrees // 90)  # type: ignore[call-arg]
        self._is_made = True
        # 300 KB of tables for the display() that this one replaces.
        self._mask = self._offsets = None

    def command(self, *command: int) -> None:
        if self._is_made:
            self._serial_interface.command(*command)
        elif not self._set_up:
            # luma starts by switching the panel off, which would make each later set-up flicker.
            self._set_up = command[1:] if command[0] == self._const.DISPLAYOFF else command

    def set_up(self) -> None:
        """Changes nothing on a panel that is working."""
        self._repainted_to = None
        self.command(*self._set_up)

    def display(self, image: Image.Image | bytes) -> None:
        """Also takes an image that `frames.pack` has already packed."""
        if not self._is_made:
            return
        packed = image if isinstance(image, bytes) else frames.pack(image)
        frame = frames.rotated(packed, self.rotate * 90)
        runs = frames.changed_runs(self._frame, frame, _GAP)
        # Unknown until all of it has gone, since any byte may fail.
        self._frame = self._repainted_to = None
        self._write(runs, frame)
        self._frame = frame

    def forget(self) -> None:
        """The next `display` sends everything."""
        self._frame = None

    def repaint(self, piece: Run) -> None:
        """Sends a part of one page again. One that follows on from the last needs no address."""
        if self._frame is None:
            return
        start, data = piece.page * frames.WIDTH + piece.left, piece.cut(self._frame)
        follows_on = start == self._repainted_to
        columns = (self._const.COLUMNADDR, piece.left, frames.WIDTH - 1)
        pages = (self._const.PAGEADDR, piece.page, frames.PAGES - 1)
        self._serial_interface.write_at(() if follows_on else columns + pages, data)
        # Only in a window of the full width does the chip go on at the start of the next page.
        self._repainted_to = start + len(data) if follows_on or piece.left == 0 else None

    def cleanup(self) -> None:
        """luma calls this at exit. Its own would draw, and so open a bus that has been closed."""
        self._serial_interface.cleanup()

    def _write(self, runs: list[Run], frame: bytes) -> None:
        """As an SSD1306 or SSD1309 takes it: in windows, which may span pages."""
        last_pages = None
        for top, bottom, left, right in _windows(runs):
            address: tuple[int, ...] = (self._const.COLUMNADDR, left, right - 1)
            # A filled window leaves the chip at its first page again, so that can stand.
            if last_pages != (top, bottom):
                address += (self._const.PAGEADDR, top, bottom)
            last_pages = (top, bottom)
            starts = range(top * frames.WIDTH, (bottom + 1) * frames.WIDTH, frames.WIDTH)
            data = b"".join([frame[start + left : start + right] for start in starts])
            self._serial_interface.write_at(address, data)


def _windows(runs: list[Run]) -> list[tuple[int, int, int, int]]:
    """Each with its first and last page, and its columns as a run has them. A run joins a window
    on the page above wherever that sends fewer bytes."""
    windows: list[tuple[int, int, int, int]] = []
    for page, left, right in runs:
        for index, (top, bottom, above_left, above_right) in enumerate(windows):
            if bottom == page - 1:
                wide_left, wide_right = min(left, above_left), max(right, above_right)
                apart = (page - top) * (above_right - above_left) + right - left + _GAP
                if (page + 1 - top) * (wide_right - wide_left) <= apart:
                    windows[index] = (top, page, wide_left, wide_right)
                    break
        else:
            windows.append((page, page, left, right))
    return windows


class Ssd1306(Oled, ssd1306):  # type: ignore[misc]
    pass


class Ssd1309(Oled, ssd1309):  # type: ignore[misc]
    pass


class Sh1106(Oled, sh1106):  # type: ignore[misc]
    """It has no windows, and 132 columns, of which the middle 128 have pixels."""

    _PAGE = 0xB0
    _MARGIN = 2

    def repaint(self, piece: Run) -> None:
        if self._frame is not None:
            self._write([piece], self._frame)

    def _write(self, runs: list[Run], frame: bytes) -> None:
        for run in runs:
            column = run.left + self._MARGIN
            low, high = column & 0xF, self._const.SETHIGHCOLUMN | column >> 4
            self._serial_interface.write_at((self._PAGE | run.page, low, high), run.cut(frame))


DRIVERS: dict[str, Any] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}
