"""The protocol's lines: printable words, a star, and their CRC-32."""

from binascii import crc32

LONGEST = 200


def seal(text: str) -> bytes:
    """The first newline ends whatever half line went before."""
    return f"\n{text}*{crc32(text.encode()):08x}\n".encode()


class Reader:
    def __init__(self) -> None:
        self._rest = b""

    def feed(self, got: bytes) -> list[list[str]]:
        """The words of each whole, sound line."""
        lines = (self._rest + got).replace(b"\r", b"\n").split(b"\n")
        # Of an endless line, only enough is kept to know that it is too long.
        self._rest = lines.pop()[: LONGEST + 1]
        return [line[:-9].decode().split(" ") for line in lines if _is_sound(line)]


def _is_sound(line: bytes) -> bool:
    if not 9 < len(line) <= LONGEST or max(line) > 126:
        return False
    return line[-9:] == f"*{crc32(line[:-9]):08x}".encode()
