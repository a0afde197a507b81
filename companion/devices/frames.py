"""Frames: images as a panel holds them, and the parts in which two of them differ.

A frame is 8 pages of 128 bytes. Each byte is a column of 8 pixels, with the top one in bit 0.
"""

from typing import NamedTuple

from PIL import Image

from companion.controls import SCREEN

WIDTH = SCREEN[0]
PAGES = SCREEN[1] // 8
SIZE = WIDTH * PAGES
DARK = bytes(SIZE)
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_ONE_UNLESS_ZERO = bytes([0] + [1] * 255)


class Display(NamedTuple):
    """What a panel should show. Without a contrast it is switched off."""

    frame: bytes = DARK
    contrast: int | None = None


class Window(NamedTuple):
    """Pages `top` to `bottom` and columns `left` to `right`, the last of each left out."""

    top: int
    bottom: int
    left: int
    right: int

    def cut(self, frame: bytes) -> bytes:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return b"".join([frame[start + self.left : start + self.right] for start in starts])


def pack(image: Image.Image) -> bytes:
    # Turned on its side, each of the image's columns is 8 bytes: one for each page.
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return b"".join([columns[page::PAGES] for page in reversed(range(PAGES))])


def unpack(frame: bytes) -> Image.Image:
    columns = bytearray(SIZE)
    for page in range(PAGES):
        columns[PAGES - 1 - page :: PAGES] = frame[page * WIDTH : (page + 1) * WIDTH]
    return Image.frombytes("1", SCREEN[::-1], bytes(columns)).transpose(Image.Transpose.ROTATE_90)


def rotated(frame: bytes, degrees: int) -> bytes:
    return frame[::-1].translate(_MIRRORED) if degrees else frame


def changed_runs(old: bytes | None, new: bytes, gap: int) -> list[Window]:
    """One-page windows over all that differs. Starting a window costs `gap` bytes, so up to
    that many unchanged ones are sent rather than skipped."""
    if old is None:
        return [Window(page, page + 1, 0, WIDTH) for page in range(PAGES)]
    runs, too_far = [], bytes(gap + 1)
    for page, start in enumerate(range(0, SIZE, WIDTH)):
        was, now = old[start : start + WIDTH], new[start : start + WIDTH]
        if was == now:
            continue
        difference = (int.from_bytes(was) ^ int.from_bytes(now)).to_bytes(WIDTH)
        changed = difference.translate(_ONE_UNLESS_ZERO) + too_far
        right = 0
        while (left := changed.find(1, right)) >= 0:
            right = changed.find(too_far, left)
            runs.append(Window(page, page + 1, left, right))
    return runs


def stacked(runs: list[Window], gap: int) -> list[Window]:
    """Joins a run to a window on the page above wherever that sends fewer bytes."""
    windows: list[Window] = []
    for run in runs:
        page, _, left, right = run
        for index, (top, bottom, above_left, above_right) in enumerate(windows):
            if bottom == page:
                wide_left, wide_right = min(left, above_left), max(right, above_right)
                apart = (bottom - top) * (above_right - above_left) + right - left + gap
                if (bottom + 1 - top) * (wide_right - wide_left) <= apart:
                    windows[index] = Window(top, bottom + 1, wide_left, wide_right)
                    break
        else:
            windows.append(run)
    return windows
