"""A bus that takes as long as I2C at 400 kHz would."""

import threading
import time

from companion.devices.build import Build
from companion.devices.virtual.buses import Buses

SECONDS_A_BIT = 1 / 400_000
# Eight bits and an acknowledgement.
SECONDS_A_BYTE = 9 * SECONDS_A_BIT
# A start, a stop, and the pause before the next start.
SECONDS_A_TRANSFER = 3 * SECONDS_A_BIT


class TimedBuses(Buses):
    """Transfers queue for the wire, as they do in the kernel, and each caller sleeps until its own
    is over. A caller that wakes late is late with its next transfer, but it doesn't keep the wire
    from the other panel. The modelled chip works while the bytes travel, as a real one does."""

    def __init__(self, build: Build) -> None:
        super().__init__(build)
        self.is_timed = False
        # When the last byte so far has arrived, or will.
        self.ended_at = 0.0
        self._queue = threading.Lock()

    def transfer(self, where: str, is_data: bool, sent: bytes, header: int) -> None:
        seconds = SECONDS_A_TRANSFER + (header + len(sent)) * SECONDS_A_BYTE
        with self._queue:
            starts_at = max(time.perf_counter(), self.ended_at)
            ends_at = self.ended_at = starts_at + (seconds if self.is_timed else 0)
            super().transfer(where, is_data, sent, header)
        if (left := ends_at - time.perf_counter()) > 0:
            time.sleep(left)
