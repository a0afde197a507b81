"""A deck list as it was read, before any rule is applied."""

import re
import unicodedata

from msgspec import Struct

MOST_OF_A_LINE = 999
LONGEST_NAME = 100

_KINDS = "monster|item|tactic|caster|servant|conjure|barrier|character|spell|card"
_GROUPS = (
    rf"(?:{_KINDS})(?:s| cards)|(?:main |extra |side ?)?deck(?: ?list)?|(?:main|side)(?: ?board)?|"
    r"(?:grand |sub ?)?total(?: cards)?|cards total|sum"
)
_SIZE = r"\W*x?\d+x?(?: cards)?\W*"
# "Monsters 20" and "Monster (20)" head a section, but "Monster 20" could be a card.
_SECTION = re.compile(
    rf"(?:\W*|{_SIZE})({_GROUPS})\W*|\W*({_GROUPS}){_SIZE}|\W*({_KINDS})(?: ?\(\d+\))?\W*", re.I
)
_LABELLED = re.compile(r"(?:deck|deck ?name|name|title|author|by|player|date|character)\s*:", re.I)
_DECORATED = re.compile(r"(?:#|//).*|\[.*\]|.*:|[=*_~-]{2,}.*[=*_~-]{2,}|[\W_]+")


class Unreadable(Exception):
    """The file is no deck list. The message says why."""


class Line(Struct, frozen=True):
    number: int
    text: str


class Cards(Struct, frozen=True):
    line: int
    name: str
    count: int


class Listing(Struct):
    cards: list[Cards] = []
    headings: list[Line] = []
    problems: list[str] = []
    notes: list[str] = []
    # The section that is being read, if its cards are no part of the deck.
    _outside: str | None = None

    def add_heading(self, line: Line) -> None:
        self.headings.append(line)
        section = _SECTION.fullmatch(line.text[:LONGEST_NAME])
        name = section[section.lastindex or 0].lower() if section else ""
        self._outside = name if name.startswith(("side", "character")) else None

    def add_cards(self, line: Line, name: str, count: str) -> None:
        """`count` is as it was written, less any x."""
        where, copies = f"line {line.number}", _whole_number(count)
        if not name:
            self.problems.append(f"{where}: {line.text!r} has a count and no card")
        elif copies is None:
            self.problems.append(f"{where}: {count!r} is no number of copies of {name}")
        elif self._outside:
            self.notes.append(f"{where}: {name} is under {self._outside}, so not in the deck")
            # A player has one character, so the deck goes on after it.
            self._outside = None if self._outside.startswith("character") else self._outside
        elif copies == 0:
            self.notes.append(f"{where}: no copies of {name}")
        else:
            self.cards.append(Cards(line.number, name, copies))


def _whole_number(text: str) -> int | None:
    """A spreadsheet may save 4 as 4.00, 4,0 or 4E+00."""
    if not re.fullmatch(r"\+?[0-9]{1,9}(?:[.,][0-9]{1,2})?(?:E\+?[0-9]{1,2})?", text, re.I):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() and number <= MOST_OF_A_LINE else None


def is_heading(text: str) -> bool:
    """Whether it can only be one: a section's name, a total, a label, a comment or a rule."""
    text = text[:LONGEST_NAME]
    return bool(_SECTION.fullmatch(text) or _LABELLED.match(text) or _DECORATED.fullmatch(text))


def same_card(name: str) -> str:
    """Equal for names that differ only in case, spacing, or the style of a quote or dash."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_PUNCTUATION)
    return "".join(plain.split())


_PUNCTUATION = str.maketrans("‘’`“”–—", "'''\"\"--")
