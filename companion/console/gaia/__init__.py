"""Gaia on the console."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.console.canvas import BAND, Canvas
from companion.console.face import Face
from companion.console.fields import Count, Pick
from companion.console.form import Form, Picker, verb_form, verb_items
from companion.console.gaia.board import WINDOW, Mover, draw_board
from companion.console.menu import Item, Menu, item
from companion.console.pages import Notice
from companion.console.screen import LETTERS, Desk, Move, Next
from companion.console.totals import SIDE_ROWS
from companion.console.view import Act
from companion.rules.gaia.board import BIGGEST_BOARD
from companion.rules.gaia.character import LABELS
from companion.rules.gaia.combat import ATTACK_STAT, aim
from companion.rules.gaia.state import HIGHEST_STAT, USUAL_HP, USUAL_SIZE
from companion.rules.grammar import Number
from companion.rules.notation import Action

if TYPE_CHECKING:
    from companion.console.setup import Setup

_KINDS = tuple(ATTACK_STAT)
# In the cards menu, A to C boost the stat that they attack with.
_BOOST_KEYS = {"power": "+Pow", "technique": "+Tec", "special": "+Spc", "speed": "+Spd"}


class GaiaFace(Face):
    game = "gaia"
    label = "Gaia"
    start_hp = USUAL_HP
    help = (
        "A, B and C attack. Hold for a heavy one.",
        "D: cards and boosts.",
        "Hold D: move.",
        "Dial, then push: your own HP.",
    )

    def labels(self, desk: Desk) -> Sequence[str]:
        stats = desk.own.stats
        return [*(f"{k[:3].title()} {stats[stat]}" for k, stat in ATTACK_STAT.items()), "Cards"]

    def key(self, desk: Desk, key: str, hold: bool) -> Next:
        if key != "d":
            return desk.act(f"attack {_KINDS[LETTERS.index(key)]} {'heavy' * hold}")
        if hold and desk.own.at:
            return Mover(desk)
        return Menu("Cards and boosts", self.moves, _boost_keys)

    def moves(self, desk: Desk) -> list[Item]:
        own = desk.own
        sheet = own.sheet | {label: getattr(own, label) for label in LABELS}
        return [
            item("Draw five", desk.act("draw")),
            *([Item("Move", lambda: Mover(desk))] if own.at else []),
            Item("Character sheet", lambda: verb_form(desk, "sheet", start=sheet)),
            *([item("Saved sheets", Menu("Saved sheets", _sheets))] if desk.view.sheets else []),
            Item("Odds", lambda: _odds_page(desk)),
            Item("Boost, weapon", lambda: verb_form(desk, "boost")),
            Item("Attack with options", lambda: verb_form(desk, "attack")),
            Item("Check a stat", lambda: verb_form(desk, "check", start={"stat": "mental"})),
            Item(
                "Other draws",
                lambda: verb_form(desk, "draw", start={"table": "event", "number": 1}),
            ),
            *verb_items(desk, "item", "equip"),
        ]

    def status(self, desk: Desk) -> str:
        return f"Spd {desk.own.stats['speed']}"

    def draw_middle(self, canvas: Canvas, desk: Desk, left: int, right: int) -> None:
        own, room = desk.own, right - left
        if own.at and room >= 4 * WINDOW:
            draw_board(canvas, desk, right - 4 * WINDOW - 4, 4)
        elif room >= 30:
            for y, text in zip(SIDE_ROWS, _gear(desk), strict=True):
                canvas.text(max(left, 44), y, text, end=right)

    def draw_prompt(self, canvas: Canvas, desk: Desk) -> bool:
        """The chance to hit stands over each attack key, until the seat has acted."""
        if desk.own.acted:
            return False
        for index, kind in enumerate(_KINDS):
            strike = aim(desk.match, desk.seat, kind)
            chance = "far" if strike.out_of_reach else f"{strike.chance * 100:g}%"
            canvas.centred(32 * index + 15, BAND[1], chance)
        canvas.centred(32 * 3 + 15, BAND[1], "to hit")
        return True

    def resting(self, desk: Desk) -> str | None:
        hand = f"Cards {' '.join(map(str, desk.own.hand))}" if desk.own.hand else ""
        # The board has taken the gear's place.
        gear = _gear(desk)[1:] if desk.own.at else []
        return ", ".join(filter(None, [hand, *gear])) or None

    def setup_key(self, setup: "Setup", desk: Desk) -> Item:
        return Item("Mode", lambda: _mode_form(setup))


def _gear(desk: Desk) -> list[str]:
    own = desk.own
    item_text = f"item in {own.item_in}" if own.item_in else "item ok" * desk.match.rpg
    return [own.element or "", f"+{own.weapon}" if own.weapon else "", item_text]


def _odds_page(desk: Desk) -> Notice:
    lines = []
    for kind in _KINDS:
        for heavy in (False, True):
            strike = aim(desk.match, desk.seat, kind, heavy)
            lines.append(f"{kind.title()}{', heavy' * heavy}: hit {strike.chance * 100:g}%")
            lines.append(f"mean {strike.mean:g}, kill {strike.kill(desk.enemy.hp) * 100:.3g}%")
    return Notice("Odds", *lines)


def _boost_keys(desk: Desk) -> list[Item]:
    def one(stat: str) -> Picker:
        points = Count(f"Boost {stat}", Number(low=-HIGHEST_STAT, high=HIGHEST_STAT))
        return Picker(points, lambda: desk.act(f"boost {stat}={points.value}"))

    return [item(label, one(stat)) for stat, label in _BOOST_KEYS.items()]


def _sheets(desk: Desk) -> list[Item]:
    return [
        item(name, Act(desk.seat, (Action(desk.seat, "sheet", options=tuple(sheet.items())),)))
        for name, sheet in desk.view.sheets.items()
    ]


def _mode_form(setup: "Setup") -> Form:
    mode = Pick("Mode", [("duel", "duel"), ("board", "board")])
    mode.start_on(setup.options.get("mode", "duel"))
    size = Count("Board size", Number(low=2, high=BIGGEST_BOARD))
    size.start_on(setup.options.get("size", str(USUAL_SIZE)))
    rpg = Pick("RPG style", [(None, "no"), ("rpg", "yes")])
    rpg.start_on("".join(setup.flags))

    def keep() -> Move:
        setup.options |= {"mode": mode.text, "size": size.text}
        setup.flags = [rpg.value] if rpg.value else []
        return Move.BACK

    return Form("Mode", [mode, size, rpg], keep, previews=False)
