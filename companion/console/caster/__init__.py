"""The Caster Chronicles on the console."""

from collections.abc import Sequence

from companion.console.canvas import Canvas
from companion.console.face import Face
from companion.console.fields import Pick
from companion.console.font import SMALL
from companion.console.form import Picker, verb_form, verb_items
from companion.console.menu import Item, Menu, item
from companion.console.pages import Notice, Question
from companion.console.screen import Desk, Next
from companion.console.totals import SIDE_ROWS
from companion.console.view import Event
from companion.rules.caster import offers
from companion.rules.caster.state import AETHERS, ELEMENTS
from companion.rules.notation import SEATS, parse
from companion.rules.pieces import plural
from companion.rules.referee import reminders

_CELL = 22


class CasterFace(Face):
    game = "caster"
    label = "Caster"
    help = (
        "Dial left pays, right adds aether. Push, pick the element, push.",
        "A: one aether. Hold: play a card.",
        "B: call. Hold: level one up.",
        "C: attack the player. Hold: choose servants.",
    )

    def __init__(self) -> None:
        self._last_element = dict.fromkeys(SEATS, ELEMENTS[0])

    def notice(self, event: Event) -> None:
        action = parse(event.lines[-1])
        for word in (*action.words, dict(action.options).get("element")):
            if event.kind == "step" and action.seat and word in AETHERS:
                self._last_element[action.seat] = word

    def labels(self, desk: Desk) -> Sequence[str]:
        return ("Aether", "Call", "Attack", "More")

    def key(self, desk: Desk, key: str, hold: bool) -> Next:
        if key == "a":
            return (
                self._play(desk) if hold else self._pick(desk, "Add 1", "aether {}", AETHERS, key)
            )
        if key == "b" and hold:
            return self._level_up(desk)
        if key == "b":
            return self._pick(desk, "Call", "call {}", (*ELEMENTS, "facedown"), key)
        if key == "c":
            return _attack(desk) if hold else desk.act("attack")
        return Menu("More", self.moves, self._more_keys)

    def dialled(self, desk: Desk, amount: int) -> Next:
        if amount < 0:
            return self._pick(desk, f"Pay {-amount}", f"pay {-amount} {{}}", AETHERS)
        return self._pick(desk, f"Add {amount}", f"aether {{}} {amount}", AETHERS)

    def foresee(self, desk: Desk, amount: int) -> list[str]:
        pool = sum(desk.own.aether.values())
        if amount > 0:
            return [f"Aether {pool} + {amount} = {pool + amount}", "Push for the element"]
        there = pool + _ready_aether(desk)
        left = f"Aether {there} - {-amount} = {there + amount}"
        return [left if there + amount >= 0 else f"Only {there} aether", "Push for the element"]

    def next(self, desk: Desk) -> Next:
        active = desk.match.active
        if active == desk.seat or desk.solo or desk.match.winner:
            return desk.end_turn()
        text = f"It is still {desk.match.who(active)}'s turn. NEXT again ends it."
        return Question("End their turn?", text, desk.end_turn(), next_agrees=True)

    def moves(self, desk: Desk) -> list[Item]:
        own = desk.own
        coin = [item("Use the coin", desk.act("coin"))]
        by_break = [Item("Break: play it free", lambda: self._play(desk, by_break=True))]
        return [
            *coin * own.coin,
            *by_break * bool(own.breaks),
            Item("Play a card", lambda: self._play(desk)),
            Item("Attack with a servant", lambda: _attack(desk)),
            Item("My cards", lambda: _cards(desk)),
            *verb_items(desk, "switch", "rest", "recover", "remove"),
        ]

    def status(self, desk: Desk) -> str:
        return "◉ coin" if desk.own.coin else ""

    def draw_middle(self, canvas: Canvas, desk: Desk, left: int, right: int) -> None:
        """The pool, in words while they fit, else two letters to an element. With none, cards."""
        pool = {kind: count for kind, count in desk.own.aether.items() if count}
        columns = (right - left + 2) // _CELL
        if not pool and columns >= 3:
            own = desk.own
            ready = f"{sum(not caster.rested for caster in own.casters)}/{len(own.casters)} casters"
            servants = plural(len(own.servants), "servant")
            rows = ("orbs", ready * bool(own.casters), servants * bool(own.servants))
            for y, text in zip(SIDE_ROWS, rows, strict=True):
                canvas.text(left + 2, y, text, end=right)
        elif len(pool) <= len(SIDE_ROWS) and columns >= 2:
            for y, (kind, count) in zip(SIDE_ROWS, pool.items(), strict=False):
                canvas.text(left + 2, y, f"{count} {kind}", end=right)
        elif len(pool) <= columns * len(SIDE_ROWS):
            for index, (kind, count) in enumerate(pool.items()):
                column, row = divmod(index, len(SIDE_ROWS))
                text = f"{kind[:2].title()}{count}"
                text = text if SMALL.width(text) < _CELL - 1 else f"{text[:2]}+"
                canvas.text(left + column * _CELL, SIDE_ROWS[row], text)

    def prompt(self, desk: Desk) -> str | None:
        own = desk.own
        if own.breaks:
            return "Orb lost. Break? Press More"
        if desk.solo and desk.enemy.breaks:
            return "Their Break? Hold NEXT"
        due = reminders(desk.match) if desk.match.active == desk.seat else []
        texts = {
            "call": "Call a caster?",
            "must-attack": f"{plural(len(own.ready_servants()), 'servant')} must attack",
            "unspent-aether": f"{sum(own.aether.values())} aether unspent",
        }
        return next((text for code, text in texts.items() if code in due), None)

    def _more_keys(self, desk: Desk) -> list[Item]:
        return [
            item("Coin", desk.act("coin")),
            Item("Play", lambda: self._play(desk)),
            Item("Break", lambda: self._play(desk, by_break=True)),
        ]

    def _pick(
        self, desk: Desk, title: str, line: str, kinds: Sequence[str], key: str = "push"
    ) -> Picker:
        """Asks for the element that goes into `line`, starting on the one last used."""
        names = {"facedown": "face down", "none": "any" if line.startswith("pay") else "none"}
        element = Pick(title, [(kind, names.get(kind, kind)) for kind in kinds])
        element.start_on(self._last_element[desk.seat])
        return Picker(
            element,
            lambda: desk.act(line.format(element.value)),
            key,
            holds_an_amount=key == "push",
        )

    def _level_up(self, desk: Desk) -> Next:
        """It starts on a caster that the element last used could go onto."""
        element = self._last_element[desk.seat]
        fits = (c.id for kind in (element, "none") for c in desk.own.casters if c.element == kind)
        start = {"element": element, "onto": next(fits, None)}
        return verb_form(desk, "call", start=start, unset={"onto": "a new caster"})

    def _play(self, desk: Desk, *, by_break: bool = False) -> Next:
        if by_break:
            keys = ("kind", "atk", "def", "reversed", "break")
            return verb_form(desk, "play", *keys, title="Break", start={"break": "break"})
        return verb_form(desk, "play", start={"element": self._last_element[desk.seat]})


def _ready_aether(desk: Desk) -> int:
    return sum(caster.level for caster in desk.own.casters if not caster.rested)


def _attack(desk: Desk) -> Next:
    return verb_form(desk, "attack", unset={"servant": "the oldest ready", "target": "the player"})


def _cards(desk: Desk) -> Notice:
    labels = (label for _, label in offers.cards(desk.match, desk.seat))
    return Notice("My cards", *labels, f"Barriers: {desk.own.barriers}")
