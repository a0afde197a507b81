"""A panel's picture, and the pieces that every screen is made of."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from PIL import Image, ImageDraw

from companion.console.drawing.font import LABEL, LARGE, MEDIUM, SMALL, Font
from companion.controls import SCREEN

# The last column stays free, for shifting the picture when the table is idle.
WIDTH = SCREEN[0] - 1
# The two lines under the big digits. Each one's capitals lie within a page of the panel's RAM.
BAND = (32, 41)
ROWS = (12, 22, 32, 42)
# The column of small figures beside the big digits.
SIDE = 88
SIDE_ROWS = (0, 11, 22)
# The labels under this line lie within the last page.
KEYS_TOP = 54
DIE_PITCH = 24
LIT_SECONDS = 0.75
BLINK_SECONDS = 1.0
_LEAST_ASIDE = 24
# Nothing could be read of a title so short, if an aside cut it.
_SHORT_TITLE = 30
# A key's label may be a little wider than its key, between labels that are so short.
_SHORT_LABEL = 22
T = TypeVar("T")


class Canvas:
    def __init__(self, now: float, *, saved: bool = True) -> None:
        self.image = Image.new("1", SCREEN)
        self.now, self.saved = now, saved
        # When the picture will change by itself.
        self.due: float | None = None
        # Where an aside may stand: its left and right ends, and its top.
        self.aside_room = (0, WIDTH, 0)
        self.aside_height = 10
        self._title = ""

    @cached_property
    def pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def again_at(self, time: float) -> None:
        if time > self.now:
            self.due = min(time, self.due or time)

    def blink(self, since: float) -> bool:
        """Whether something that has blinked since then is lit just now."""
        blinks, into = divmod(self.now - since + 1e-6, BLINK_SECONDS)
        lit = into < LIT_SECONDS
        self.again_at(since + blinks * BLINK_SECONDS + (LIT_SECONDS if lit else BLINK_SECONDS))
        return lit

    def text(
        self, x: int, y: int, text: str, *, font: Font = SMALL, ink: int = 1, end: int = WIDTH
    ) -> int:
        """Cut short at `end`. Returns where it ends."""
        image = font.image(font.fit(text, end - x) if font is SMALL else text)
        if text:
            self.image.paste(ink * 255, (x, y), image)
        return x + image.width

    def right(self, y: int, text: str, *, start: int = 0, end: int = WIDTH) -> int:
        """Returns where it starts."""
        x = max(start, end - SMALL.width(SMALL.fit(text, end - start)))
        self.text(x, y, text, end=end)
        return x

    def centred(self, x: int, y: int, text: str, *, font: Font = SMALL, ink: int = 1) -> None:
        self.text(max(0, x - font.width(text) // 2), y, text, font=font, ink=ink)

    def big_digits(self, total: int, room: int, *, lit: bool = False) -> int:
        """Squeezed if need be. `lit` digits are dark on light, and fill the room. Returns
        where they end."""
        digits, margin = LARGE.image(str(total)), 2 if lit else 0
        if digits.width > room - 2 * margin:
            digits = digits.resize((room - 2 * margin, digits.height), Image.Resampling.NEAREST)
        if lit:
            self.pen.rectangle((0, 0, room - 1, digits.height), 255)
        self.image.paste(0 if lit else 255, ((room - digits.width) // 2 if lit else 0, 0), digits)
        end = room if lit else digits.width
        self.aside_room = (end + 1, WIDTH, SIDE_ROWS[1] - 1)
        return end

    def badge(self, x: int, y: int, *lines: str) -> None:
        """Dark on light, ending at `x`."""
        width = max(map(SMALL.width, lines)) + 4
        self.pen.rectangle((x - width, y, x - 1, y + 9 * len(lines) - 1 + (len(lines) > 1)), 255)
        for index, line in enumerate(lines):
            top = y + 1 + 9 * index
            self.centred(x - width + width // 2, top, line, ink=0)

    def aside(self, text: str) -> None:
        """A few words about something other than the screen itself."""
        left, right, y = self.aside_room
        if right - left < _LEAST_ASIDE:
            return
        text = SMALL.fit(text, right - left - 6)
        x = right - SMALL.width(text) - 4
        if y == 0 and SMALL.width(self._title) > x - 2:
            # The title makes way, and is seen to be cut.
            self.pen.rectangle((0, 0, x, 9), 0)
            self.text(0, 0, self._title, end=x - 2)
        self.pen.rectangle((x - 2, y, right - 1, y + self.aside_height - 1), 0)
        self.pen.rectangle((x, y, right - 1, y + self.aside_height - 1), 255)
        self.text(x + 2, y + 1, text, ink=0)

    def banner(self, y: int, text: str) -> None:
        """A whole line, dark on light."""
        self.pen.rectangle((0, y - 1, WIDTH - 1, y + 9), 255)
        self.centred(WIDTH // 2, y, SMALL.fit(text, WIDTH - 2), ink=0)

    def title(self, text: str, corner: str = "") -> None:
        end = self.right(0, corner) - 4 if corner and self.saved else WIDTH
        if not self.saved:
            self.badge(WIDTH, 0, "NOT SAVED")
            end = WIDTH - SMALL.width("NOT SAVED") - 7
        self._title, title_end = text, self.text(0, 0, text, end=end)
        stays_whole = text.endswith("?") or (self.saved and title_end <= _SHORT_TITLE)
        self.aside_room = (title_end if stays_whole else 0, WIDTH if self.saved else end, 0)
        self.aside_height = 10
        self.pen.line((0, 10, WIDTH - 1, 10), 255)

    def question(self, title: str, yes: str = "") -> None:
        """A title that must be read whole, and its keys. Light boxes go over the unused keys."""
        self.text(0, 0, title)
        self.pen.line((0, 10, WIDTH - 1, 10), 255)
        self.keys([yes], d="No")
        self.aside_room, self.aside_height = (32 if yes else 0, 95, KEYS_TOP), 10
        if not self.saved:
            self.aside("NOT SAVED")
            self.aside_room = (self.aside_room[0], 93 - SMALL.width("NOT SAVED") - 4, KEYS_TOP)

    def keys(self, labels: Sequence[str] = (), d: str = "Back") -> None:
        """What A to C do now, and D."""
        self.image.paste(_key_row((*(*labels, "", "", "")[:3], d)), (0, KEYS_TOP))

    def lines(self, lines: Sequence[str]) -> None:
        """Under a title, as many as fit."""
        for y, line in zip(ROWS, lines, strict=False):
            self.text(0, y, line)

    def page_of(self, rows: Sequence[T], at: int, room: int = len(ROWS)) -> list[tuple[int, T]]:
        """Marks the row `at` of a list, and returns the rows of its page, each with its top."""
        page, place = divmod(at, room)
        self.text(0, ROWS[place], "▶")
        self.scrollbar(
            page, math.ceil(len(rows) / room), 50 if room == len(ROWS) else ROWS[room] - 3
        )
        return list(zip(ROWS[:room], rows[page * room :], strict=False))

    def scrollbar(self, page: int, pages: int, bottom: int = 50) -> None:
        if pages > 1:
            top, span = ROWS[0], bottom - ROWS[0]
            self.pen.point([(WIDTH - 1, y) for y in range(top, bottom + 1, 2)], 255)
            thumb = (top + span * page // pages, top + span * (page + 1) // pages)
            self.pen.rectangle((WIDTH - 2, thumb[0], WIDTH - 1, thumb[1]), 255)

    def d8(self, x: int, face: int, *, solid: bool) -> None:
        """A d8 seen edge on: hollow for the hit die, solid for a damage die."""
        middle = 42
        corners = [(x + 11, 32), (x + 22, middle), (x + 11, 52), (x, middle)]
        self.pen.polygon(corners, 255 if solid else 0, 255)
        self.text(x + 8, middle - 5, str(face), font=MEDIUM, ink=not solid)


@lru_cache(maxsize=32)
def _key_row(labels: tuple[str, ...]) -> Image.Image:
    row = Canvas(now=0)
    for left in range(0, SCREEN[0], 32):
        row.pen.line((left + 1, KEYS_TOP, left + 29, KEYS_TOP), 255)
        row.pen.point([(left, KEYS_TOP + 1), (left + 30, KEYS_TOP + 1)], 255)
    for index, label in enumerate(labels):
        neighbours = (*labels[:index][-1:], *labels[index + 1 :][:1])
        may_overhang = all(LABEL.width(each) <= _SHORT_LABEL for each in neighbours)
        label = LABEL.fit(label, 33 if may_overhang else 29)
        row.centred(32 * index + 15, KEYS_TOP + 2, label, font=LABEL)
    return row.image.crop((0, KEYS_TOP, *SCREEN))
