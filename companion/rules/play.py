"""The workbench that a verb is handed: a private copy of the match, dice, and a voice."""

from typing import Any, Generic, TypeVar

from companion.rules.dice import Dice, check_real
from companion.rules.notation import Seat, other
from companion.rules.state import Match, Side

M = TypeVar("M", bound=Match[Any])
S = TypeVar("S", bound=Side)


class Roller:
    """One action's dice: the faces that the player entered, or else the hidden sequence."""

    def __init__(self, dice: Dice, sequence: str, real: list[int] | None) -> None:
        self._dice, self._sequence, self._real = dice, sequence, real
        self.faces: list[int] = []
        self.sides = 0

    def __call__(self, number: int, sides: int) -> list[int]:
        self.sides = sides
        if self._real is None:
            self.faces = [self._dice.roll(self._sequence, sides) for _ in range(number)]
        else:
            self.faces = check_real(self._real, number, sides)
        return self.faces


class Play(Generic[M, S]):
    def __init__(self, match: M, seat: Seat, roll: Roller) -> None:
        self.match, self.seat, self.roll = match, seat, roll
        self.objections: list[str] = []
        self.said: list[str] = []
        self.reminders: list[str] = []
        self.results: dict[str, Any] = {}

    @property
    def own(self) -> S:
        side: S = self.match.side(self.seat)
        return side

    @property
    def enemy(self) -> S:
        side: S = self.match.side(other(self.seat))
        return side

    def require(self, allowed: object, reason: str) -> None:
        """A base rule. The verb carries on as if overridden, and the referee decides afterwards,
        so nonsense later in a line is always reported as nonsense."""
        if not allowed:
            self.objections.append(reason)

    def require_turn(self) -> None:
        active = self.match.active
        self.require(active == self.seat, f"It is {self.match.who(active)}'s turn")

    def say(self, sentence: str) -> None:
        self.said.append(sentence)

    def win(self, seat: Seat) -> None:
        """The first win stands."""
        if self.match.winner is None:
            self.match.winner = seat
            self.say(f"{self.match.who(seat)} wins")

    def pass_turn(self) -> None:
        self.match.turn += 1
        self.match.active = other(self.match.active)
        self.say(f"Turn {self.match.turn}: {self.match.who(self.match.active)}")
