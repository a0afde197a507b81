"""The one thread that owns the state. Other threads only ever put things in its queue."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from companion.devices.rig import earliest
from companion.service.app import App
from companion.service.surviving import surviving
from companion.service.systemd import Systemd

T = TypeVar("T")


class Loop:
    def __init__(self, app: App, systemd: Systemd) -> None:
        self._app, self._systemd = app, systemd
        # SimpleQueue, because a signal handler may put to it.
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._woken = False
        self._stopping = False

    def wake(self) -> None:
        """A burst of edges makes one wake-up."""
        if not self._woken:
            self._woken = True
            self._queue.put(None)

    def stop(self) -> None:
        self._stopping = True
        self._queue.put(None)

    def call(self, work: Callable[[], T]) -> Future[T]:
        """Runs `work` on the loop. The future is done once its result has been drawn."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    self._app.turn()
                    result = work()
                    self._app.turn()
                    future.set_result(result)
                except Exception as fault:
                    future.set_exception(fault)

        self._queue.put(run)
        return future

    def run(self) -> None:
        while not self._stopping:
            self._woken = False
            with surviving("A turn of the loop"):
                self._app.turn()
            self._systemd.feed(self._app.clock())
            due = earliest(self._app.due, self._systemd.due)
            wait = None if due is None else max(0, due - self._app.clock())
            try:
                job = self._queue.get(timeout=wait)
            except Empty:
                continue
            if job:
                job()
