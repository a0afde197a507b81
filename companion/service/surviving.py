"""A bug in one handler costs one press or picture, never the match."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def surviving(what: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("%s failed. Play goes on", what)
