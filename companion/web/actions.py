"""The routes that read or change the match, and those for pairings and saved sheets."""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, structs

from companion.rules.notation import Action, Seat, parse
from companion.rules.referee import rematch
from companion.rules.refusals import Invalid, Refusal
from companion.table.replies import Reply
from companion.web import limits
from companion.web.guard import GUARD, Who, token_of
from companion.web.replies import HOST, Rejected, answer, on_loop, read_json

PLAYERS: tuple[Who, ...] = ("local", "p1", "p2")
ROUTES = web.RouteTableDef()
RequestId = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)] | int | None
_STATUS = {None: 200, "invalid": 400, "illegal": 409}


class _Line(Struct):
    line: str
    id: RequestId = None
    # The `seq` that the sender was looking at.
    seq: int | None = None


class _Rematch(Struct):
    id: RequestId = None
    first: Seat | None = None


class _Code(Struct):
    code: str


class _Sheet(Struct):
    name: str
    # Without it, the sheet is deleted.
    line: str | None = None


class _Stale(Invalid):
    pass


@ROUTES.get("/api/state")
async def state(request: web.Request) -> web.Response:
    request.app[GUARD].who(request)
    return answer((await on_loop(request, request.app[HOST].table.show)).public())


@ROUTES.post("/api/actions")
async def act(request: web.Request) -> web.Response:
    who = request.app[GUARD].who(request, *PLAYERS)
    body = await read_json(request, _Line)
    table = request.app[HOST].table

    def actions() -> list[Action]:
        action = parse(body.line)
        if who != "local" and action.seat not in (None, who):
            raise Rejected(403, f"This phone plays for {who.upper()} only")
        if action.verb in ("undo", "redo"):
            if body.seq is None and who != "local":
                raise Invalid(f"A phone's {action.verb} must give the seq that it saw")
            if body.seq not in (None, table.head.seq):
                raise _Stale(f"The match has moved on. Look again before you {action.verb}")
        return [action]

    return await _submit(request, who, body.id, actions)


@ROUTES.post("/api/rematch")
async def play_again(request: web.Request) -> web.Response:
    who = request.app[GUARD].who(request, *PLAYERS)
    body = await read_json(request, _Rematch)
    table = request.app[HOST].table

    def actions() -> list[Action]:
        if table.match is None:
            raise Invalid("There is no match to play again")
        new, *rest = rematch(table.match)
        return [new.with_option("first", body.first) if body.first else new, *rest]

    return await _submit(request, who, body.id, actions)


@ROUTES.post("/api/pair")
async def pair(request: web.Request) -> web.Response:
    host, guard = request.app[HOST], request.app[GUARD]
    if not host.lan:
        raise Rejected(403, "Phones are off. Run the table with --lan")
    body = await read_json(request, _Code)
    # Counted before it is tried, so that guesses sent together can't slip past the limit.
    guard.count_guess(request)

    def redeem() -> tuple[str, str] | None:
        host.changed()
        return host.pairings.redeem(body.code, time.monotonic())

    if not (paired := await on_loop(request, redeem)):
        raise Rejected(403, "That code is wrong, used or too old. Ask the table for a new one")
    return answer({"ok": True, "token": paired[0], "role": paired[1]})


@ROUTES.post("/api/unpair")
async def unpair(request: web.Request) -> web.Response:
    request.app[GUARD].who(request)
    host, token = request.app[HOST], token_of(request) or ""
    return await _change(request, lambda: host.pairings.forget(token))


@ROUTES.post("/api/sheets")
async def keep_sheet(request: web.Request) -> web.Response:
    request.app[GUARD].who(request, *PLAYERS)
    body, sheets = await read_json(request, _Sheet), request.app[HOST].sheets
    if body.line is None:
        return await _change(request, lambda: sheets.delete(body.name))
    sheet = parse(body.line)
    return await _change(request, lambda: sheets.save(body.name, sheet))


async def _change(request: web.Request, change: Callable[[], None]) -> web.Response:
    host = request.app[HOST]

    def work() -> bool:
        change()
        host.changed()
        return host.table.saved

    return answer({"ok": True, "saved": await on_loop(request, work)})


async def _submit(
    request: web.Request, who: Who, wanted_id: str | int | None, actions: Callable[[], list[Action]]
) -> web.Response:
    host = request.app[HOST]
    request_id = None if wanted_id is None else f"{who} {wanted_id}"

    def work() -> tuple[Reply, int]:
        # A repeat is answered first: by now its own undo has made its `seq` stale.
        if request_id and (repeat := host.table.repeat(request_id)):
            return repeat, 200
        try:
            reply = host.submit(actions(), request_id)
        except Refusal as refused:
            reply = host.table.refuse(refused)
            if isinstance(refused, _Stale):
                return structs.replace(reply, results={"stale": True}), 409
        return reply, _STATUS[reply.error]

    reply, status = await on_loop(request, work)
    if reply.entry and who == "local":
        # So that a program which asks for the screens next sees this action on them.
        await asyncio.to_thread(host.settle)
    return answer(reply.public(), status)
