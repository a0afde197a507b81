"""Lists from spreadsheets: any usual separator, with the columns in any order."""

import csv
import io
import re
from collections import Counter

from companion.decks.listing import Line, Listing, Unreadable, is_heading, same_card

_SEPARATORS = ",;\t|"
# Header words, the surest first: "number" may also be a collector's number.
_COUNT_WORDS = ("quantity", "qty", "count", "copies", "amount", "cnt", "n", "num", "number", "#")
_NAME_WORDS = ("cardname", "name", "card", "cardtitle", "title", "cards")
_NUMBER = re.compile(
    r"[x×]? ?([-+]?[0-9]{1,20}(?:[.,][0-9]+)?(?:e\+?[0-9]{1,2})?) ?[x×]?", re.IGNORECASE
)
_USUAL_COPIES = 4

Row = tuple[int, list[str]]


def read_table(text: str) -> Listing | None:
    """None if it is no table."""
    tables = [_rows(text, separator) for separator in _SEPARATORS if separator in text]
    tables.sort(key=lambda rows: -sum(len(cells) > 1 for _, cells in rows))
    for rows in tables:
        if columns := _from_header(rows) or _from_content(rows):
            return _listing(rows, *columns)
    return None


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, number = [], 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append((number, list(map(_cell, cells))))
            number = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _cell(text: str) -> str:
    """Without the wrappings that make a spreadsheet keep a number as text."""
    return re.sub(r"""^(?:="(.*)"|'([0-9]+))$""", r"\1\2", " ".join(text.split()))


def _at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _column(cells: list[str], words: tuple[str, ...]) -> int | None:
    plain = [re.sub(r"\(.*\)|[^a-z#]|ofcopies$", "", cell.lower()) for cell in cells]
    plain = ["copies" if cell.endswith("copies") else cell for cell in plain]
    return next((plain.index(word) for word in words if word in plain), None)


def _from_header(rows: list[Row]) -> tuple[int, int, int | None] | None:
    """The header's line, then the columns of the names and the counts."""
    for index, (number, cells) in enumerate(rows[:20]):
        name, count = _column(cells, _NAME_WORDS), _column(cells, _COUNT_WORDS)
        if name is None or sum(map(bool, cells)) < 2 or any(map(_NUMBER.fullmatch, cells)):
            continue
        below = rows[index + 1 :]
        if below and sum(len(row) > 1 for _, row in below) * 2 <= len(below):
            continue
        if count is not None and _counts_up([_at(row, count) for _, row in below]):
            count = None
        return number, name, count
    return None


def _from_content(rows: list[Row]) -> tuple[int, int, int] | None:
    """With no header that we know, the columns are told apart by what they hold."""
    wide = [(number, cells) for number, cells in rows if sum(map(bool, cells)) > 1]
    if len(wide) * 2 <= len(rows):
        return None
    width = Counter(len(cells) for _, cells in wide).most_common(1)[0][0]
    columns = {index: [_at(cells, index) for _, cells in wide] for index in range(width)}
    numbers = {
        index: [float(found[1].replace(",", ".")) for c in cells if (found := _NUMBER.fullmatch(c))]
        for index, cells in columns.items()
    }
    numeric = [index for index in columns if len(numbers[index]) * 2 > len(wide)]
    words = [index for index in columns if index not in numeric and any(columns[index])]
    counts = [index for index in numeric if not _counts_up(columns[index])]
    if not counts or not words:
        return None
    if len(counts) > 1:
        counts = [
            i for i in counts if sorted(numbers[i])[len(numbers[i]) * 3 // 4] <= _USUAL_COPIES
        ]
    if len(counts) != 1:
        raise Unreadable("more than one column could be the count. Add a header, like: Qty,Name")
    # Names differ from row to row, as types and colours don't; and codes hold more digits.
    name = max(words, key=lambda i: len({re.sub(r"\d", "", c) for c in columns[i]}))
    first = next(number for number, cells in wide if _NUMBER.fullmatch(_at(cells, counts[0])))
    return first - 1, name, counts[0]


def _counts_up(cells: list[str]) -> bool:
    """Whether the column numbers the rows."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,9}", cell)]
    return len(numbers) > _USUAL_COPIES and numbers == sorted(set(numbers))


def _listing(rows: list[Row], header: int, names: int, counts: int | None) -> Listing:
    listing = Listing()
    header_cells = {same_card("".join(cells)) for number, cells in rows if number == header}
    if counts is None:
        listing.notes.append("No column is headed Qty, Count or Copies, so each row is one card")
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        line = Line(number, ", ".join(filled))
        name, count = _at(cells, names), _at(cells, counts)
        labels = [cell for cell in filled if not _NUMBER.fullmatch(cell)]
        if (
            number <= header
            or same_card("".join(cells)) in header_cells
            or (len(labels) == 1 and is_heading(labels[0]))
            or (len(filled) == 1 and labels and not name)
            or not re.search(r"\w", line.text)
            or filled[0].startswith(("# ", "//"))
        ):
            listing.add_heading(line)
        elif counts is None:
            listing.add_cards(line, name, "1")
        elif not count:
            listing.problems.append(f"line {number}: {line.text!r} has no count")
        else:
            found = _NUMBER.fullmatch(count)
            listing.add_cards(line, name, found[1] if found else count)
    return listing
