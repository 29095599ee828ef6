"""Tasks that go on beside the clicks, and get a moment to finish when the bot stops."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

GRACE_SECONDS = 2
Work = Coroutine[Any, Any, object]


class BackgroundTasks:
    def __init__(self, report: Callable[[BaseException], None]) -> None:
        self.report = report
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, work: Work) -> None:
        if self._closed:
            work.close()
        else:
            self.track(asyncio.create_task(work))

    def later(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, lambda: self.start(work()))

    def track_current_task(self) -> None:
        """Count the running task, which discord.py started, among ours."""
        if task := asyncio.current_task():
            self.track(task)

    def track(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report(error)

    async def close(self) -> None:
        """Let the moves under way be shown, and stop whatever takes longer."""
        self._closed = True
        if self._tasks:
            _, slow = await asyncio.wait(self._tasks, timeout=GRACE_SECONDS)
            for task in slow:
                task.cancel()
            await asyncio.gather(*slow, return_exceptions=True)
