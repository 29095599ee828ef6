"""Background tasks, which get a short grace period to finish when the bot stops."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

GRACE_SECONDS = 2
Work = Coroutine[Any, Any, object]


class BackgroundTasks:
    """Keeps references to running tasks, and passes any exception that one raises to `report`."""

    def __init__(self, report: Callable[[BaseException], None]) -> None:
        self.report = report
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, work: Work) -> None:
        """Run a coroutine as a tracked task, or discard it if `close` has been called."""
        if self._closed:
            work.close()
        else:
            self.track(asyncio.create_task(work))

    def later(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        """Start `work()` as a tracked task after a delay, and return a handle that can cancel the start."""
        return asyncio.get_running_loop().call_later(seconds, lambda: self.start(work()))

    def track_current_task(self) -> None:
        """Track the running task, which discord.py started, so that `close` waits for it."""
        if task := asyncio.current_task():
            self.track(task)

    def track(self, task: asyncio.Task[Any]) -> None:
        """Keep a reference to a task until it ends, and report its exception if it raises one."""
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        """Stop tracking a task that has ended, and report its exception if it raised one."""
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report(error)

    async def close(self) -> None:
        """Refuse new work, wait up to GRACE_SECONDS for the running tasks, and cancel those that remain.

        That includes any task that one of them starts and tracks meanwhile.
        """
        self._closed = True
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        while slow := list(self._tasks):
            for task in slow:
                task.cancel()
            await asyncio.wait(slow)
