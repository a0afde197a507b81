"""Writing to a data folder, which only one process may do at a time."""

import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import msgspec

from companion.table.entries import Entry, Note
from companion.table.errors import Held, StorageError
from companion.table.journal import FILE_NAME, SCHEMA


class Disk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The journal's last entry, as far as we know. None if it could not be read: writing to
        # it then could only do harm.
        self.last_seq: int | None = 0
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None

    def claim(self) -> None:
        """An open SQLite transaction is a lock that works on every system and dies with us."""
        if self._lock:
            return
        lock = None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(
                self.folder / "lock", timeout=0, isolation_level=None, check_same_thread=False
            )
            lock.execute("BEGIN EXCLUSIVE")
            # A file that can only be read would get this far without an error.
            lock.execute("PRAGMA user_version = 1")
        except (OSError, sqlite3.Error) as fault:
            if lock:
                lock.close()
            if getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Held(
                    f"Another Table Companion is using {self.folder}. "
                    "Stop it, or give this one another --data folder"
                ) from None
            raise StorageError(
                f"Cannot write to the data folder {self.folder} "
                f"({getattr(fault, 'strerror', fault)}). Fix it, or choose another with --data"
            ) from None
        self._lock = lock

    def commit(self, items: Sequence[Entry | Note]) -> None:
        """All of them or none, and on the disk when it returns."""
        self.claim()
        try:
            database = self._begin(items)
            for item in items:
                if isinstance(item, Note):
                    note = (item.key, item.value.decode())
                    database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", note)
                else:
                    row = (item.seq, item.match, item.request, _body(item))
                    database.execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", row)
            last = _last(database)
            database.execute("COMMIT")
            self.last_seq = last[0]
        except (sqlite3.Error, StorageError) as fault:
            self._disconnect()
            raise StorageError(f"Cannot save to {self.folder / FILE_NAME}: {fault}") from None

    def close(self) -> None:
        self._disconnect()
        if self._lock:
            self._lock.close()
            self._lock = None

    def _connect(self) -> sqlite3.Connection:
        database = self._database = sqlite3.connect(
            self.folder / FILE_NAME, isolation_level=None, check_same_thread=False
        )
        database.execute("PRAGMA journal_mode = WAL")
        # NORMAL never syncs a commit, so a power cut could take back what was shown as saved.
        database.execute("PRAGMA synchronous = FULL")
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            database.executescript(SCHEMA)
        return database

    def _begin(self, items: Sequence[Entry | Note]) -> sqlite3.Connection:
        if self.last_seq is None:
            raise StorageError("it could not be read at the start. Mend that, and start again")
        if self.last_seq and not os.path.exists(self.folder / FILE_NAME):
            raise StorageError("it has been removed. The next start restores its backup")
        database = self._database or self._connect()
        database.execute("BEGIN IMMEDIATE")
        seq, body = _last(database)
        # A commit that reported an error may have landed after all. Anything else is not ours.
        ours = (_body(item) for item in items if isinstance(item, Entry) and item.seq == seq)
        if seq != self.last_seq and body not in ours:
            raise StorageError("it is not the journal that this table started with")
        return database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None


def _body(entry: Entry) -> str:
    return msgspec.json.encode(entry).decode()


def _last(database: sqlite3.Connection) -> tuple[int, str]:
    query = "SELECT seq, body FROM entries ORDER BY seq DESC LIMIT 1"
    return database.execute(query).fetchone() or (0, "")
