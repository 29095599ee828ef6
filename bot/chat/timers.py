"""Work that is due later, at most once for each id."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVarTuple

from bot.chat.background import Background, Work

Details = TypeVarTuple("Details")


class Timers(Generic[*Details]):
    """When an id's time comes, `work` starts in the background with that id and its details."""

    def __init__(self, background: Background, work: Callable[[int, *Details], Work]) -> None:
        self._background = background
        self._work = work
        self._waiting: dict[int, asyncio.TimerHandle] = {}

    def __contains__(self, key: int) -> bool:
        return key in self._waiting

    def __len__(self) -> int:
        return len(self._waiting)

    def set(self, key: int, seconds: float, *details: *Details) -> None:
        self.cancel(key)
        self._waiting[key] = asyncio.get_running_loop().call_later(seconds, self._due, key, *details)

    def cancel(self, key: int) -> None:
        if timer := self._waiting.pop(key, None):
            timer.cancel()

    def cancel_all(self) -> None:
        for key in list(self._waiting):
            self.cancel(key)

    def _due(self, key: int, *details: *Details) -> None:
        del self._waiting[key]
        self._background.start(self._work(key, *details))
