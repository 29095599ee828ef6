"""The one queue for calls made with the bot's own token, which keeps them under Discord's global limit.

discord.py has no such limiter: it waits only after a 429, and too many of those get the host banned. The pacer sits
beneath it, as an aiohttp middleware, so it sees every call and every retry, and a route that discord.py is waiting
on holds up no other. Answers to interactions carry no bot token, and never wait here.
"""

import asyncio
import heapq
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

import aiohttp

CALLS_PER_SECOND = 45  # of Discord's 50, which all of a bot's processes share
MAX_CALL_SECONDS = 20  # after this, a call with no response is assumed to have arrived
MAX_RESERVATION_SECONDS = 2  # how long a turn keeps a slot that it has not used


class Priority(IntEnum):
    URGENT = auto()  # any call outside a turn: someone's command needs it, or the bot is starting
    BOARD = auto()
    CONTEST = auto()  # an opening or a result
    MORNING_POST = auto()
    EVENT = auto()  # a scheduled event
    REDRAW = auto()


@dataclass(eq=False)
class _Slot:
    """Capacity for one call.

    It stays taken until a second after the response, so network delay cannot bunch calls up.
    """

    free_at: float


@dataclass
class _Turn:
    """One task's place in the queue, which all the calls inside a `Pacer.turn` block share."""

    position: tuple[Priority, int]  # in the queue; all of a turn's calls keep it
    reserved: _Slot | None = None  # for its first call


class Pacer:
    """A rate limiter with a priority queue, for the calls that are made with the bot's token."""

    def __init__(self, share: float = 1.0) -> None:
        """Create a limiter that uses the fraction `share` of the bot's global rate limit."""
        rate = CALLS_PER_SECOND * share
        self._size = max(int(rate), 1)
        self._window = max(self._size / rate, 1.0)  # seconds in which it makes that many calls
        self._taken: list[_Slot] = []
        self._queue: list[tuple[tuple[Priority, int], asyncio.Future[_Slot]]] = []
        self._turns: dict[asyncio.Task[Any] | None, _Turn] = {}
        self._arrivals = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, priority: Priority) -> AsyncIterator[None]:
        """Wait until a call can be made, and apply `priority` to this task's calls inside the block.

        Take a turn before taking a lock or reading state. Then nobody waits behind the queue, and the state is fresh.
        """
        task = asyncio.current_task()
        if task in self._turns:
            yield
            return
        turn = _Turn((priority, next(self._arrivals)))
        turn.reserved = await self._take_slot(turn)
        self._turns[task] = turn
        try:
            yield
        finally:
            del self._turns[task]
            if turn.reserved:
                self._release(turn.reserved, after=0)

    async def pace(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """Send a request, first waiting for a slot if it carries the bot's token.

        This is an aiohttp middleware, and it raises Withdrawn if the task's turn has been withdrawn.
        """
        if "Authorization" not in request.headers:
            return await send(request)
        turn = self._turns.get(asyncio.current_task()) or _Turn((Priority.URGENT, next(self._arrivals)))
        slot = turn.reserved
        turn.reserved = None
        while not (slot and slot.free_at > time.monotonic()):
            slot = await self._take_slot(turn)
        slot.free_at = time.monotonic() + MAX_CALL_SECONDS + self._window
        try:
            return await send(request)
        finally:
            self._release(slot, after=self._window)

    async def _take_slot(self, turn: _Turn) -> _Slot:
        """Join the queue at the turn's position, and return a slot once one is granted."""
        granted: asyncio.Future[_Slot] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (turn.position, granted))
        self._grant_slots()
        return await granted

    def _release(self, slot: _Slot, *, after: float) -> None:
        """Free a slot `after` seconds from now at the latest."""
        slot.free_at = min(slot.free_at, time.monotonic() + after)
        self._grant_slots()

    def _grant_slots(self) -> None:
        """Hand the free slots to the front of the queue, and set a timer to do so again if calls are still waiting."""
        now = time.monotonic()
        self._taken = [slot for slot in self._taken if slot.free_at > now]
        while self._queue and len(self._taken) < self._size:
            _, granted = heapq.heappop(self._queue)
            if not granted.cancelled():
                self._taken.append(_Slot(now + MAX_RESERVATION_SECONDS))
                granted.set_result(self._taken[-1])
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._queue:
            wait = min(slot.free_at for slot in self._taken) - now
            self._timer = asyncio.get_running_loop().call_later(wait, self._grant_slots)
