"""Fitting the rules' sentences onto a few short lines."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from companion.console.canvas import BAND, WIDTH, Canvas
from companion.console.font import SMALL
from companion.rules.events import Event
from companion.rules.notation import Seat

PAGE_SECONDS = 2.0
# A message that needs several pages goes round so many times, then rests on its first.
ROUNDS = 2


def page_count(lines: int, room: int) -> int:
    return max(1, math.ceil(lines / room))


def with_owner(event: Event, text: str, seat: Seat | None) -> str:
    """A change to a counter that is not that seat's says whose it is."""
    owner = event.owner_other_than(seat)
    return f"{owner.upper()} {text}" if owner else text


def wrap(text: str, width: int) -> list[str]:
    words = text.replace("<=", "≤").split()
    if words and SMALL.width(whole := " ".join(words)) <= width:
        return [whole]
    lines: list[str] = []
    for word in words:
        if lines and SMALL.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif SMALL.width(word) <= width:
            lines.append(word)
        else:
            lines.append("")
            for char in word:
                if lines[-1] and SMALL.width(lines[-1] + char) > width:
                    lines.append("")
                lines[-1] += char
    return lines


@lru_cache(maxsize=64)
def arrange(sentences: tuple[str, ...], width: int, room: int) -> list[str]:
    """As roomy a setting as fits `room` lines; failing that, the one with the fewest."""
    plain = _lines(sentences, width, share=False)
    if len(plain) <= room:
        return plain
    tight = [re.sub(r"(?<=\w) ([-+=>]|<=) (?=[\w-])", r"\1", text) for text in sentences]
    settings = [
        plain,
        _lines(sentences, width, share=True),
        _lines(tight, width, share=False),
        _lines(tight, width, share=True),
    ]
    return min(settings, key=lambda lines: page_count(len(lines), room))


def reading_seconds(sentences: Sequence[str], room: int) -> float:
    return math.ceil(len(arrange(tuple(sentences), WIDTH, room)) / room) * ROUNDS * PAGE_SECONDS


def tell(
    canvas: Canvas,
    sentences: Sequence[str],
    since: float,
    *,
    x: int = 0,
    rows: Sequence[int] = BAND,
) -> None:
    """Writes on these rows, page by page if need be."""
    room = len(rows)
    lines = arrange(tuple(sentences), WIDTH - x, room)
    page = _page_now(canvas, page_count(len(lines), room), since)
    for y, line in zip(rows, lines[page * room : (page + 1) * room], strict=False):
        canvas.text(x, y, line)


def take_turns(canvas: Canvas, y: int, lines: Sequence[str], since: float) -> None:
    """Whole lines on one row, one after the other."""
    canvas.text(0, y, lines[_page_now(canvas, len(lines), since)])


def _page_now(canvas: Canvas, pages: int, since: float) -> int:
    turns = int((canvas.now - since) / PAGE_SECONDS + 1e-6)
    if pages == 1 or turns >= pages * ROUNDS:
        return 0
    canvas.again_at(since + (turns + 1) * PAGE_SECONDS)
    return turns % pages


def _lines(sentences: Sequence[str], width: int, *, share: bool) -> list[str]:
    """With `share`, short sentences stand on one line together."""
    lines: list[str] = []
    for sentence in sentences:
        wrapped = wrap(sentence, width)
        if share and lines and len(wrapped) == 1:
            joined = f"{lines[-1]}{' ' if lines[-1].endswith('?') else ','} {wrapped[0]}"
            if SMALL.width(joined) <= width:
                lines[-1] = joined
                continue
        lines += wrapped
    return lines
