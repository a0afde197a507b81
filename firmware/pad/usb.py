"""The USB serial line, which on a Pico is standard input and output."""

import select
import sys


class Usb:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def wait(self, milliseconds: int) -> None:
        self._poll.poll(milliseconds)

    def read(self, most: int) -> bytes:
        """Never waits. A byte at a time, because a longer read would."""
        got = bytearray()
        while len(got) < most and self._poll.poll(0):
            byte = sys.stdin.buffer.read(1)
            if not byte:
                break
            got.extend(byte)
        return bytes(got)

    def write(self, line: bytes) -> None:
        sys.stdout.buffer.write(line)
