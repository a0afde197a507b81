"""Hit points, for the games that have them."""

from typing import Any

from companion.rules.notation import Seat, other
from companion.rules.play import Play


def lose_hp(play: Play[Any, Any], seat: Seat, amount: int) -> None:
    """HP stops at 0, which loses."""
    side = play.match.side(seat)
    left = side.hp - amount
    play.say(f"HP {side.hp} - {amount} = {left}" + (", so 0" if left < 0 else ""))
    side.hp = max(left, 0)
    if side.hp == 0:
        play.win(other(seat))


def gain_hp(play: Play[Any, Any], amount: int) -> None:
    play.say(f"HP {play.own.hp} + {amount} = {play.own.hp + amount}")
    play.own.hp += amount


def set_hp(play: Play[Any, Any], value: int) -> None:
    play.say(f"HP set from {play.own.hp} to {value}")
    play.own.hp = value
    if value == 0:
        play.win(other(play.seat))
