"""Work that goes on beside the clicks: tasks, and sums too long for the event loop."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.game.refusal import Refusal
from bot.store.database import StoreError

log = logging.getLogger(__name__)
T = TypeVar("T")
MOST_EACH = 3  # hints, reviews and pictures that one person may have waiting
GRACE_SECONDS = 2


class Chores:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._threads = ThreadPoolExecutor(1, "chores")  # more would only contend with the clicks
        self._waiting: Counter[int] = Counter()
        self._closed = False

    def track(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._closed:
            work.close()
        else:
            self.track(asyncio.create_task(work))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):  # an outage, not a bug
            log.error("%s A background task stopped.", error)
        elif error and not isinstance(error, Refusal):
            log.error("A background task failed.", exc_info=error)

    async def compute(self, work: Callable[[], T], *, user: int = 0) -> T:
        """Run off the event loop, for the game itself or at one person's request."""
        if user and self._waiting[user] >= MOST_EACH:
            raise Refusal("I am still working on your last few requests. Try again in a moment.")
        self._waiting[user] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= Counter([user])

    async def close(self) -> None:
        """Let the moves under way be shown, and stop whatever takes longer."""
        self._closed = True
        if self._tasks:
            _, slow = await asyncio.wait(self._tasks, timeout=GRACE_SECONDS)
            for task in slow:
                task.cancel()
            await asyncio.gather(*slow, return_exceptions=True)
        self._threads.shutdown(wait=False, cancel_futures=True)
