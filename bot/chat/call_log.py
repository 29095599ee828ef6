"""A log of one task's calls to Discord, kept beneath discord.py, which retries a 429 or a 5xx in silence."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from weakref import WeakValueDictionary

import aiohttp
from discord.webhook.async_ import async_context

# Discord is reported to allow this many calls in a window, with an interaction's token or by one method in a channel.
CALLS_PER_WINDOW = 5
TOKEN_WINDOW_SECONDS = 2.0
CHANNEL_WINDOW_SECONDS = 5.0


class CallLog:
    """Records the HTTP statuses and the slowest time of a task's calls to Discord.

    It also delays calls to keep within the known rate limits, so any 429 is unexpected. A `pace` of 0 turns the delay
    off.
    """

    def __init__(self, pace: float) -> None:
        self.statuses: Counter[int] = Counter()
        self.slowest = 0.0  # seconds
        self._pace = min(pace, 1.0)
        self._ends: defaultdict[str, list[float]] = defaultdict(list)  # when each call ended, by rate limit bucket

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Log the calls of the current task, and of the tasks that it starts meanwhile."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    async def call(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """Wait for room under the rate limit, send the request, and record its status and duration."""
        as_bot = "Authorization" in request.headers
        ends = self._ends[request.method if as_bot else "token"]
        if len(ends) >= CALLS_PER_WINDOW:
            window = self._pace * (CHANNEL_WINDOW_SECONDS if as_bot else TOKEN_WINDOW_SECONDS)
            await asyncio.sleep(ends[-CALLS_PER_WINDOW] + window - time.monotonic())
        start = time.monotonic()
        try:
            response = await send(request)
        finally:
            ends.append(time.monotonic())
        self.statuses[response.status] += 1
        self.slowest = max(self.slowest, time.monotonic() - start)
        return response


_current: ContextVar[CallLog | None] = ContextVar("call_log", default=None)


async def middleware(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Send a request through the current task's CallLog if it has one, and directly otherwise."""
    log = _current.get()
    return await (log.call(request, send) if log else send(request))


def use_own_webhook_locks() -> None:
    """Keep a stalled call of the current task from holding up other tasks' calls with the same interaction token.

    discord.py makes one call at a time with each token, under a lock that it does not document.
    """
    adapter = copy(async_context.get())
    adapter._locks = WeakValueDictionary()
    async_context.set(adapter)
