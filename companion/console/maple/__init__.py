"""MapleStory on the console."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.console.canvas import Canvas
from companion.console.face import Face
from companion.console.font import MEDIUM, SMALL
from companion.console.form import verb_form, verb_items
from companion.console.menu import Item, Menu, item
from companion.console.pages import Notice
from companion.console.screen import LETTERS, Desk, Move, Next
from companion.console.view import Act, Event
from companion.controls import Led
from companion.rules.maple.characters import CHARACTERS
from companion.rules.maple.state import COLORS, USUAL_HP
from companion.rules.maple.turn import HP_A_LEVEL_UP
from companion.rules.notation import Seat, parse
from companion.rules.referee import reminders, taking_turn

if TYPE_CHECKING:
    from companion.console.setup import Setup


class MapleFace(Face):
    game = "maple"
    label = "Maple"
    unit = 10
    start_hp = USUAL_HP
    help = (
        "Dial, then push: left is one hit, right heals.",
        "A to D level up.",
        "Hold A: a monster in.",
        "Hold B: a monster out.",
        "Hold C: play a card.",
        "Hold D: a monster attacks.",
    )

    def __init__(self) -> None:
        self._just_gained: Seat | None = None

    def notice(self, event: Event) -> None:
        self._just_gained = parse(event.lines[-1]).seat if "plus-20" in event.reminders else None

    def labels(self, desk: Desk) -> Sequence[str]:
        return [color.title() for color in COLORS[:4]]

    def key(self, desk: Desk, key: str, hold: bool) -> Next:
        if not hold:
            (level,) = desk.act(f"level {COLORS[LETTERS.index(key)]}").actions
            # People forget NEXT, so the waiting seat's level-up ends the other's turn.
            return Act(desk.seat, tuple(taking_turn(desk.match, level)))
        if key == "c":
            return verb_form(desk, "play", start={"color": max(COLORS, key=desk.own.colors.get)})
        return _attack(desk) if key == "d" else desk.act("spawn" if key == "a" else "remove")

    def next(self, desk: Desk) -> Next:
        return desk.end_turn() if desk.solo else super().next(desk)

    def moves(self, desk: Desk) -> list[Item]:
        return [
            Item("My cards", lambda: _cards(desk)),
            Item("A monster attacks", lambda: _attack(desk)),
            Item("Damage: pierce, monster", lambda: verb_form(desk, "damage", unset=_CHARACTER)),
            *verb_items(desk, "spawn", "remove", "play", "level", "unlevel", "heal"),
        ]

    def status(self, desk: Desk) -> str:
        return f"Lv {desk.own.level}"

    def draw_middle(self, canvas: Canvas, desk: Desk, left: int, right: int) -> None:
        gained, monsters = f"+{HP_A_LEVEL_UP}", f"☻{len(desk.own.monsters)}"
        if self._just_gained == desk.seat and MEDIUM.width(gained) <= right - left:
            canvas.text(left, 0, gained, font=MEDIUM)
        if desk.own.monsters and SMALL.width(monsters) <= right - left:
            canvas.text(left, 22, monsters)

    def prompt(self, desk: Desk) -> str | None:
        may_level = desk.match.active == desk.seat and "level-up" in reminders(desk.match)
        return f"Level up? +{HP_A_LEVEL_UP} HP" if may_level else None

    def led(self, desk: Desk) -> Led:
        return "pulse" if self.prompt(desk) else super().led(desk)

    def setup_key(self, setup: "Setup", desk: Desk) -> Item:
        def pick(hp: int) -> Move:
            setup.hp[desk.seat] = hp
            return Move.BACK

        names = [Item(name, partial(pick, hp), str(hp)) for name, hp in sorted(CHARACTERS.items())]
        return item("Hero", Menu("Your character", lambda desk: names))


_CHARACTER = {"target": "the character"}


def _attack(desk: Desk) -> Next:
    first = next((monster for monster in desk.own.monsters if not monster.attacked), None)
    start = {"atk": MapleFace.unit} if first and first.atk is None else {}
    return verb_form(desk, "attack", start=start, unset=_CHARACTER)


def _cards(desk: Desk) -> Notice:
    own = desk.own
    under = own.cards_under()
    monsters = map(str, own.monsters)
    return Notice("My cards", f"Under: {under or 'none'}", f"Items: {own.items}", *monsters)
