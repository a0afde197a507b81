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
# Pillow's name for that order of bits.
_FIRST_IN_BIT_0 = "1;R"
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_ONE_UNLESS_ZERO = bytes([0] + [1] * 255)


class Display(NamedTuple):
    """What a panel should show. Without a contrast it is switched off."""

    frame: bytes = DARK
    contrast: int | None = None


class Run(NamedTuple):
    """The columns of one page from `left` up to `right`, which is left out."""

    page: int
    left: int
    right: int

    def cut(self, frame: bytes) -> bytes:
        start = self.page * WIDTH
        return frame[start + self.left : start + self.right]


def pack(image: Image.Image) -> bytes:
    # Turned on its side, each of the image's columns is 8 bytes: one for each page.
    columns = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", _FIRST_IN_BIT_0)
    return b"".join([columns[page::PAGES] for page in range(PAGES)])


def unpack(frame: bytes) -> Image.Image:
    columns = bytearray(SIZE)
    for page in range(PAGES):
        columns[page::PAGES] = frame[page * WIDTH : (page + 1) * WIDTH]
    on_its_side = Image.frombytes("1", SCREEN[::-1], bytes(columns), "raw", _FIRST_IN_BIT_0)
    return on_its_side.transpose(Image.Transpose.TRANSPOSE)


def rotated(frame: bytes, degrees: int) -> bytes:
    return frame[::-1].translate(_MIRRORED) if degrees else frame


def changed_runs(old: bytes | None, new: bytes, gap: int) -> list[Run]:
    """They cover all that differs. Starting a run costs `gap` bytes, so up to that
    many unchanged ones are sent rather than skipped."""
    if old is None:
        return [Run(page, 0, WIDTH) for page in range(PAGES)]
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(SIZE)
    changed, too_far = difference.translate(_ONE_UNLESS_ZERO), bytes(gap + 1)
    runs, end = [], 0
    while (start := changed.find(1, end)) >= 0:
        page, left = divmod(start, WIDTH)
        page_end = (page + 1) * WIDTH
        end = changed.find(too_far, start, page_end)
        if end < 0:
            end = changed.rfind(1, start, page_end) + 1
        runs.append(Run(page, left, left + end - start))
    return runs
