"""Stopping a call that is no longer wanted. Cancelling it instead could stop discord.py for good."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_condition: ContextVar[Callable[[], bool]] = ContextVar("withdrawn_when", default=lambda: False)


class Withdrawn(Exception):
    """A request was not sent, since it was no longer wanted when its time came."""


@contextmanager
def withdrawn_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Have the block's requests, and discord.py's retries of them, raise Withdrawn once `condition` is true."""
    token = _condition.set(condition)
    try:
        yield
    finally:
        _condition.reset(token)


def is_withdrawn() -> bool:
    """Return whether a request that the running task made now would not be sent."""
    return _condition.get()()


async def middleware(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    if is_withdrawn():
        raise Withdrawn
    return await send(request)
