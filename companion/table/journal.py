"""The SQLite file: its schema, and reading it without ever changing it."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from companion.table.entries import Entry
from companion.table.errors import Damaged, StorageError, TooNew

FORMAT = 1
FILE_NAME = "journal.sqlite"
SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, match INTEGER NOT NULL, request TEXT, body TEXT NOT NULL
);
CREATE INDEX entries_by_match ON entries (match, seq);
CREATE INDEX entries_by_request ON entries (request) WHERE request IS NOT NULL;
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# SQLITE_ERROR from one of our fixed queries means that the schema isn't ours.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_BODIES = "SELECT CAST(body AS BLOB) FROM entries"
_decode = msgspec.json.Decoder(Entry).decode
T = TypeVar("T")


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def read_note(notes: Mapping[str, bytes], key: str, kind: type[T], default: T) -> T:
    try:
        return msgspec.json.decode(notes[key], type=kind)
    except (KeyError, UnicodeError, TypeError, msgspec.DecodeError):
        return default


class Journal:
    """Each call opens the file read-only, so any thread or process may use one at any time.
    A journal that doesn't exist yet reads as empty."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def entry(self, seq: int) -> Entry | None:
        return self._one("WHERE seq = ?", seq)

    def last(self) -> Entry | None:
        return self._one("ORDER BY seq DESC")

    def for_request(self, request: str) -> Entry | None:
        return self._one("WHERE request = ?", request)

    def last_of(self, match: int, count: int = 1) -> list[Entry]:
        """Oldest first."""
        return self._entries("WHERE match = ? ORDER BY seq DESC LIMIT ?", match, count)[::-1]

    def all_of(self, match: int) -> list[Entry]:
        """An entry that can't be read is left out, rather than hide the whole match."""
        entries = []
        for (body,) in self._rows(f"{_BODIES} WHERE match = ? ORDER BY seq", match):
            with suppress(Damaged):
                entries.append(self._entry(body))
        return entries

    def match_count(self) -> int:
        return next((row[0] or 0 for row in self._rows("SELECT max(match) FROM entries")), 0)

    def last_of_each(self, start: int = 1) -> list[Entry]:
        """The last entry of each match from `start` on."""
        return self._entries(
            """WHERE seq IN (
                WITH RECURSIVE ids (id) AS (
                    SELECT ? UNION ALL
                    SELECT id + 1 FROM ids WHERE id < (SELECT max(match) FROM entries) LIMIT 1000000
                ) SELECT (SELECT max(seq) FROM entries WHERE match = id) FROM ids
            ) ORDER BY match""",
            max(1, start),
        )

    def notes(self) -> dict[str, bytes]:
        return dict(self._rows("SELECT key, CAST(value AS BLOB) FROM notes"))

    def check(self) -> None:
        """Reads every page, so it takes longer as the journal grows."""
        for (finding,) in self._rows("PRAGMA quick_check(1)"):
            if finding != "ok":
                raise Damaged(f"{self.path} is damaged: {' '.join(finding.split())}")

    def garbled_entries(self) -> int:
        """Those that are no longer JSON, which `check` can't see. Several times as slow."""
        rows = self._rows("SELECT count(*) FROM entries WHERE NOT json_valid(CAST(body AS TEXT))")
        return int(rows[0][0]) if rows else 0

    def is_blank(self) -> bool:
        return not self._rows("SELECT 1")

    def copy_to(self, target: Path) -> None:
        with self._open() as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)

    def _one(self, where: str, *values: object) -> Entry | None:
        return next(iter(self._entries(f"{where} LIMIT 1", *values)), None)

    def _entries(self, where: str, *values: object) -> list[Entry]:
        return [self._entry(body) for (body,) in self._rows(f"{_BODIES} {where}", *values)]

    def _entry(self, body: bytes) -> Entry:
        try:
            entry = _decode(body)
            entry.position.match()
        except (msgspec.DecodeError, UnicodeError, TypeError) as fault:
            raise Damaged(f"{self.path} holds an unreadable entry: {fault}") from None
        return entry

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as fault:
            raise StorageError(f"Cannot read {self.path}: {fault.strerror}") from None
        with self._open() as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise TooNew(
                    f"{self.path} is in format {version}, and this version reads up to {FORMAT}. "
                    "It was left alone: upgrade Table Companion, or use another --data folder"
                )
            if version == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return []
            return database.execute(query, values).fetchall()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            # With no log there is no writer, and `immutable` needs no right to create one.
            mode = "mode=ro" if log_of(self.path).exists() else "immutable=1"
            uri = f"{self.path.absolute().as_uri()}?{mode}"
            with closing(sqlite3.connect(uri, uri=True, timeout=5)) as database:
                # So that text which is no longer UTF-8 counts as damage.
                database.text_factory = bytes.decode
                yield database
        except UnicodeError as fault:
            raise Damaged(f"{self.path} is damaged: {fault}") from None
        except (sqlite3.Error, OSError) as fault:
            if getattr(fault, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise Damaged(f"{self.path} is damaged: {fault}") from None
            raise StorageError(f"Cannot read {self.path}: {fault}") from None
