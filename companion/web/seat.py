"""A match as a phone or scoreboard shows it. The pages draw this, and know no rule."""

from collections.abc import Sequence
from typing import Any

from companion.rules.game import Verb
from companion.rules.games import GAMES, total_of
from companion.rules.grammar import Choice, Number, Param, Piece, Text
from companion.rules.notation import SEATS, Seat, parse
from companion.rules.referee import reminders, verbs_for
from companion.rules.state import Match
from companion.web.host import Snapshot
from companion.web.seat_games import EXTRAS, Extras

_REMINDERS = {
    "level-up": "{who} may level up: +20 HP",
    "plus-20": "+20 HP added",
    "one-shot": "Do the one-shot now",
    "item-ready": "An item is back",
    "call": "{who} may call a caster",
    "unspent-aether": "{who} has unspent aether",
    "must-attack": "{who}'s recovered servants must attack",
    "break": "An orb was lost: it may be played for its Break",
}


def match_view(snapshot: Snapshot, role: str) -> dict[str, Any]:
    head, match = snapshot.head, snapshot.match
    seat = parse(head.lines[-1]).seat if head.kind == "step" else None
    by = match.who(seat) if match and seat else None
    view: dict[str, Any] = {
        "seq": head.seq,
        "saved": snapshot.saved,
        "last": {"action": head.action, "by": by, "say": head.say, "overrides": head.overrides},
        "match": _match(match, head.match, head.reminders) if match else None,
    }
    for seat in SEATS:
        if seat == role:
            view |= _for_seat(snapshot, seat)
    return view


def _match(match: Match[Any], number: int, raised: list[str]) -> dict[str, Any]:
    game, extras = GAMES[match.game], EXTRAS.get(match.game, Extras())
    codes = [*raised, *reminders(match)]
    return {
        "id": number,
        "game": game.name,
        "title": game.title,
        "unit": "HP" if game.total == "hp" else game.total,
        "turn": match.turn,
        "active": match.active,
        "winner": match.winner,
        "reminders": [_REMINDERS.get(c, c).format(who=match.who(match.active)) for c in codes],
        "seats": {
            seat: {
                "name": match.who(seat),
                "player": match.side(seat).player,
                "total": total_of(match, match.side(seat)),
                "facts": [fact for fact in extras.facts(match, seat) if fact],
            }
            for seat in SEATS
        },
    }


def _for_seat(snapshot: Snapshot, seat: Seat) -> dict[str, Any]:
    match = snapshot.match
    extras = EXTRAS.get(match.game, Extras()) if match else Extras()
    return {
        "quick": extras.quick(match, seat),
        "board": extras.board(match, seat),
        "forms": [_form(verb, match, seat) for verb in verbs_for(match).values()],
        "toss": snapshot.toss,
        "games": [
            {
                "name": game.name,
                "title": game.title,
                "chooses": game.flip_winner_chooses,
                "fields": _fields(game.options, match, seat),
            }
            for game in GAMES.values()
        ],
        "sheet": _fields(GAMES["gaia"].verbs["sheet"].params, match, seat),
        "sheets": list(snapshot.sheets.items()),
    }


def _form(verb: Verb, match: Match[Any] | None, seat: Seat) -> dict[str, Any]:
    return {"verb": verb.name, "title": verb.title, "fields": _fields(verb.params, match, seat)}


def _fields(params: Sequence[Param], match: Match[Any] | None, seat: Seat) -> list[dict[str, Any]]:
    fields = []
    for param in params:
        field: dict[str, Any] = {"key": param.key, "label": param.label, "place": param.place}
        field["required"], kind = param.required, param.kind
        if isinstance(kind, Choice):
            field["choices"] = [(value, value) for value in kind.values]
        elif isinstance(kind, Piece):
            field["choices"] = kind.offer(match, seat)
        elif isinstance(kind, Number):
            field["number"] = kind
        elif isinstance(kind, Text):
            field["example"] = kind.example
        fields.append(field)
    return fields
