"""The one thread that saves, in order, so that a slow or broken disk never stops play."""

import logging
import threading
from collections.abc import Callable

from companion.table.disk import Disk
from companion.table.entries import Entry, Note
from companion.table.errors import StorageError

WAIT_SECONDS = 0.25
RETRY_SECONDS = 1.0
CLOSE_SECONDS = 5.0

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, disk: Disk, on_saved: Callable[[list[Entry | Note]], None]) -> None:
        self._disk, self._on_saved = disk, on_saved
        self._queue: list[Entry | Note] = []
        self._changed = threading.Condition()
        self._closing = False
        self._fault: str | None = None
        # From a late or failed commit until the queue has drained.
        self.behind = False
        self.on_caught_up: Callable[[], None] = lambda: None
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    def put(self, item: Entry | Note) -> None:
        with self._changed:
            self._queue.append(item)
            self._changed.notify_all()

    def put_unwaited(self, item: Entry | Note) -> None:
        """For a disk that is known to be failing: nobody waits until this item is saved."""
        with self._changed:
            self.behind = True
            self.put(item)

    def unsaved(self) -> list[Entry]:
        with self._changed:
            return [item for item in self._queue if isinstance(item, Entry)]

    def wait(self) -> bool:
        """Whether everything is saved. Once behind, it no longer waits."""
        with self._changed:
            self._changed.wait_for(lambda: self.behind or not self._queue, WAIT_SECONDS)
            self.behind = bool(self._queue)
            return not self.behind

    def close(self) -> bool:
        """Whether everything was saved, after one last try."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(CLOSE_SECONDS)
        return not self._queue

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._closing)
                batch, last_try = list(self._queue), self._closing
            if batch and self._commit(batch):
                continue
            if last_try:
                self._disk.close()
                return
            with self._changed:
                self.behind = True
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._closing, RETRY_SECONDS)

    def _commit(self, batch: list[Entry | Note]) -> bool:
        try:
            self._disk.commit(batch)
        except StorageError as fault:
            if str(fault) != self._fault:
                log.warning("NOT SAVED. %s", fault)
            self._fault = str(fault)
            return False
        self._on_saved(batch)
        with self._changed:
            del self._queue[: len(batch)]
            caught_up = self.behind and not self._queue
            self.behind = self.behind and not caught_up
            self._changed.notify_all()
        if caught_up:
            log.info("Saving again: nothing was lost")
            self._fault = None
            self.on_caught_up()
        return True
