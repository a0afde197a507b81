"""The frame of the home screen: both totals on top, and the keys' meanings below."""

from PIL import Image

from companion.console.canvas import WIDTH, Canvas
from companion.console.font import LARGE
from companion.console.screen import Desk
from companion.rules.games import total_of
from companion.rules.notation import other

# Where the column of small figures starts.
SIDE = 88
SIDE_ROWS = (0, 11, 22)
AFTER_A_WIN = ("Again", "New", "Log", "Menu")


def draw_total(canvas: Canvas, total: int) -> int:
    """The big digits, squeezed if there are more than four. Returns where they end."""
    digits = LARGE.image(str(total))
    if digits.width > SIDE - 4:
        digits = digits.resize((SIDE - 4, digits.height), Image.Resampling.NEAREST)
    canvas.image.paste(digits, (0, 0))
    return digits.width


def draw_side(canvas: Canvas, desk: Desk, rows: tuple[str, str, str]) -> None:
    """The first row is the opponent's total."""
    rival = other(desk.seat).upper() if desk.solo else "vs"
    rows = (f"{rival} {rows[0]}", *rows[1:])
    for y, text in zip(SIDE_ROWS, rows if desk.view.saved else rows[:1], strict=False):
        canvas.right(y, text, start=SIDE - 2)
    if not desk.view.saved:
        canvas.badge(WIDTH, 10, "NOT", "SAVED")
    elif desk.solo:
        # One panel serves both, so whose it is just now must stand out.
        canvas.badge(WIDTH, SIDE_ROWS[2] - 1, rows[2])


def draw_frame(canvas: Canvas, desk: Desk) -> None:
    """Everything but the band."""
    match, view, face = desk.match, desk.view, desk.face
    if face is None:
        return
    end = draw_total(canvas, total_of(match, desk.own))
    face.draw_middle(canvas, desk, end + 4, SIDE - 2)
    when = f"T{match.turn}"
    if view.preferences.clock:
        when = f"{view.clock // 60:.0f}m"
        if not match.winner:
            canvas.again_at(canvas.now + 60.01 - view.clock % 60)
    marker = "▶" if match.active == desk.seat and not match.winner else ""
    whose = f"{marker}{desk.seat.upper()} {when}"
    draw_side(canvas, desk, (str(total_of(match, desk.enemy)), face.status(desk), whose))
    canvas.keys(AFTER_A_WIN if match.winner else face.labels(desk))
