"""The shelf's page: what it shows, and its imports. Both are worked out off the table's loop."""

import asyncio
from functools import partial
from typing import Any

from aiohttp import web

from companion.decks.card_import import card_rule, plan_import
from companion.decks.reading import Unreadable
from companion.rules.cards import Change, Deck, Shelf
from companion.rules.catalogue import Catalogue
from companion.rules.forms import fields_of
from companion.rules.game import Game
from companion.rules.shelving import in_words
from companion.web import limits
from companion.web.guard import GUARD
from companion.web.host import Host
from companion.web.replies import HOST, Rejected, answer, on_loop
from companion.web.shelf_edits import game_with_cards, next_match
from companion.web.uploads import upload

_TRIES = 3


async def _import(request: web.Request) -> web.Response:
    """The body is the file as it is. Sent twice, it does no more than once."""
    request.app[GUARD].who(request, "local", "p1", "p2")
    host = request.app[HOST]
    game = game_with_cards(host.feed.snapshot.games, request.query.get("game", ""))
    async with upload(request, limits.CARD_FILE_BYTES) as raw:
        deck = request.query.get("deck", "").strip() or None
        for _ in range(_TRIES):
            shelf = await on_loop(request, partial(_now, host, game))
            try:
                change, report = await asyncio.to_thread(plan_import, raw, game, shelf, deck)
            except Unreadable as fault:
                raise Rejected(400, f"Nothing was imported: {fault}") from None
            if await on_loop(request, partial(_save, host, game, shelf, change)):
                lists = {"problems": report.problems, "notes": report.notes}
                return answer({"ok": report.taken > 0, "say": report.summary, **lists})
    raise Rejected(409, "The shelf kept changing meanwhile. Nothing was imported: try again")


def _now(host: Host, game: Game[Any]) -> Shelf:
    host.table.shelves.refresh()
    return host.table.shelves.of(game.name)


def _save(host: Host, game: Game[Any], planned_for: Shelf, change: Change) -> bool:
    if _now(host, game).revision != planned_for.revision:
        return False
    host.table.shelves.save(game.name, change)
    host.changed()
    return True


async def _shelf(request: web.Request) -> web.Response:
    request.app[GUARD].who(request)
    snapshot = request.app[HOST].feed.snapshot
    game = game_with_cards(snapshot.games, request.query.get("game", ""))
    shelf = snapshot.shelves.get(game.name) or Shelf()
    return answer(await asyncio.to_thread(_described, snapshot.games, game, shelf))


def _described(games: Catalogue, game: Game[Any], shelf: Shelf) -> dict[str, Any]:
    rule, chart = card_rule(game), None
    if rule.chart:
        pairs = rule.chart.pairs(next_match(games, game, shelf))
        chart = {"title": rule.chart.title, "names": rule.chart.names, "pairs": pairs}
    decks = [{"name": deck.name, "cards": _copies(shelf, deck)} for deck in shelf.decks]
    return {
        "ok": True,
        "game": game.name,
        "fields": fields_of(rule.columns, None, "p1"),
        "cards": [
            {"name": card.name, "values": card.values, "about": in_words(card.values)}
            for card in shelf.cards
        ],
        "decks": decks if game.deck else None,
        "chart": chart,
    }


def _copies(shelf: Shelf, deck: Deck) -> list[tuple[str, int]]:
    """Without any card that damage has cost the shelf."""
    return [
        (card.name, copies) for name, copies in deck.counts.items() if (card := shelf.card(name))
    ]


ROUTES = [web.get("/api/shelf", _shelf), web.post("/api/shelf/import", _import)]
