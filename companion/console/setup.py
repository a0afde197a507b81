"""Setting a match up, on both panels at once: each seat dials its own starting HP."""

from collections.abc import Sequence

from msgspec import structs

from companion.console.canvas import BAND, Canvas
from companion.console.face import Face
from companion.console.faces import FACES
from companion.console.menu import Item, item
from companion.console.screen import LETTERS, Desk, Move, Next, Screen
from companion.console.totals import draw_side, draw_total
from companion.console.view import Act, Beep
from companion.controls import Press
from companion.rules.games import GAMES, total_of
from companion.rules.grammar import BIGGEST
from companion.rules.notation import SEATS, Action, Seat, other
from companion.rules.referee import preview, rematch
from companion.rules.refusals import Refusal


class Setup(Screen):
    patience = 300
    shared = True
    outlasts_actions = True

    def __init__(self, face: Face, actions: Sequence[Action]) -> None:
        """`actions` start with a `new`, whose words and options this screen changes."""
        self._face, self._game = face, GAMES[face.game]
        new, *self._then = actions
        self.flags = list(new.words[1:])
        self.options = dict(new.options)
        hp = self.options.pop("hp", f"{face.start_hp},{face.start_hp}").split(",")
        self.hp = dict(zip(SEATS, map(int, hp), strict=True)) if face.start_hp else {}

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control == "dial":
            if self.hp:
                unit = self._face.unit
                self.hp[desk.seat] = max(
                    unit, min(BIGGEST, self.hp[desk.seat] + press.steps * unit)
                )
            return Move.STAY
        keys = self._keys(desk)
        if press.control != "push":
            chosen = keys[LETTERS.index(press.control)]
            return chosen.choose() if chosen else Move.STAY
        if not self._game.flip_winner_chooses:
            return self._start(desk, None)
        return self._start(desk, desk.view.toss) if keys[0] else Beep("refused")

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        outcome = preview(None, self._start(desk, "p1").actions)
        if isinstance(outcome, Refusal) or outcome.match is None:
            canvas.text(0, BAND[0], str(outcome))
            return
        match, toss = outcome.match, desk.view.toss
        draw_total(canvas, total_of(match, match.side(desk.seat)))
        enemy = total_of(match, match.side(other(desk.seat)))
        draw_side(canvas, desk, (str(enemy), self._face.label, f"{desk.seat.upper()} new"))
        first = "Both dial HP, then push"
        if desk.solo:
            first = f"Dial HP. Hold NEXT: {other(desk.seat).upper()}"
        second = "Push to start"
        if self._game.flip_winner_chooses:
            second = f"{match.who(toss)} won the flip: who starts?"
            if not desk.solo:
                yours = toss == desk.seat
                second = "Your flip! Who starts?" if yours else f"{toss.upper()} picks who starts"
        elif self.hp:
            second = self._game.opening(match)
        canvas.text(0, BAND[0], first if self.hp else self._game.title)
        canvas.text(0, BAND[1], second)
        canvas.keys([key.label if key else "" for key in self._keys(desk)])

    def _keys(self, desk: Desk) -> list[Item | None]:
        starts: list[Item | None] = [item("Start", self._start(desk, None)), None]
        if self._game.flip_winner_chooses:
            chooses = desk.solo or desk.view.toss == desk.seat
            starts = [item(s.upper(), self._start(desk, s)) if chooses else None for s in SEATS]
        return [*starts, self._face.setup_key(self, desk), item("Back", Move.BACK)]

    def _start(self, desk: Desk, first: Seat | None) -> Act:
        new = Action(None, "new", (self._face.game, *self.flags))
        options = {"hp": f"{self.hp['p1']},{self.hp['p2']}"} if self.hp else {}
        options |= self.options | ({"first": first} if first else {})
        return Act(desk.seat, (structs.replace(new, options=tuple(options.items())), *self._then))


def game_keys() -> list[Item]:
    def one(face: type[Face]) -> Item:
        return Item(face.label, lambda: Setup(face(), [Action(None, "new", (face.game,))]))

    return list(map(one, FACES.values()))


def rematch_setup(desk: Desk) -> Setup:
    return Setup(FACES[desk.match.game](), rematch(desk.match))
