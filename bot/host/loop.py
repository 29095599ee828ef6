"""Running the event loop, to the end or until told to stop."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.host import signals

T = TypeVar("T")
POLL_SECONDS = 0.1


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine on a new selector event loop, and return its result."""
    # This is the default everywhere but on Windows, whose own default psycopg refuses.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine until it ends, or SIGINT or SIGTERM cancels it. It is cancelled once, so it can clean up."""
    stop_requested = signals.exit_gracefully_on_signal()

    async def main() -> None:
        task = asyncio.create_task(work)
        while not task.done():
            await asyncio.wait([task], timeout=POLL_SECONDS)  # on Windows a signal does not wake this loop
            if stop_requested.is_set():
                task.cancel()
                await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    run(main())


async def run_until_first_completes(*works: Coroutine[Any, Any, None]) -> None:
    """Run the coroutines until one ends, cancel the rest, and raise the first one's exception, if any.

    Cancelling is repeated until they stop, since discord.py swallows a cancellation while it connects.
    """
    tasks = [asyncio.create_task(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=POLL_SECONDS)
    for task in ended:
        task.result()
