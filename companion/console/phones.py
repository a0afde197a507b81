"""Pairing phones: the menu, and the QR code."""

from functools import lru_cache

from PIL import Image

from companion.console.canvas import WIDTH, Canvas
from companion.console.menu import Item, Menu, item
from companion.console.pages import Notice, Question
from companion.console.prose import wrap
from companion.console.screen import Desk, Move, Next, Screen, Then
from companion.console.view import Invite, Role, Unpair
from companion.controls import SCREEN, Press

_SQUARE = SCREEN[1]


def phones_menu(desk: Desk) -> Screen:
    if desk.view.phones is None:
        return Notice("Phones are off", "Set lan = true in the settings, or run with --lan.")
    return Menu("Phones", _items)


def _items(desk: Desk) -> list[Item]:
    paired = desk.view.phones or {}
    mine = f"{desk.seat.upper()}'s phones"

    def forget(role: Role, what: str) -> Item:
        asks = Question("Unpair?", f"This shuts out {what} until paired again.", Unpair(role))
        return item(f"Unpair {what}", asks, str(paired.get(role, 0)))

    return [
        item("Pair my phone", Then(Invite(desk.seat), Code(desk.seat))),
        item("Pair a scoreboard", Then(Invite("board"), Code("board"))),
        forget(desk.seat, mine),
        forget("board", "scoreboards"),
    ]


class Code(Screen):
    patience = 120

    def __init__(self, role: Role) -> None:
        self._role = role

    def is_over(self, desk: Desk) -> bool:
        return self._role not in desk.view.invitations

    def press(self, desk: Desk, press: Press) -> Next:
        return Move.STAY if press.control == "dial" else Move.CLOSE

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        canvas.image.paste(_qr(desk.view.invitations.get(self._role, "")), (0, 0))
        what = "a score- board" if self._role == "board" else f"{self._role.upper()}'s phone"
        for row, line in enumerate(wrap(f"Scan to pair {what}", WIDTH - _SQUARE - 5)):
            canvas.text(_SQUARE + 5, 2 + 10 * row, line)
        canvas.text(100, 55, "Close")
        if not desk.view.saved:
            canvas.badge(WIDTH, 42, "NOT SAVED")


@lru_cache(maxsize=2)
def _qr(address: str) -> Image.Image:
    """Dark on light, as scanners expect, with all the room that is left as its quiet zone."""
    import segno  # here, because most starts never need it

    matrix = segno.make_qr(address, error="L").matrix
    size = len(matrix)
    code = Image.frombytes(
        "1", (size, size), bytes(not dot for row in matrix for dot in row), "raw", "1;8"
    )
    side = size * max(1, (_SQUARE - 4) // size)
    square = Image.new("1", (_SQUARE, _SQUARE), 255)
    square.paste(code.resize((side, side), Image.Resampling.NEAREST), ((_SQUARE - side) // 2,) * 2)
    return square
