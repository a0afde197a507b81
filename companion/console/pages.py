"""Screens that are mostly words: pages to read, questions, and refusals."""

from collections.abc import Sequence

from companion.console.canvas import ROWS, WIDTH, Canvas
from companion.console.font import SMALL
from companion.console.prose import wrap
from companion.console.screen import Desk, Move, Next, Screen
from companion.console.view import Act
from companion.controls import Press

REFUSAL_SECONDS = 10


class Notice(Screen):
    """Paragraphs, with the dial to turn the pages."""

    patience: float | None = 30

    def __init__(self, title: str, *paragraphs: str) -> None:
        self.title = title
        self.lines = [line for text in paragraphs for line in wrap(text, WIDTH - 4)]
        self._page = 0

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control != "dial":
            return Move.BACK
        self._page = max(0, min(self._pages() - 1, self._page + press.steps))
        return Move.STAY

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        canvas.title(self.title, saved=desk.view.saved)
        for y, line in zip(ROWS, self.lines[self._page * len(ROWS) :], strict=False):
            canvas.text(0, y, line)
        canvas.scrollbar(self._page, self._pages())
        canvas.keys(self._labels())

    def _labels(self) -> Sequence[str]:
        return ("", "", "", "Back")

    def _pages(self) -> int:
        return max(1, -(-len(self.lines) // len(ROWS)))


class Alert(Notice):
    """News that waits until it has been seen."""

    patience = None

    def _labels(self) -> Sequence[str]:
        return ("", "", "", "OK")


class Question(Notice):
    """A second press, for what no single press may do."""

    patience = 10

    def __init__(self, title: str, text: str, yes: Next, *, next_agrees: bool = False) -> None:
        super().__init__(title, text)
        self.yes, self.next_agrees = yes, next_agrees

    def press(self, desk: Desk, press: Press) -> Next:
        return self.yes if press.control in ("push", "a") else super().press(desk, press)

    def _labels(self) -> Sequence[str]:
        return ("Yes", "", "", "No")


class Refused(Screen):
    """The reason, and the override if a card could say so. The keys work on beneath it."""

    patience = REFUSAL_SECONDS
    fleeting = True

    def __init__(self, reason: str, override: Act | None, beneath: Screen) -> None:
        self.reason, self._override, self._beneath = reason, override, beneath

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control != "push":
            return Move.PASS
        return self._override if press.hold and self._override else Move.BACK

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        self._beneath.draw(canvas, desk)
        canvas.pen.rectangle((0, 0, WIDTH, 52), 0)
        canvas.title("Not allowed" if self._override else "Can't do that", saved=desk.view.saved)
        rows = ROWS[:-1] if self._override else ROWS
        lines = wrap(self.reason, WIDTH)
        lines[len(rows) - 1 :] = [SMALL.fit(" ".join(lines[len(rows) - 1 :]), WIDTH)]
        for y, line in zip(rows, lines, strict=False):
            canvas.text(0, y, line)
        if self._override:
            canvas.pen.rectangle((0, ROWS[-1] - 1, WIDTH - 1, ROWS[-1] + 9), 255)
            hint = f"Card says so? Hold {'OK' if desk.solo else 'the dial'}"
            canvas.centred(WIDTH // 2, ROWS[-1], hint, ink=0)
