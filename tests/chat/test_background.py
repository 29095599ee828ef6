import asyncio

from bot.chat import background
from bot.chat.background import BackgroundTasks


async def close_while_a_task_starts(work):
    """Close some background tasks, one of which starts `work` as it ends. Return that last task."""
    errors = []
    tasks = BackgroundTasks(errors.append)
    started = []

    async def first():
        await asyncio.sleep(0)
        started.append(asyncio.create_task(work))
        tasks.track(started[0])

    tasks.start(first())
    await tasks.close()
    assert not errors
    return started[0]


async def test_closing_waits_for_a_task_that_a_running_one_starts():
    last = await close_while_a_task_starts(asyncio.sleep(0.01, "sent"))
    assert last.result() == "sent"


async def test_closing_cancels_such_a_task_once_the_grace_is_over(monkeypatch):
    monkeypatch.setattr(background, "GRACE_SECONDS", 0.01)
    last = await close_while_a_task_starts(asyncio.Event().wait())
    assert last.cancelled()
