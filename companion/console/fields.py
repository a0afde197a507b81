"""One value in a form, as the dial changes it."""

from collections.abc import Sequence

from companion.console.screen import Desk
from companion.rules.grammar import Choice, Number, Param, Piece

UNSET = "-"


class Pick:
    """One of a list of (value, label). A value of None leaves the field out of the action."""

    def __init__(self, label: str, choices: Sequence[tuple[str | None, str]]) -> None:
        self.label, self.choices = label, choices
        self._at = 0

    @property
    def value(self) -> str | None:
        return self.choices[self._at][0]

    @property
    def text(self) -> str:
        return self.choices[self._at][1]

    def start_on(self, value: str) -> None:
        self._at = next((i for i, choice in enumerate(self.choices) if choice[0] == value), 0)

    def turn(self, steps: int) -> None:
        self._at = (self._at + steps) % len(self.choices)


class Count:
    """A number. An optional one starts unset, and is unset again when turned below its least."""

    def __init__(self, label: str, kind: Number, *, required: bool = True) -> None:
        self.label, self._kind, self._required = label, kind, required
        self._number = kind.usual if required else None

    @property
    def value(self) -> str | None:
        return None if self._number is None else str(self._number)

    @property
    def text(self) -> str:
        return f"{self._number:+}" if self._number and self._kind.low < 0 else self.value or UNSET

    def start_on(self, value: str) -> None:
        self._number = int(value)

    def turn(self, steps: int) -> None:
        kind = self._kind
        if self._number is None and kind.low >= 0:
            if steps < 0:
                return
            self._number, steps = kind.usual, steps - 1
        number = min(kind.high, (self._number or 0) + steps * kind.step)
        if not self._required and (number < kind.low or number == 0 > kind.low):
            self._number = None
        elif number >= kind.low:
            self._number = number
        else:
            self._number = kind.low + -kind.low % kind.step


Field = Pick | Count


def field_for(param: Param, desk: Desk, unset: str = UNSET) -> Field | None:
    """None for what only a keyboard can enter."""
    label, kind = param.label, param.kind
    if kind is None:
        return Pick(label, [(None, "no"), (param.key, "yes")])
    if isinstance(kind, Number):
        return Count(label, kind, required=param.required)
    choices: list[tuple[str | None, str]] = [] if param.required else [(None, unset)]
    if isinstance(kind, Choice):
        return Pick(label, choices + [(value, value) for value in kind.values])
    if isinstance(kind, Piece):
        return Pick(label, [*choices, *kind.offer(desk.match, desk.seat)])
    return None
