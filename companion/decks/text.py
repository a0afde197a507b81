"""From a file's bytes to its text, however it was saved."""

import codecs
import re
from pathlib import Path

from companion.decks.listing import Unreadable

BIGGEST_FILE = 1_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_TEXT = "Save the list as plain text or CSV"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(BIGGEST_FILE + 1)
    except OSError as fault:
        raise Unreadable(f"it cannot be read: {fault.strerror}") from None


def decode(raw: bytes) -> str:
    """With LF line ends, and without the marks that no one can see."""
    if len(raw) > BIGGEST_FILE:
        raise Unreadable("it is over 1 MB, which no deck list is")
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError:
        raise Unreadable(f"it is not text. {_SAVE_AS_TEXT}") from None
    text = re.sub(r"\r*\n|[\r\f\u2028]", "\n", text.rstrip("\x1a\0"))
    text = re.sub("[\ufeff\u200b\u200e\u200f\u2060\xad]", "", text)
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)  # such as wide ones
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", text):
        raise Unreadable(f"it is not text. {_SAVE_AS_TEXT}")
    if re.match(r'\s*(?:\{\s*["\\}]|<[A-Za-z!?]|%PDF|\[\s*(?:[{"\[]|\d+\s*,))', text):
        raise Unreadable(f"it is markup or data, not a list of cards. {_SAVE_AS_TEXT}")
    return text


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # UTF-16 with no mark: every other byte of Latin text is zero.
    for encoding, zeros in (("utf-16-le", raw[1::2]), ("utf-16-be", raw[::2])):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
