"""The Caster Chronicles."""

from typing import Any

from msgspec import structs

from companion.rules.caster import battle, cards, casters, turn
from companion.rules.caster.state import CasterPlay, CasterSide, Chronicle
from companion.rules.game import DeckRule, Game, House, Verb
from companion.rules.notation import Seat, other, parse


def _start(house: House, first: Seat) -> Chronicle:
    match = Chronicle(game="caster", first=first, active=first, p1=CasterSide(), p2=CasterSide())
    match.side(other(first)).coin = True
    return match


def _beginning_play(verb: Verb) -> Verb:
    """Every verb but the mulligan closes the time for one."""

    def run(play: CasterPlay, **values: Any) -> None:
        play.match.begun = True
        verb.run(play, **values)

    return verb if verb.name == "mulligan" else structs.replace(verb, run=run)


_VERBS = casters.VERBS | cards.VERBS | battle.VERBS | turn.VERBS

CASTER = Game(
    name="caster",
    title="Caster Chronicles",
    match=Chronicle,
    total="orbs",
    set_total=battle.set_orbs,
    options=(),
    start=_start,
    opening=lambda match: f"{match.who(other(match.first))} has the coin",
    again=lambda match: [parse("new caster")],
    verbs={name: _beginning_play(verb) for name, verb in _VERBS.items()},
    reminders=turn.reminders,
    deck=DeckRule(least=40, elsewhere_size=50, elsewhere_copies=4),
)
