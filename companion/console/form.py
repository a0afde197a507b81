"""Forms: the dial sets a value and the push moves on. They show what the action would do."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from companion.console.amount import POINT_SECONDS
from companion.console.canvas import BAND, ROWS, WIDTH, Canvas
from companion.console.fields import UNSET, Field, Pick, field_for
from companion.console.menu import Item
from companion.console.pages import Notice
from companion.console.prose import tell
from companion.console.screen import Desk, Move, Next, Screen
from companion.console.totals import draw_frame
from companion.console.view import Act
from companion.controls import Press
from companion.rules.grammar import Param
from companion.rules.notation import Action
from companion.rules.referee import verbs_for

_SHOWN = len(ROWS) - 1


class Form(Screen):
    """`finish` turns the fields' values into what Done does. A form that `previews` also calls
    it to draw, so there it must change nothing."""

    patience: float | None = 60
    mendable = True

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        finish: Callable[[], Next],
        *,
        previews: bool = True,
    ) -> None:
        self.title, self.fields, self._finish, self._previews = title, fields, finish, previews
        self._at = 0
        self._changed_at: float | None = None

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control == "d":
            return Move.BACK
        if press.control == "c" or (press.control == "push" and self._at == len(self.fields) - 1):
            return self._finish()
        if press.control == "dial":
            self.fields[self._at].turn(press.steps)
            self._changed_at = desk.view.now
        else:
            self._at = (self._at + (-1 if press.control == "a" else 1)) % len(self.fields)
        return Move.STAY

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        canvas.title(self.title, saved=desk.view.saved)
        page = self._at // _SHOWN
        for y, field in zip(ROWS[:_SHOWN], self.fields[page * _SHOWN :], strict=False):
            start = canvas.text(7, y, field.label) + 10
            if field is self.fields[self._at]:
                canvas.text(0, y, "▶")
            canvas.right(y, field.text, start=start, end=WIDTH - 5)
        canvas.scrollbar(page, -(-len(self.fields) // _SHOWN), bottom=ROWS[-1] - 3)
        self._draw_outcome(canvas, desk, ROWS[-1])
        canvas.keys(("▲", "▼", "Done", "Back"))

    def _draw_outcome(self, canvas: Canvas, desk: Desk, y: int) -> None:
        outcome = self._finish() if self._previews else None
        if isinstance(outcome, Act):
            tell(canvas, desk.foresee(outcome), self._since(canvas.now), rows=[y])

    def _since(self, now: float) -> float:
        """When its values last changed, or it was first drawn."""
        if self._changed_at is None:
            self._changed_at = now
        return self._changed_at


class Picker(Form):
    """A form of one field, in the band. The game's keys keep their meaning, and the key that
    opened it is as good as the push. One that `holds_an_amount` waits as an amount does."""

    mendable = False

    def __init__(
        self,
        field: Field,
        finish: Callable[[], Next],
        key: str = "push",
        *,
        holds_an_amount: bool = False,
    ) -> None:
        super().__init__(field.label, [field], finish)
        self._key, self._pointed_until = key, 0.0
        self.outlasts_actions = holds_an_amount
        self.patience = None if holds_an_amount else 20

    def point_out(self, now: float) -> bool:
        self._pointed_until = now + POINT_SECONDS
        return True

    def press(self, desk: Desk, press: Press) -> Next:
        if press.control == "dial":
            return super().press(desk, press)
        return self._finish() if press.control in ("push", self._key) else Move.PASS

    def draw(self, canvas: Canvas, desk: Desk) -> None:
        draw_frame(canvas, desk)
        end = canvas.text(0, BAND[0], f"{self.title}  ◀ {self.fields[0].text} ▶")
        if canvas.blink(self._since(canvas.now)):
            canvas.right(BAND[0], "push", start=end + 4)
        if canvas.now < self._pointed_until:
            canvas.again_at(self._pointed_until)
            canvas.text(0, BAND[1], "Push to apply, UNDO to drop")
        else:
            self._draw_outcome(canvas, desk, BAND[1])


def filled(action: Action, params: Sequence[Param], fields: Sequence[Field]) -> Action:
    """The action with each field's value in its parameter's place."""
    for param, field in zip(params, fields, strict=True):
        if field.value is not None and param.place == "option":
            action = action.with_option(param.key, field.value)
        elif field.value is not None:
            action = structs.replace(action, words=(*action.words, field.value))
    return action


def verb_form(
    desk: Desk,
    name: str,
    *keys: str,
    title: str = "",
    start: Mapping[str, object] | None = None,
    unset: Mapping[str, str] | None = None,
) -> Next:
    """A form for a verb, made from its declaration: all of it, or just these `keys`.

    `start` has the values to begin on, and `unset` the words for a value that is left out.
    """
    verb = verbs_for(desk.view.match)[name]
    by_key = {param.key: param for param in verb.params}
    params, fields = [], []
    for key in keys or by_key:
        field = field_for(by_key[key], desk, (unset or {}).get(key, UNSET))
        if isinstance(field, Pick) and not field.choices:
            return Notice(verb.title, f"There is no {key} in play.")
        if field and key != "chase":
            if (value := (start or {}).get(key)) is not None:
                field.start_on(str(value))
            params.append(by_key[key])
            fields.append(field)

    def finish() -> Act:
        return Act(desk.seat, (filled(Action(desk.seat, name), params, fields),))

    return Form(title or verb.title, fields, finish) if fields else finish()


def verb_items(desk: Desk, *names: str) -> list[Item]:
    """A menu item for each verb's whole form."""
    verbs = verbs_for(desk.view.match)

    def one(name: str) -> Item:
        return Item(verbs[name].title, lambda: verb_form(desk, name))

    return list(map(one, names))
