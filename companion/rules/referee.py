"""Judges actions. Everything that changes a match comes through `judge`."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.rules.common import FREE, match_verbs
from companion.rules.dice import Dice
from companion.rules.game import Game, House, Verb
from companion.rules.games import GAMES, load_match
from companion.rules.grammar import DICE, PLAYER_NAME, Choice, Param, bind, option, word
from companion.rules.notation import SEATS, Action, Seat, other
from companion.rules.play import Play, Roller
from companion.rules.refusals import Illegal, Invalid, Refusal, quoted
from companion.rules.state import Match

# These move between states rather than make one, so the table carries them out.
TABLE_VERBS = ("show", "undo", "redo", "resume")
_GAME = word("game", Choice(tuple(GAMES)))
_NO_HOUSE_RULES = House()


class Outcome(Struct, kw_only=True):
    match: Match[Any] | None
    said: list[str] = []
    # Reminders that this action raises once, unlike those that follow from the state.
    reminders: list[str] = []
    # The reply's extra keys: dice, hit, damage, cards, chance...
    results: dict[str, Any] = {}
    # The reasons that `force` set aside.
    overrides: list[str] = []
    step: bool = True


def judge(
    match: Match[Any] | None,
    actions: Sequence[Action],
    dice: Dice,
    house: House = _NO_HOUSE_RULES,
) -> Outcome:
    """The actions stand or fall together, and `match` is never changed. Raises a Refusal."""
    outcome = Outcome(match=match and load_match(msgspec.to_builtins(match)), step=False)
    for action in actions:
        if action.verb == "new":
            _start(outcome, action, dice, house)
        else:
            _apply(outcome, action, dice)
    return outcome


def preview(match: Match[Any] | None, actions: Sequence[Action]) -> Outcome | Refusal:
    """What the actions would do. Its dice are dummies, so looking gives nothing away."""
    try:
        return judge(match, actions, Dice(b"preview"))
    except Refusal as refusal:
        return refusal


def reminders(match: Match[Any] | None) -> list[str]:
    return GAMES[match.game].reminders(match) if match and not match.winner else []


def verbs_for(match: Match[Any] | None) -> dict[str, Verb]:
    if match is None:
        return FREE
    game = GAMES[match.game]
    return game.verbs | FREE | match_verbs(game)


def new_params(game: Game) -> tuple[Param, ...]:
    names = (option(seat, PLAYER_NAME) for seat in SEATS)
    return (_GAME, *game.options, option("first", Choice(SEATS)), *names, DICE)


def rematch(match: Match[Any]) -> list[Action]:
    """The same set-up and players, with the first turn left open."""
    new, *rest = GAMES[match.game].again(match)
    for seat in SEATS:
        if player := match.side(seat).player:
            new = new.with_option(seat, player)
    return [new, *rest]


def taking_turn(match: Match[Any] | None, action: Action) -> list[Action]:
    """The action, after an `end` for the other seat if that one forgot to give it."""
    if match and action.seat == other(match.active):
        return [Action(match.active, "end"), action]
    return [action]


def toss(seed: bytes) -> Seat:
    """Who wins the opening flip of the match that will have this seed."""
    return SEATS[Dice(seed).roll("new", 2) - 1]


def _start(outcome: Outcome, action: Action, dice: Dice, house: House) -> None:
    # Which other words are flags depends on the game, so that is read first.
    named = [word for word in action.words if word in GAMES] or action.words
    game = GAMES[bind(structs.replace(action, words=tuple(named[:1]), options=()), [_GAME])["game"]]
    values = bind(action, new_params(game))
    del values["game"]
    players = [values.pop(seat, None) for seat in SEATS]
    real = values.pop("dice", None)
    flipped = "first" not in values
    if flipped:
        faces = Roller(dice, "new", real)(1, 2)
        values["first"] = SEATS[faces[0] - 1]
        outcome.results |= {"dice": faces, "sides": 2}
    elif real:
        raise Invalid("With first= there is no flip, so leave out dice=")
    match = game.start(house, **values)
    match.p1.player, match.p2.player = players
    starts = "wins the flip and starts" if flipped else "starts"
    outcome.said += [f"{match.who(match.first)} {starts}", game.opening(match)]
    outcome.match, outcome.step = match, True


def _apply(outcome: Outcome, action: Action, dice: Dice) -> None:
    match = outcome.match
    verb = _find_verb(match, action.verb)
    if verb.seated and action.seat is None:
        raise Invalid(f"Say whose action it is, as in: p1 {verb.name}")
    values = bind(action, verb.params)
    seat = action.seat or SEATS[0]
    roller = Roller(dice, f"{seat} {verb.name}", values.pop("dice", None))
    play: Play[Any, Any] = Play(match, seat, roller)
    if match and match.winner and verb.name in GAMES[match.game].verbs:
        play.require(False, f"The match is over: {match.who(match.winner)} won")
    verb.run(play, **values)
    if play.objections and not action.force:
        raise Illegal(play.objections[0])
    outcome.said += play.said
    outcome.reminders += play.reminders
    outcome.overrides += play.objections
    outcome.results |= play.results
    if roller.faces:
        outcome.results |= {"dice": roller.faces, "sides": roller.sides}
    outcome.step |= verb.step


def _find_verb(match: Match[Any] | None, name: str) -> Verb:
    verbs = verbs_for(match)
    if name in verbs:
        return verbs[name]
    if name in TABLE_VERBS:
        raise Invalid(f"{name} cannot be sent together with other actions")
    if any(name in game.verbs | match_verbs(game) for game in GAMES.values()):
        if match is None:
            raise Invalid(f"There is no match yet. Start one with: new {'|'.join(GAMES)}")
        raise Invalid(f"{quoted(name)} is not a verb of {GAMES[match.game].title}")
    near = get_close_matches(name, [*verbs, "new", *TABLE_VERBS], n=1)
    raise Invalid(f"{quoted(name)} is no verb" + (f". Did you mean {near[0]}?" if near else ""))
