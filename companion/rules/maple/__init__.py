"""The MapleStory iTrading Card Game."""

from companion.rules.game import DeckRule, Game, House
from companion.rules.grammar import Text, for_each_seat, option
from companion.rules.health import set_hp
from companion.rules.maple import combat, turn
from companion.rules.maple.characters import starting_hp
from companion.rules.maple.state import USUAL_HP, Maple, MapleSide
from companion.rules.notation import Action, Seat, other, parse


def _start(house: House, first: Seat, hp: tuple[int, int] = (USUAL_HP, USUAL_HP)) -> Maple:
    p1, p2 = (MapleSide(hp=points, start_hp=points) for points in hp)
    return Maple(game="maple", first=first, active=first, p1=p1, p2=p2)


def _opening(match: Maple) -> str:
    return f"{match.who(match.first)} draws 5, {match.who(other(match.first))} draws 6"


def _again(match: Maple) -> list[Action]:
    return [parse(f"new maple hp={match.p1.start_hp},{match.p2.start_hp}")]


MAPLE = Game(
    name="maple",
    title="MapleStory",
    match=Maple,
    total="hp",
    set_total=set_hp,
    options=(option("hp", Text(for_each_seat(starting_hp), "nixie,240")),),
    start=_start,
    opening=_opening,
    again=_again,
    verbs=turn.VERBS | combat.VERBS,
    reminders=turn.reminders,
    flip_winner_chooses=True,
    deck=DeckRule(least=40, most_copies=4, split_starter=True),
)
