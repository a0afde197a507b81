"""A list to dial through, with shortcuts on the keys. D is Back unless it is given another job."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from companion.console.canvas import ROWS, WIDTH, Canvas
from companion.console.screen import LETTERS, Desk, Move, Next, Screen
from companion.controls import Press


class Item(Struct, frozen=True):
    label: str
    # Called when it is chosen, so that a menu builds nothing that isn't opened.
    choose: Callable[[], Next]
    value: str = ""


def item(label: str, target: Next, value: str = "") -> Item:
    return Item(label, lambda: target, value)


class Menu(Screen):
    """`items` is asked afresh each time, so the list is never out of date."""

    def __init__(
        self,
        title: str,
        items: Callable[[Desk], Sequence[Item]],
        keys: Callable[[Desk], Sequence[Item | None]] = lambda desk: (),
        corner: Callable[[Desk], str] = lambda desk: "",
    ) -> None:
        self._title, self._items, self._keys, self._corner = title, items, keys, corner
        self._at = 0

    def choices(self, desk: Desk) -> tuple[Sequence[Item], list[Item | None]]:
        """The list, and what is on A to D."""
        keys = [*self._keys(desk), None, None, None, None][:4]
        keys[3] = keys[3] or item("Back", Move.BACK)
        return self._items(desk) or [item("Nothing here", Move.BACK)], keys

    def press(self, desk: Desk, press: Press) -> Next:
        items, keys = self.choices(desk)
        self._at = (self._at + press.steps) % len(items)
        if press.control == "dial":
            return Move.STAY
        chosen = items[self._at] if press.control == "push" else keys[LETTERS.index(press.control)]
        return chosen.choose() if chosen else Move.STAY

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        items, keys = self.choices(desk)
        page, row = divmod(self._at % len(items), len(ROWS))
        canvas.title(self._title, self._corner(desk), saved=desk.view.saved)
        for y, shown in zip(ROWS, items[page * len(ROWS) :], strict=False):
            end = canvas.right(y, shown.value, end=WIDTH - 5)
            canvas.text(7, y, shown.label, end=end - 3 if shown.value else WIDTH - 4)
        canvas.text(0, ROWS[row], "▶")
        canvas.scrollbar(page, -(-len(items) // len(ROWS)))
        canvas.keys([key.label if key else "" for key in keys])
