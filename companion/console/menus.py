"""The menu that a push opens, and what it leads to in every game."""

from typing import Any

from msgspec import structs

from companion.console.dice import dice_menu
from companion.console.fields import Count
from companion.console.form import Form
from companion.console.menu import Item, Menu, item
from companion.console.pages import Notice, Question
from companion.console.phones import phones_menu
from companion.console.screen import Desk
from companion.console.setup import game_keys, rematch_setup
from companion.console.view import Act, Event, ShutDown
from companion.rules.games import GAMES, total_of
from companion.rules.grammar import Number
from companion.rules.notation import parse

_HELP = (
    "ROLL throws two d8s. Hold it for other dice.",
    "NEXT ends the turn.",
    "UNDO undoes. Hold it to redo.",
)


def main(desk: Desk) -> Menu:
    return Menu("Menu", _main_items, _main_keys)


def new_game(desk: Desk) -> Menu:
    games = game_keys()
    titled = [Item(game.title, key.choose) for game, key in zip(GAMES.values(), games, strict=True)]
    return Menu("New game", lambda desk: titled, lambda desk: games[:3])


def log(desk: Desk) -> Notice:
    """Newest first."""
    return Notice("Last actions", *map(_logged, reversed(desk.view.recent)))


def _logged(event: Event) -> str:
    said = ". ".join(event.said)
    if event.kind in ("undo", "redo"):
        return f"▶ {said}"
    return f"▶ {'; '.join(event.lines)}{' (card says so)' if event.overrides else ''}: {said}"


def _main_keys(desk: Desk) -> list[Item]:
    # New is not on A, where pressing one key three times would start a match.
    return [Item("Log", lambda: log(desk)), _redo(desk), Item("New", lambda: new_game(desk))]


def _redo(desk: Desk) -> Item:
    return item("Redo", Act(desk.seat, (parse("redo"),)))


def _main_items(desk: Desk) -> list[Item]:
    face, view = desk.face, desk.view
    items = [Item("Dice and coin", lambda: dice_menu(desk))]
    if face:
        solo = ("Hold NEXT to serve the other seat.",) if desk.solo else ()
        concede = Question("Concede?", "The other seat wins.", desk.act("concede"))
        items = [
            item(f"{face.label} moves", Menu(f"{face.label} moves", face.moves)),
            *items,
            Item("Correct my total", lambda: _correction(desk, face.unit)),
            Item("Last actions", lambda: log(desk)),
            _redo(desk),
            Item("Help", lambda: Notice("Help", *face.help, *_HELP, *solo)),
            item("Concede", concede),
            Item("Rematch", lambda: rematch_setup(desk)),
        ]
    items += [
        Item("New game", lambda: new_game(desk)),
        item("Resume a match", Menu("Resume", _kept)),
        Item("Phones", lambda: phones_menu(desk)),
        item("Settings", Menu("Settings", _settings, corner=_clock)),
    ]
    if view.can_shut_down:
        fate = "The match is kept." if view.saved else "What is not saved will be lost."
        asks = Question("Shut down?", fate, ShutDown())
        items.append(item("Shut down", asks))
    return items


def _correction(desk: Desk, unit: int) -> Form:
    key = GAMES[desk.match.game].total
    total = Count("Set it to", Number(step=unit))
    total.start_on(str(total_of(desk.match, desk.own)))
    return Form("Correct my total", [total], lambda: desk.act(f"set {key}={total.value}"))


def _kept(desk: Desk) -> list[Item]:
    return [
        item(f"{number}. {label}", Act(desk.seat, (parse(f"resume {number}"),)))
        for number, label in sorted(desk.view.kept.items(), reverse=True)
    ]


def _settings(desk: Desk) -> list[Item]:
    now = desk.view.preferences

    def switch(label: str, name: str) -> Item:
        change: dict[str, Any] = {name: not getattr(now, name)}
        return item(label, structs.replace(now, **change), "on" if getattr(now, name) else "off")

    brighter = structs.replace(now, brightness=now.brightness % 5 + 1)
    return [
        item("Brightness", brighter, f"{now.brightness} of 5"),
        switch("Sound", "sound"),
        switch("Match clock", "clock"),
        switch("Real dice, by hand", "real_dice"),
    ]


def _clock(desk: Desk) -> str:
    return f"{desk.view.clock // 60:.0f} min played" if desk.face else ""
