"""Lists as people type them: `4 Name`, `Name x4`, or a card a line."""

import re
from collections import Counter
from typing import NamedTuple

from companion.decks.listing import LONGEST_NAME, Line, Listing, Unreadable, is_heading, same_card

_COUNT = r"(?P<count>-?[0-9]{1,3}(?:\.[0-9]+)?)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}(?: ?[x×*]| cop(?:y|ies) of)?(?: ?[-–:,;])?(?: (?P<name>.*))?",
        rf"{_COUNT}(?:[x×*]|(?-i:(?=[A-Z][a-z])))(?P<name>.+)",
        rf"(?:[x×] ?|[(\[]){_COUNT}x?[)\]]? (?P<name>.+)",
        rf"(?P<name>.+?)(?:[,:]? [-–] |[,:]? |(?=×))[x×*] ?{_COUNT}(?: \(.*\))?",
        rf"(?P<name>.+?) {_COUNT} ?[x×]",
        rf"(?P<name>.+?) ?[(\[][x×]?{_COUNT}(?:[x×]| cop(?:y|ies)| cards)?[)\]]",
        rf"(?P<name>.+?)(?: [-–]|[:,;]) ?{_COUNT}",
    )
]
_LAST_NUMBER = re.compile(r"(?P<name>.+)[ x-](?P<count>[0-9]{1,2})")
_BULLET = re.compile(r"^(?:[-*•·–]|[0-9]{1,3}[.)]) ")
_OUTSIDE = re.compile(r"^SB: | \((?:character|sideboard)\)$", re.IGNORECASE)
_OF_A_TITLE = re.compile(r"\b(?:deck|list)", re.IGNORECASE)


class _Counted(NamedTuple):
    name: str
    copies: str
    # Which way the count was written.
    form: int


def read_typed(text: str) -> Listing:
    lines = [Line(number, " ".join(row.split())) for number, row in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if line.text]
    if sum(map(_is_prose, lines)) * 2 > len(lines):
        raise Unreadable("it reads as prose, not as a list of cards")
    headings = {line for line in lines if _is_prose(line) or is_heading(line.text)}
    bodies = {line: _body(line.text) for line in lines if line not in headings}
    counted = {line: found for line, body in bodies.items() if (found := _counted(body))}
    counted |= _ending_in_counts(bodies, counted)
    bare = [line for line in bodies if line not in counted]
    headings |= _sizes(counted) | _unmarked_headings(lines, bare, counted)
    listing = Listing()
    for line in lines:
        outside = _outside(line)
        if line in headings:
            listing.add_heading(line)
        elif found := counted.get(line):
            listing.add_cards(line, found.name, found.copies, outside)
        else:
            listing.add_cards(line, bodies[line], "1", outside)
            if len(counted) > len(bare):
                listing.notes.append(
                    f"line {line.number}: {line.text!r} has no count, so it is one card"
                )
    return listing


def _outside(line: Line) -> str | None:
    """The line's own word for being no part of the deck."""
    mark = _OUTSIDE.search(line.text)
    return mark[0].strip(" ()").replace("SB:", "sideboard") if mark else None


def _is_prose(line: Line) -> bool:
    text = line.text
    return len(text) > 2 * LONGEST_NAME or (text.count(" ") >= 10 and not _counted(_body(text)))


def _body(text: str) -> str:
    """Without a bullet, bold marks, a comment, or what a spreadsheet puts around one column."""
    text = _OUTSIDE.sub("", _BULLET.sub("", text.replace("**", "")))
    text = re.split(r" (?:#|//) ", text)[0].rstrip(",; ")
    return text[1:-1].replace('""', '"') if re.fullmatch(r'".*"', text) else text


def _counted(body: str) -> _Counted | None:
    if len(re.findall(r"(?:^|[,;] )[0-9]x? \w", body)) > 2:
        raise Unreadable("it has several cards on a line. Give each its own")
    for index, form in enumerate(_FORMS):
        if found := form.fullmatch(body):
            return _Counted(found["name"] or "", found["count"], index)
    return None


def _ending_in_counts(
    bodies: dict[Line, str], counted: dict[Line, _Counted]
) -> dict[Line, _Counted]:
    """`Name 4` is four copies only if that is how this list is written: "Slime 2" may be a name."""
    hits = ((line, _LAST_NUMBER.fullmatch(bodies[line])) for line in bodies.keys() - counted.keys())
    found = {line: _Counted(hit["name"], hit["count"], len(_FORMS)) for line, hit in hits if hit}
    names = {same_card(card.name) for card in found.values()}
    return found if len(found) * 2 > len(bodies) and len(names) * 4 > len(found) * 3 else {}


def _sizes(counted: dict[Line, _Counted]) -> set[Line]:
    """Lines like `Green (20)`, whose number is the sum of the cards below, written another way."""
    if len(counted) < 3:
        return set()
    usual = Counter(card.form for card in counted.values()).most_common(1)[0][0]
    found, section, total = set(), 0, 0
    for line in sorted(counted, key=lambda line: -line.number):
        name, count, form = counted[line]
        copies = int(count) if count.isdigit() else 0
        if (
            copies > 4
            and copies in (section, total)
            and (form != usual or _OF_A_TITLE.search(name))
        ):
            found.add(line)
            section = 0
        else:
            section, total = section + copies, total + copies
    return found


def _unmarked_headings(
    lines: list[Line], bare: list[Line], counted: dict[Line, _Counted]
) -> set[Line]:
    """A line with no count is one card, unless where it stands makes it a title or a heading."""
    filled = {line.number for line in lines}
    cards = filled.intersection(line.number for line in (*bare, *counted))
    if len(counted) <= len(bare):
        return _title(lines, bare, cards)
    top = min(line.number for line in counted)
    over_counts = {line.number - 1 for line in counted}
    return {
        line
        for line in bare
        if line.number < top or (line.number - 1 not in filled and line.number in over_counts)
    }


def _title(lines: list[Line], bare: list[Line], cards: set[int]) -> set[Line]:
    """With a card a line, only a title can be told apart: by its words, or by standing apart."""
    if not bare or bare[0] != lines[0]:
        return set()
    blocks: list[list[Line]] = []
    for line in bare:
        if not blocks or line.number - 1 not in cards:
            blocks.append([])
        blocks[-1].append(line)
    opening, names = blocks[0], Counter(same_card(line.text) for line in bare)
    is_short = len(opening) == 1 or (
        len(opening) == 2 and opening[1].text.lower().startswith("by ")
    )
    stands_apart = is_short and opening[-1].number + 1 not in cards and len(blocks) < len(bare)
    if names[same_card(bare[0].text)] > 1:
        return set()
    if stands_apart:
        return set(opening)
    return {bare[0]} if _OF_A_TITLE.search(bare[0].text) else set()
