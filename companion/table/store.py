"""A data folder in use: what is on the disk and what is still on its way, read as one."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from companion.table.backups import Backups
from companion.table.disk import Disk
from companion.table.entries import Entry, Note
from companion.table.errors import Damaged, Held, StorageError
from companion.table.journal import FILE_NAME, Journal, read_note
from companion.table.writer import Writer

# So many of the newest entries stay in memory, for undoing while the disk can't be read.
REMEMBERED = 200
# Recent entries and matches that must be readable at the start: more than the table loads.
_LOOKED_AT = 20
# Notes under this prefix grant access. A backup's may have been revoked since it was made.
ACCESS = "access."
# Something harmless to write, to make the journal or to learn when it can be written again.
_HELLO = Note("hello", b"true")

T = TypeVar("T")
log = logging.getLogger(__name__)


class Store:
    """With `tolerant`, a folder that can't be written is no error: play goes on, unsaved."""

    def __init__(self, folder: Path, *, tolerant: bool = False, disk: Disk | None = None) -> None:
        self.journal = Journal(folder / FILE_NAME)
        # What the players must be told about the journal, if anything.
        self.notice: str | None = None
        self._tolerant = tolerant
        self._backups = Backups(folder)
        self._remembered: dict[int, Entry] = {}
        self._notes: dict[str, bytes] = {}
        self._disk = disk or Disk(folder)
        self._writable = self._claim()
        self.writer = Writer(self._disk, self._backups.saved)
        try:
            self._guarded(self._look)
        except StorageError:
            self.writer.close()
            raise
        if not self._writable:
            self.writer.put_unwaited(_HELLO)

    @property
    def _readable(self) -> bool:
        return self._disk.last_seq is not None

    def verify(self) -> bool:
        """The slow, full check; to be run before the first write. False if the journal had to be
        replaced, so that what was read from it no longer holds."""
        whole = self._guarded(self.journal.check) if self._readable else True
        if self._writable and self._readable and self.journal.is_blank():
            self.writer.put(_HELLO)  # making the file takes longer than an action should
        return whole

    def last(self) -> Entry | None:
        return self.journal.last() if self._readable else None

    def match_count(self) -> int:
        return self.journal.match_count() if self._readable else 0

    def entry(self, seq: int) -> Entry:
        entry = self._remembered.get(seq) or self._find(lambda e: e.seq == seq)
        entry = entry or self.journal.entry(seq)
        if entry is None:
            raise Damaged(f"{self.journal.path} has lost entry {seq}")
        return entry

    def for_request(self, request: str) -> Entry | None:
        entry = self._find(lambda entry: entry.request == request)
        # A disk that can't be read must not stop a phone from playing.
        with suppress(StorageError):
            return entry or (self.journal.for_request(request) if self._readable else None)
        return None

    def last_of(self, match: int, count: int = 1) -> list[Entry]:
        return self._merged(match, lambda: self.journal.last_of(match, count))[-count:]

    def all_of(self, match: int) -> list[Entry]:
        """Safe from any thread."""
        return self._merged(match, lambda: self.journal.all_of(match))

    def last_of_each(self, start: int = 1) -> list[Entry]:
        """Safe from any thread."""
        unsaved = self.writer.unsaved()
        saved = self.journal.last_of_each(start) if self._readable else []
        ordered = sorted(saved + unsaved, key=lambda entry: entry.seq)
        last = {entry.match: entry for entry in ordered if entry.match >= max(1, start)}
        return [last[match] for match in sorted(last)]

    def append(self, entry: Entry) -> None:
        self._remembered[entry.seq] = entry
        self._remembered.pop(entry.seq - REMEMBERED, None)
        self.writer.put(entry)

    def note(self, key: str, kind: type[T], default: T) -> T:
        return read_note(self._notes, key, kind, default)

    def set_note(self, key: str, value: Any) -> None:
        self._notes[key] = msgspec.json.encode(value)
        self.writer.put(Note(key, self._notes[key]))

    def save_note(self, key: str, value: Any) -> None:
        """Waits for the disk, as an action does."""
        self.set_note(key, value)
        self.writer.wait()

    def close(self) -> bool:
        """Whether everything was saved."""
        # The copy comes first, while the folder is still ours.
        if self.writer.wait():
            self._backups.finish()
        if not (saved := self.writer.close()):
            log.error("The last actions could not be saved")
        return saved

    def _claim(self) -> bool:
        try:
            self._disk.claim()
        except StorageError as fault:
            if isinstance(fault, Held) or not self._tolerant:
                raise
            return False
        return True

    def _look(self) -> None:
        """Reads only what starting needs, which takes no longer as the journal grows."""
        if self._writable:
            self._backups.finish_restoring()
        if self.journal.is_blank() and self._backups.newest_first():
            raise Damaged(f"{self.journal.path} is empty or missing, though it has backups")
        last = self.journal.last()
        self._disk.last_seq = last.seq if last else 0
        # Read here for their errors: damage found later, by the table, could not be mended.
        if last:
            self.journal.last_of(last.match, _LOOKED_AT)
        self.journal.last_of_each(self.journal.match_count() - _LOOKED_AT)
        self._notes = self.journal.notes()

    def _guarded(self, read: Callable[[], None]) -> bool:
        """False if the journal could not be used as it is."""
        try:
            try:
                read()
                return True
            except Damaged as damage:
                if not self._writable:
                    raise StorageError(f"{damage}, in a folder that can't be written") from None
                self.notice = self._backups.replace_damaged()
                log.warning("%s. %s", damage, self.notice)
                self._look()
                for key in [key for key in self._notes if key.startswith(ACCESS)]:
                    self.set_note(key, None)
        except StorageError as fault:
            if type(fault) is not StorageError or not self._tolerant:
                raise
            log.warning("%s", fault)
            self._disk.last_seq = None
            self.notice = "They cannot be read, so nothing is saved until the next start"
            self.writer.put_unwaited(_HELLO)
        return False

    def _find(self, wanted: Callable[[Entry], bool]) -> Entry | None:
        return next(filter(wanted, [*self._remembered.values(), *self.writer.unsaved()]), None)

    def _merged(self, match: int, read: Callable[[], list[Entry]]) -> list[Entry]:
        # Unsaved ones are taken first: an entry that is saved meanwhile is then seen twice,
        # rather than never.
        unsaved = [entry for entry in self.writer.unsaved() if entry.match == match]
        by_seq = {entry.seq: entry for entry in (read() if self._readable else []) + unsaved}
        return [by_seq[seq] for seq in sorted(by_seq)]
