"""Reading requests and writing answers, the same way on every route."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from companion.web import limits
from companion.web.host import Host

HOST = web.AppKey("host", Host)
T = TypeVar("T")


class Rejected(Exception):
    """Ends a request with a 4xx status and a one-line reason."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def answer(content: Any, status: int = 200) -> web.Response:
    body = msgspec.json.encode(content)
    return web.Response(body=body, status=status, content_type="application/json")


def refusal(status: int, reason: str) -> web.Response:
    return answer({"ok": False, "error": "invalid", "say": reason}, status)


async def read_json(request: web.Request, kind: type[T]) -> T:
    too_big = Rejected(413, f"The body is over {limits.BODY_BYTES:,} bytes")
    if (request.content_length or 0) > limits.BODY_BYTES:
        raise too_big
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            body = await request.read()
        return msgspec.json.decode(body, type=kind)
    except web.HTTPRequestEntityTooLarge:
        raise too_big from None
    except TimeoutError:
        raise Rejected(408, "The body took too long to arrive") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError, web.RequestPayloadError) as fault:
        reason = " ".join(str(fault).split())[:200]
        raise Rejected(400, f"The body is not the JSON that this route takes: {reason}") from None


async def on_loop(request: web.Request, work: Callable[[], T]) -> T:
    result: T = await asyncio.wrap_future(request.app[HOST].call(work))
    return result
