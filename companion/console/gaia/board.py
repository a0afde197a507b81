"""The board on a panel, and choosing a square on it."""

from companion.console.canvas import WIDTH, Canvas
from companion.console.prose import wrap
from companion.console.screen import Desk, Move, Next, Screen
from companion.controls import Press
from companion.rules.gaia.board import distance, place, reachable, square

# A bigger board shows this many squares each way, around the seat's own piece.
WINDOW = 8
_STEPS = {"a": (-1, 0), "b": (0, 1), "c": (0, -1), "d": (1, 0)}


def draw_board(canvas: Canvas, desk: Desk, x: int, cell: int, cursor: str | None = None) -> int:
    """Our piece is solid, the enemy's a cross, and a dot marks each square. With a cursor, those
    in reach have a bigger one. Returns where it ends."""
    match, pen = desk.match, canvas.pen
    shown = min(WINDOW, match.size)
    left, bottom = (
        max(0, min(match.size - shown, at - shown // 2)) for at in place(cursor or desk.own.at)
    )
    in_reach = reachable(match, desk.seat) if cursor else []
    for column in range(shown):
        for row in range(shown):
            name = square(left + column, bottom + row)
            x0, y0 = x + column * cell, (shown - 1 - row) * cell + bool(cursor)
            x1, y1, middle = x0 + cell - 2, y0 + cell - 2, (cell - 2) // 2
            if name == desk.own.at:
                pen.rectangle((x0, y0, x1, y1), 255)
            elif name == desk.enemy.at:
                pen.line((x0, y0, x1, y1), 255)
                pen.line((x0, y1, x1, y0), 255)
            elif name in in_reach:
                pen.rectangle((x0 + 1, y0 + 1, x1 - 1, y1 - 1), 255)
            else:
                pen.point((x0 + middle, y0 + middle), 255)
            if name == cursor:
                pen.rectangle((x0 - 1, y0 - 1, x1 + 1, y1 + 1), None, 255)
    return x + shown * cell


class Mover(Screen):
    """The dial runs through the squares in reach. The keys step anywhere, as a card may allow."""

    patience = 60
    mendable = True

    def __init__(self, desk: Desk) -> None:
        squares = reachable(desk.match, desk.seat) or [desk.own.at]
        self.cursor = min(squares, key=lambda name: distance(name, desk.enemy.at))

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control == "push":
            return desk.act(f"move {self.cursor}")
        if press.control in _STEPS:
            moved = zip(place(self.cursor), _STEPS[press.control], strict=True)
            self.cursor = square(*(max(0, min(desk.match.size - 1, a + b)) for a, b in moved))
        elif squares := reachable(desk.match, desk.seat):
            at = squares.index(self.cursor) if self.cursor in squares else -1
            self.cursor = squares[(at + press.steps) % len(squares)]
        return Move.STAY

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        x = draw_board(canvas, desk, 1, 6, self.cursor) + 4
        away = distance(self.cursor, desk.enemy.at)
        words = [*desk.foresee(desk.act(f"move {self.cursor}")), f"Enemy {away} away"]
        lines = [line for sentence in words for line in wrap(sentence, WIDTH - x)]
        rows = range(0 if desk.view.saved else 10, 41, 10)
        for y, line in zip(rows, [*lines, "Push to move"], strict=False):
            canvas.text(x, y, line)
        if not desk.view.saved:
            canvas.badge(WIDTH, 0, "NOT SAVED")
        canvas.keys("◀▲▼▶")
