"""What the journal holds. This is the saved format: a field added later needs a default."""

from typing import Any, Literal

from msgspec import Struct

from companion.rules.games import GAMES, load_match, total_of
from companion.rules.notation import SEATS, Seat
from companion.rules.state import Match


class Position(Struct, frozen=True, kw_only=True):
    """Everything that an undo puts back.

    `undo` is the entry that an undo would take back, and `redo` the undo that a redo would.
    Either way the position to return to is the one `before` that entry, so nothing is replayed.
    """

    state: dict[str, Any] | None = None
    dice_places: dict[str, int] = {}
    undo: int | None = None
    redo: int | None = None

    def match(self) -> Match[Any] | None:
        return load_match(self.state) if self.state else None


class Entry(Struct, frozen=True, kw_only=True):
    seq: int
    # 0 holds the rolls made before any match.
    match: int
    kind: Literal["new", "step", "undo", "redo", "resume"]
    position: Position
    seed: bytes
    # This match's entry before this one.
    before: int | None = None
    # The match that was being played before this one.
    previous_match: int | None = None
    # More than one when a single press did several things. An undo or redo repeats its step's.
    lines: list[str] = []
    said: list[str] = []
    results: dict[str, Any] = {}
    reminders: list[str] = []
    overrides: list[str] = []
    # The wall clock is a label only: a Pi's is wrong at boot, so nothing is ordered by it.
    at: float = 0
    # Seconds that the match has been played for.
    clock: float = 0
    request: str | None = None

    @property
    def say(self) -> str:
        return ". ".join(self.said)

    @property
    def action(self) -> str:
        """What was asked for, in notation."""
        return self.kind if self.kind in ("undo", "redo") else "; ".join(self.lines)


class Summary(Struct, frozen=True):
    """A kept match, as a list shows it."""

    id: int
    game: str
    title: str
    players: list[str]
    totals: list[int]
    turn: int
    winner: Seat | None
    played_at: float

    @property
    def label(self) -> str:
        result = f"{self.winner.upper()} won" if self.winner else f"T{self.turn}"
        return f"{self.game.title()} {self.totals[0]}:{self.totals[1]} {result}"

    @classmethod
    def of(cls, last: Entry) -> "Summary":
        match = load_match(last.position.state or {})
        return cls(
            id=last.match,
            game=match.game,
            title=GAMES[match.game].title,
            players=[match.who(seat) for seat in SEATS],
            totals=[total_of(match, match.side(seat)) for seat in SEATS],
            turn=match.turn,
            winner=match.winner,
            played_at=last.at,
        )


class Note(Struct, frozen=True):
    """Something kept beside the matches, as JSON: preferences, sheets, pairings, pads' seats."""

    key: str
    value: bytes
