"""What every match has, whatever the game."""

from typing import Generic, TypeVar

from msgspec import Struct

from companion.rules.notation import Seat


class Side(Struct, kw_only=True):
    """One seat's part of a match. `player` is a person's name, if one was given."""

    player: str | None = None


S = TypeVar("S", bound=Side)


class Match(Struct, Generic[S], kw_only=True):
    """Saved as it stands, so a field added later needs a default."""

    game: str
    turn: int = 1
    first: Seat
    active: Seat
    winner: Seat | None = None
    p1: S
    p2: S

    def side(self, seat: Seat) -> S:
        return self.p1 if seat == "p1" else self.p2

    def who(self, seat: Seat) -> str:
        return self.side(seat).player or seat.upper()
