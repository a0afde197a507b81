"""Finding rows in the pages of a file that SQLite can no longer find its way through.

SQLite gives up on all that lies below a damaged page, and on all of a log after a damaged frame.
The rows there are still whole, and their checksums prove it.
The layout is that of https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

from companion.storage.database import PAGE_BYTES, explained, log_of, size_of
from companion.storage.errors import StorageError
from companion.storage.rows import AnyRow, verified

_LOG_HEADER, _FRAME_HEADER = 32, 24
# Where the two headers have the salt, which changes whenever the log starts afresh.
_LOG_SALT, _FRAME_SALT = slice(16, 24), slice(8, 16)
# Both headers end with a checksum, and the next frame's carries on from it.
_CHECKSUM = struct.Struct(">II")
_TABLE_LEAF = 13
# How much of a row its own page holds, at most and at least. The rest is in a chain of pages.
_MOST_LOCAL = PAGE_BYTES - 35
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
# Every entry starts so, and so does the tally.
_OPENING = b'{"seq":'


class RawScan:
    """Closing a file drops the locks that SQLite holds on it in this process. At worst another
    program may then remove the log, which the writer notices."""

    def __init__(self, path: Path) -> None:
        self._path, self._log = path, log_of(path)
        with explained("read", path):
            self._count = (size_of(path) + PAGE_BYTES - 1) // PAGE_BYTES
            frames = range(_LOG_HEADER, size_of(self._log), _FRAME_HEADER + PAGE_BYTES)
            # Where each frame's page is, and that frame's header.
            self._frames = {
                at + _FRAME_HEADER: _read(self._log, at, _FRAME_HEADER) for at in frames
            }
            self._log_header = _read(self._log, 0, _LOG_HEADER) if frames else b""
        salt = self._log_header[_LOG_SALT]
        self._logged = {_number(header[:4]): at for at, header in self._frames.items()}
        self._current = [at for at, header in self._frames.items() if header[_FRAME_SALT] == salt]
        self.log_is_current = bool(self._current)

    def in_log(self, *, current: bool = False) -> Iterator[AnyRow]:
        """Newest first, as a rule. What is `current` was written since it last started afresh."""
        with explained("read", self._log):
            for at in reversed(self._current if current else list(self._frames)):
                page = _read(self._log, at, PAGE_BYTES)
                if not current or self._is_whole(at, page):
                    yield from self._records(page)

    def in_file(self) -> Iterator[AnyRow]:
        unread = 0
        with explained("read", self._path):
            for index in range(self._count):
                page = _read(self._path, index * PAGE_BYTES, PAGE_BYTES)
                unread += not page
                yield from self._records(page)
        if unread and unread == self._count:
            raise StorageError(f"Cannot read any of {self._path}")

    def _is_whole(self, at: int, page: bytes) -> bool:
        """A cut can leave a frame's new header over a page from the log's last time round."""
        header = self._frames[at]
        before = self._frames.get(at - _FRAME_HEADER - PAGE_BYTES, self._log_header)
        if len(page) < PAGE_BYTES or len(before) < _CHECKSUM.size:
            return False
        first, second = _CHECKSUM.unpack(before[-_CHECKSUM.size :])
        # The magic number's last bit gives the order of the bytes that are summed.
        pair = ">II" if _number(self._log_header[:4]) & 1 else "<II"
        for one, other in struct.iter_unpack(pair, header[:8] + page):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        return _CHECKSUM.pack(first, second) == header[-_CHECKSUM.size :]

    def _records(self, page: bytes) -> list[AnyRow]:
        records = []
        if page and page[0] == _TABLE_LEAF:
            pointers = range(8, min(8 + 2 * _number(page[3:5]), len(page)), 2)
            cells = (self._cell(page, _number(page[at : at + 2])) for at in pointers)
            records = list(filter(None, cells))
        # If the page's own list of its rows misses one, a row may start anywhere.
        if page.count(_OPENING) > len({r for r in records if r[-1].startswith(_OPENING)}):
            records += filter(None, (self._cell(page, at) for at in range(len(page))))
        return records

    def _cell(self, page: bytes, at: int) -> AnyRow | None:
        try:
            size, at = _varint(page, at)
            rowid, at = _varint(page, at)
            kinds, header = _kinds(page, at)
            if header + sum(map(_width, kinds)) != size:
                return None
        except (IndexError, ValueError):
            return None
        payload = self._payload(page, at, size)
        columns = _columns(kinds, payload[header:])
        # An integer primary key is stored as the row's id, and a null stands in for it.
        return verified([rowid if columns[0] is None else columns[0], *columns[1:]])

    def _payload(self, page: bytes, at: int, size: int) -> bytes:
        if size <= _MOST_LOCAL:
            return page[at : at + size]
        local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
        if local > _MOST_LOCAL:
            local = _LEAST_LOCAL
        parts, seen = [page[at : at + local]], {0}
        following = _number(page[at + local : at + local + 4])
        while following not in seen:
            seen.add(following)
            page = self._page(following)
            parts.append(page[4:])
            following = _number(page[:4])
        return b"".join(parts)[:size]

    def _page(self, number: int) -> bytes:
        if number in self._logged:
            return _read(self._log, self._logged[number], PAGE_BYTES)
        if number <= self._count:
            return _read(self._path, (number - 1) * PAGE_BYTES, PAGE_BYTES)
        return b""


def _read(path: Path, at: int, size: int) -> bytes:
    """A sector that the card can't give costs only itself."""
    with path.open("rb", buffering=0) as file:
        try:
            file.seek(at)
            return file.read(size)
        except OSError:
            return b""


def _number(raw: bytes) -> int:
    return int.from_bytes(raw, "big")


def _varint(page: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. None of ours needs the format's ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | page[end] & 0x7F
        if page[end] < 0x80:
            return value, end + 1
    raise ValueError("too long for a number")


def _kinds(page: bytes, start: int) -> tuple[list[int], int]:
    """Each column's serial type, and the length of the header that lists them."""
    header, at = _varint(page, start)
    if not 3 <= header <= 20:
        raise ValueError("not the header of two to five columns")
    kinds = []
    while at < start + header:
        kind, at = _varint(page, at)
        kinds.append(kind)
    if not kinds:
        raise ValueError("no columns")
    return kinds, header


def _width(kind: int) -> int:
    return (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES.get(kind, 0)


def _columns(kinds: list[int], data: bytes) -> list[object]:
    columns: list[object] = []
    at = 0
    for kind in kinds:
        raw = data[at : at + _width(kind)]
        at += _width(kind)
        if kind in _INTEGER_BYTES:
            columns.append(int.from_bytes(raw, "big", signed=True))
        else:
            columns.append(_CONSTANTS.get(kind, raw))
    return columns
