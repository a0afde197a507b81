"""The games that the table knows."""

from typing import Any

import msgspec

from companion.rules.caster import CASTER
from companion.rules.gaia import GAIA
from companion.rules.game import Game
from companion.rules.maple import MAPLE
from companion.rules.state import Match

GAMES: dict[str, Game] = {game.name: game for game in (MAPLE, GAIA, CASTER)}


def load_match(data: dict[str, Any]) -> Match[Any]:
    """A match from plain data. Raises msgspec.ValidationError if it is none."""
    game = GAMES.get(str(data.get("game")))
    if game is None:
        raise msgspec.ValidationError(f"unknown game {data.get('game')!r}")
    match: Match[Any] = msgspec.convert(data, game.match)
    return match


def total_of(match: Match[Any], side: object) -> int:
    """The side's HP, or its orbs."""
    return int(getattr(side, GAMES[match.game].total))
