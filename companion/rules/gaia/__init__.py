"""The Gaia fan card game."""

from companion.rules.gaia import board, cards, character, combat, rounds
from companion.rules.gaia.state import (
    ELEMENTS,
    USUAL_HP,
    USUAL_SIZE,
    USUAL_STATS,
    Gaia,
    GaiaSide,
    Mode,
)
from companion.rules.game import Game, House
from companion.rules.grammar import Choice, Number, Text, flag, for_each_seat, option
from companion.rules.health import set_hp
from companion.rules.notation import SEATS, Action, Seat, parse
from companion.rules.refusals import Invalid, quoted

# The rulebook's chart is lost. These are the two pairs that its text names.
CHART = (("flame", "leaf"), ("angelic", "nitemare"))


def read_beats(text: str) -> tuple[tuple[str, str], ...]:
    """`ice:flame,leaf:cloud` as (winner, loser) pairs."""
    pairs = []
    for part in text.split(","):
        winner, colon, loser = part.partition(":")
        if not colon:
            raise Invalid(f"{quoted(part)} should name two elements, as in ice:flame")
        pairs.append((Choice(ELEMENTS)(winner.strip()), Choice(ELEMENTS)(loser.strip())))
    return tuple(pairs)


def _start(
    house: House,
    first: Seat,
    mode: Mode = "duel",
    rpg: bool = False,
    hp: tuple[int, int] = (USUAL_HP, USUAL_HP),
    size: int = USUAL_SIZE,
    beats: tuple[tuple[str, str], ...] = (),
) -> Gaia:
    p1, p2 = (GaiaSide(hp=points, start_hp=points) for points in hp)
    if mode == "board":
        p1.at, p2.at = board.square(0, 0), board.square(size - 1, size - 1)
    match = Gaia(game="gaia", first=first, active=first, p1=p1, p2=p2)
    match.mode, match.rpg, match.size = mode, rpg, size
    match.beats = list(dict.fromkeys((*CHART, *house.beats, *beats)))
    return match


def _opening(match: Gaia) -> str:
    where = "A duel" if match.mode == "duel" else f"Board of {match.size} by {match.size}"
    return where + (", RPG style" if match.rpg else "")


def _again(match: Gaia) -> list[Action]:
    line = f"new gaia mode={match.mode} size={match.size}"
    line += f" hp={match.p1.start_hp},{match.p2.start_hp}" + (" rpg" if match.rpg else "")
    if added := [":".join(pair) for pair in match.beats if pair not in CHART]:
        line += f" beats={','.join(added)}"
    actions = [parse(line)]
    for seat in SEATS:
        side = match.side(seat)
        labels = {key: value for key in character.LABELS if (value := getattr(side, key))}
        if labels or side.sheet != USUAL_STATS:
            options = tuple((key, str(value)) for key, value in (side.sheet | labels).items())
            # A sheet that the players let through once is still theirs.
            actions.append(Action(seat, "sheet", options=options, force=True))
    return actions


GAIA = Game(
    name="gaia",
    title="Gaia",
    match=Gaia,
    total="hp",
    set_total=set_hp,
    options=(
        option("mode", Choice(("duel", "board"))),
        option("size", Number(low=2, high=board.BIGGEST_BOARD, usual=USUAL_SIZE)),
        flag("rpg"),
        option("hp", Text(for_each_seat(Number(low=1)), "20,20")),
        option("beats", Text(read_beats, "ice:flame")),
    ),
    start=_start,
    opening=_opening,
    again=_again,
    verbs=combat.VERBS | character.VERBS | cards.VERBS | board.VERBS | rounds.VERBS,
    reminders=lambda match: [],
)
