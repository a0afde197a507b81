"""Lines with a checksum, out of whatever a serial port delivers."""

import re
from binascii import crc32

LONGEST = 200
_LINE = re.compile(rb"([ -~]+)\*([0-9a-f]{8})")


def seal(text: str) -> bytes:
    """The first newline ends whatever half line went before."""
    return f"\n{text}*{crc32(text.encode()):08x}\n".encode()


class Reader:
    def __init__(self) -> None:
        self._rest = b""

    def feed(self, got: bytes) -> list[str]:
        """Each whole, sound line. Everything else is dropped."""
        *lines, rest = re.split(rb"[\r\n]", self._rest + got)
        # Of an endless line, only enough is kept to know that it is too long.
        self._rest = rest[: LONGEST + 1]
        found = (_LINE.fullmatch(line) for line in lines if len(line) <= LONGEST)
        return [line[1].decode() for line in found if line and crc32(line[1]) == int(line[2], 16)]
