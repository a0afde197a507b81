"""Writes to a panel off the main loop. The newest frame wins, so no backlog can build."""

import threading
import time
from collections.abc import Callable

from companion.devices.frames import Display
from companion.devices.panel import Panel


class Painter:
    def __init__(self, panel: Panel, on_painted: Callable[[], None]) -> None:
        self._panel, self._on_painted = panel, on_painted
        self._changed = threading.Condition()
        self._wanted = self._painted = Display()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    def show(self, display: Display) -> None:
        with self._changed:
            self._wanted = display
            self._changed.notify_all()

    def settle(self, seconds: float) -> bool:
        """Waits until the newest frame has been sent, or has failed."""
        with self._changed:
            return self._changed.wait_for(lambda: self._painted is self._wanted, seconds)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(1)

    def _run(self) -> None:
        while True:
            due = self._panel.due
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closing or self._painted is not self._wanted,
                    None if due is None else due - time.monotonic(),
                )
                display = self._wanted
            if self._closing:
                self._panel.close()
                return
            self._panel.update(display, time.monotonic())
            self._on_painted()
            with self._changed:
                self._painted = display
                self._changed.notify_all()
