"""An amount on the dial. It blinks beside its result, and is nothing until it is pushed."""

from companion.console.canvas import BAND, Canvas
from companion.console.font import MEDIUM
from companion.console.prose import tell
from companion.console.screen import Desk, Move, Next, Screen
from companion.console.totals import draw_frame
from companion.controls import Press
from companion.rules.grammar import BIGGEST

POINT_SECONDS = 2.5


class Amount(Screen):
    patience = None
    outlasts_actions = True

    def __init__(self, unit: int) -> None:
        self._unit = unit
        self.amount = 0
        self._turned_at = 0.0
        self._pointed_until = 0.0

    def point_out(self, now: float) -> bool:
        self._turned_at, self._pointed_until = now, now + POINT_SECONDS
        return True

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control == "push" and desk.face:
            return desk.face.dialled(desk, self.amount)
        if press.control != "dial":
            return Move.PASS
        most = BIGGEST - BIGGEST % self._unit
        self.amount = max(-most, min(most, self.amount + press.steps * self._unit))
        self._turned_at, self._pointed_until = desk.view.now, 0
        return Move.STAY if self.amount else Move.BACK

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        draw_frame(canvas, desk)
        text = f"{self.amount:+}"
        if canvas.blink(self._turned_at):
            canvas.text(0, BAND[0] + 3, text, font=MEDIUM)
        # A fixed place, so that the words don't jump about as the amount grows.
        x = max(MEDIUM.width(text), MEDIUM.width(f"+{self._unit}0")) + 5
        if canvas.now < self._pointed_until:
            canvas.again_at(self._pointed_until)
            tell(canvas, ["◀ Push to apply,", "or UNDO to drop"], self._turned_at, x=x)
        elif desk.face:
            tell(canvas, desk.face.foresee(desk, self.amount), self._turned_at, x=x)
