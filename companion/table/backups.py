"""Automatic copies of the journal, and putting one in place of a damaged journal."""

import logging
import os
import shutil
import sqlite3
import threading
from itertools import count
from pathlib import Path

from companion.table.entries import Entry, Note
from companion.table.errors import StorageError
from companion.table.journal import FILE_NAME, Journal

KEPT = 3
EVERY_ENTRIES = 500
# So that a copy doesn't compete with drawing the action that called for it.
DELAY_SECONDS = 0.2

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._journal = Journal(folder / FILE_NAME)
        self._restoring = folder / "restoring.sqlite"
        self._thread: threading.Timer | None = None
        self._outdated = False

    def newest_first(self) -> list[Path]:
        """Named by their last entry, since a Pi's clock can't be trusted to order them."""
        return sorted((self._folder / "backups").glob("journal-*.sqlite"), reverse=True)

    def saved(self, batch: list[Entry | Note]) -> None:
        """Copies in the background as a match starts, and now and then in a long one."""
        entries = [item for item in batch if isinstance(item, Entry)]
        self._outdated |= bool(entries)
        due = any(entry.kind == "new" or entry.seq % EVERY_ENTRIES == 0 for entry in entries)
        if due and not (self._thread and self._thread.is_alive()):
            timer = threading.Timer(DELAY_SECONDS, self._copy)
            timer.daemon = True
            timer.start()
            self._thread = timer

    def finish(self) -> None:
        """The copy on the way out."""
        if self._thread:
            self._thread.cancel()
            self._thread.join()
        if self._outdated:
            self._copy()

    def replace_damaged(self) -> str:
        """Returns what to tell the players."""
        backup = next(filter(_is_whole, self.newest_first()), None)
        names = (self._folder / f"damaged-{number}" for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            # The stand-in is made first, so that a power cut in between can be finished later.
            if backup:
                self._stand_in(backup)
            aside.mkdir()
            for name in (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME):
                if (self._folder / name).exists():
                    (self._folder / name).rename(aside / name)
            for broken in self.newest_first():
                if backup is None or broken > backup:
                    broken.rename(aside / broken.name)
            self.finish_restoring()
        except OSError as fault:
            raise StorageError(
                f"{self._journal.path} is damaged, and cannot be moved aside: {fault.strerror}"
            ) from None
        instead = "The last backup" if backup else "An empty one"
        return f"The journal was damaged. {instead} took its place. The old one is in {aside.name}"

    def finish_restoring(self) -> None:
        if self._restoring.exists() and not self._journal.path.exists():
            self._restoring.rename(self._journal.path)

    def _stand_in(self, backup: Path) -> None:
        try:
            shutil.copyfile(backup, self._restoring)
            _sync(self._restoring)
        except OSError:
            backup.replace(self._restoring)  # a full disk has no room for a copy

    def _copy(self) -> None:
        self._outdated = False
        partial = self._folder / "backups" / "partial.sqlite"
        try:
            partial.parent.mkdir(exist_ok=True)
            for leftover in partial.parent.glob("partial.*"):
                leftover.unlink()
            self._journal.copy_to(partial)
            Journal(partial).check()
            last = Journal(partial).last()
            _sync(partial)
            if last is None:
                raise StorageError(f"{self._journal.path} is empty")
            # Copies with garbled old entries are counted apart, so they never push out sound ones.
            flaw = "-garbled" if Journal(partial).garbled_entries() else ""
            partial.replace(partial.with_name(f"journal-{last.seq:012}{flaw}.sqlite"))
            alike = [path for path in self.newest_first() if ("garbled" in path.name) == bool(flaw)]
            for old in alike[KEPT:]:
                old.unlink()
        except (OSError, sqlite3.Error, StorageError) as fault:
            log.warning("No backup was made: %s", fault)
            # Half a copy must not fill the disk that the journal needs.
            if os.path.exists(partial) and os.access(partial.parent, os.W_OK):
                partial.unlink()


def _is_whole(path: Path) -> bool:
    try:
        Journal(path).check()
        return Journal(path).last() is not None
    except StorageError:
        return False


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
