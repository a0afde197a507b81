"""Other dice, a coin, and real dice entered by hand."""

from companion.console.fields import Count
from companion.console.form import Form
from companion.console.menu import Item, Menu, item
from companion.console.screen import Desk
from companion.console.view import Act
from companion.rules.common import FREE, MOST_DICE, MOST_SIDES
from companion.rules.grammar import Number
from companion.rules.referee import preview
from companion.rules.refusals import Refusal


def dice_menu(desk: Desk) -> Menu:
    def roll(sides: int) -> Item:
        return item(f"d{sides}", desk.act(f"roll 1d{sides}"))

    coin = item("Coin", desk.act("flip"))
    items = [
        coin,
        Item("Any dice", lambda: _any_dice(desk)),
        *map(roll, (4, 6, 8, 10, 12, 20, 100)),
    ]
    return Menu("Dice and coin", lambda desk: items, lambda desk: (coin, roll(6), roll(20)))


def by_hand(desk: Desk, act: Act) -> Form | None:
    """A form for the faces, if this action is about to roll for the game."""
    action = act.actions[-1]
    if act.actions[0].verb in ("new", *FREE) or "dice" in dict(action.options):
        return None
    outcome = preview(desk.view.match, act.actions)
    if isinstance(outcome, Refusal) or "dice" not in outcome.results:
        return None
    die = Number(low=1, high=outcome.results["sides"])
    count = len(outcome.results["dice"])
    names = ["Hit die", "Damage die", "Damage die"] if action.verb == "attack" else []
    fields = [Count(names[i] if names else f"Die {i + 1}", die) for i in range(count)]

    def finish() -> Act:
        faces = ",".join(field.text for field in fields)
        return Act(act.seat, (*act.actions[:-1], action.with_option("dice", faces)))

    return Form(f"Roll {count}d{die.high}, then enter", fields, finish)


def _any_dice(desk: Desk) -> Form:
    number = Count("Dice", Number(low=1, high=MOST_DICE, usual=2))
    sides = Count("Sides", Number(low=2, high=MOST_SIDES, usual=6))
    return Form("Roll", [number, sides], lambda: desk.act(f"roll {number.text}d{sides.text}"))
