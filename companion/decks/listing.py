"""A deck list as it was read, before any rule is applied."""

import re
import unicodedata

from msgspec import Struct

MOST_OF_A_LINE = 999
LONGEST_NAME = 100

_KINDS = "monster|item|tactic|caster|servant|conjure|barrier|character|spell|card|weapon"
_GROUPS = (
    rf"(?:{_KINDS})(?:s| cards)|(?:main |extra |side ?)?deck(?: ?list)?|(?:main|side)(?: ?board)?|"
    r"maybe ?board|equipment|sum|green|red|gr[ae]y|blue|bowman|magician|thief|warrior"
)
_SIZE = r"\W*x?\d+x?(?: cards)?\W*"
# "Monsters 20" and "Monster: 20" head a section, but "Monster 20" could be a card.
_SECTION = re.compile(
    rf"(?:\W*|{_SIZE})({_GROUPS})\W*|\W*({_GROUPS}){_SIZE}|\W*({_KINDS})(?: ?[(:] ?\d+)?\W*", re.I
)
_REMARK = re.compile(
    r"(?:deck|deck ?name|name|title|author|by|player|date|character|notes?)\s*:.*|https?://.*|"
    r"(?:card )?name|(?:\w+ )?total(?: cards)?(?: in deck)?(?: cards)?[\W\d]*|"
    r"(?:deck size|card count)[\W\d]*|\d+ (?:cards )?(?:in )?total",
    re.I,
)
_DECORATED = re.compile(r"(?:#|//).*|\[[^]]*\]|.*:|[=*_~-]{2,}.*[=*_~-]{2,}|[\W_]+")
# What is listed with a deck, and is no part of it.
OUTSIDE = re.compile(r"characters?|side(?: ?board| ?deck)?|maybe ?board", re.I)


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
        if section is None:
            return
        name = section[section.lastindex or 0].lower()
        # A sideboard may have sections of its own.
        in_a_sideboard = self._outside and not self._outside.startswith("character")
        if OUTSIDE.fullmatch(name):
            self._outside = name
        elif not in_a_sideboard or name.startswith(("main", "deck")):
            self._outside = None

    def add_cards(self, line: Line, name: str, count: str, outside: str | None = None) -> None:
        """`count` is as it was written, less any x. `outside` is the line's own word for that."""
        where, copies = f"line {line.number}", _whole_number(count)
        outside = outside or self._outside
        if not name and copies == sum(cards.count for cards in self.cards):
            self.headings.append(line)  # a sum with no label
        elif not name:
            self.problems.append(f"{where}: {line.text!r} has a count and no card")
        elif copies is None:
            self.problems.append(f"{where}: {count!r} is no number of copies of {name}")
        elif outside:
            self.notes.append(f"{where}: {name} is not counted, as part of the {outside.lower()}")
            # A player has one character, so the deck goes on after it.
            if self._outside and self._outside.startswith("character"):
                self._outside = None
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
    return bool(_SECTION.fullmatch(text) or _REMARK.fullmatch(text) or _DECORATED.fullmatch(text))


def same_card(name: str) -> str:
    """Equal for names that differ only in case, spacing, or the style of a quote or dash."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_PUNCTUATION)
    return "".join(plain.split())


_PUNCTUATION = str.maketrans("‘’`“”–—", "'''\"\"--")
