"""Lists as people type them: `4 Name`, `Name x4`, or a card a line."""

import re

from companion.decks.listing import LONGEST_NAME, Line, Listing, Unreadable, is_heading, same_card

_COUNT = r"(?P<count>-?[0-9]{1,3}(?:\.[0-9]+)?)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}(?: ?[x×*])?(?: ?[-–:,;])?(?: (?P<name>.*))?",
        rf"{_COUNT}(?:[×*]|(?-i:x(?=[A-Z])))(?P<name>.+)",
        rf"(?:[x×] ?|\(){_COUNT}x?\)? (?P<name>.+)",
        rf"(?P<name>.+?)(?:[,:]? [-–] |[,:]? |(?=×))[x×*] ?{_COUNT}",
        rf"(?P<name>.+?) {_COUNT} ?[x×]",
        rf"(?P<name>.+?) ?[(\[][x×]?{_COUNT}[x×]?[)\]]",
        rf"(?P<name>.+?)(?: [-–]|[:,;]) ?{_COUNT}",
    )
]
_LAST_NUMBER = re.compile(r"(?P<name>.+) (?P<count>[0-9]{1,2})")
_BULLET = re.compile(r"^(?:[-*•·–]|[0-9]{1,3}[.)]) ")


def read_typed(text: str) -> Listing:
    lines = [Line(number, " ".join(row.split())) for number, row in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if line.text]
    if sum(map(_is_prose, lines)) * 2 > len(lines):
        raise Unreadable("it reads as prose, not as a list of cards")
    headings = {line for line in lines if _is_prose(line) or is_heading(line.text)}
    bodies = {line: _body(line.text) for line in lines if line not in headings}
    counted = {line: found for line, body in bodies.items() if (found := _counted(body))}
    counted |= _ending_in_counts(
        {line: body for line, body in bodies.items() if line not in counted}, len(counted)
    )
    headings |= _unmarked_headings(
        lines, [line for line in bodies if line not in counted], set(counted)
    )
    listing = Listing()
    for line in lines:
        if line in headings:
            listing.add_heading(line)
        else:
            listing.add_cards(line, *counted.get(line, (bodies[line], "1")))
    return listing


def _is_prose(line: Line) -> bool:
    text = line.text
    return len(text) > 2 * LONGEST_NAME or (text.count(" ") >= 10 and not _counted(_body(text)))


def _body(text: str) -> str:
    """Without a bullet, a comment, or what a spreadsheet puts around a single column."""
    text = re.split(r" (?:#|//) ", _BULLET.sub("", text))[0].rstrip(",; ")
    return text[1:-1].replace('""', '"') if re.fullmatch(r'".*"', text) else text


def _counted(body: str) -> tuple[str, str] | None:
    found = next(filter(None, (form.fullmatch(body) for form in _FORMS)), None)
    return (found["name"] or "", found["count"]) if found else None


def _ending_in_counts(bare: dict[Line, str], others: int) -> dict[Line, tuple[str, str]]:
    """`Name 4` is four copies only if that is how this list is written: "Slime 2" may be a name."""
    found = {line: hit for line, body in bare.items() if (hit := _LAST_NUMBER.fullmatch(body))}
    names = {same_card(hit["name"]) for hit in found.values()}
    if len(found) * 2 > len(bare) + others and len(names) * 4 > len(found) * 3:
        return {line: (hit["name"], hit["count"]) for line, hit in found.items()}
    return {}


def _unmarked_headings(lines: list[Line], bare: list[Line], counted: set[Line]) -> set[Line]:
    """A line with no count is one card, unless where it stands makes it a title or a heading."""
    filled = {line.number for line in lines}
    plain = {line.number for line in bare} | {line.number for line in counted}
    names = [same_card(line.text) for line in bare]
    starts_a_block = {line for line in bare if line.number - 1 not in filled}
    if len(counted) <= len(bare):
        # A card a line: only a title can be told apart, by its place or by its words.
        first = bare[0] if bare and bare[0] == lines[0] and names.count(names[0]) == 1 else None
        stands_apart = first and first.number + 1 not in plain and len(starts_a_block) < len(bare)
        titled = first and (stands_apart or re.search(r"\b(deck|list)", first.text, re.IGNORECASE))
        return {first} if first and titled else set()
    top = min(line.number for line in counted)
    above = {line for line in bare if line.number < top}
    before_counts = {line.number - 1 for line in counted}
    leading = {line for line in starts_a_block if line.number in before_counts}
    if set(bare) <= above | leading:
        return set(bare)
    # Single cards go uncounted in this list, so only a line that stands apart is a title.
    return {line for line in above if any(n not in plain for n in range(line.number, top))}
