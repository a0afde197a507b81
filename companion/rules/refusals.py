"""The two ways in which an action is turned down. Neither changes anything."""

from typing import ClassVar


class Refusal(Exception):
    """The message is the reason, ready to show."""

    kind: ClassVar[str]


class Invalid(Refusal):
    """The action makes no sense, whatever a card says."""

    kind = "invalid"


class Illegal(Refusal):
    """A base rule forbids the action; `force` lets it through."""

    kind = "illegal"


def quoted(text: str) -> str:
    """Input as an error repeats it: short, and safe to print."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
