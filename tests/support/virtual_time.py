"""SimCord with a clock that real time cannot move, so that a test ends the same way on a busy machine."""

import asyncio
import math

import simcord

from tests.support import load

SHORT_TIMER = 9  # seconds; an action runs the timers that are due sooner, and the rest wait for `advance_time`
HUNG = 120  # real seconds, after which a bot that is still busy fails the test


class Env(simcord.Env):
    """SimCord also fires each timer once its delay has really passed, which moves the clock. This never does."""

    def __init__(self, bot):
        super().__init__(bot, shard_count=1, settle_timeout=load.stretch(HUNG))

    def _schedule_timer(self, record, *details):
        super()._schedule_timer(record, *details)
        if not record.real_handle:
            return
        record.real_handle.cancel()
        if record.when - self._virtual_time < SHORT_TIMER:
            # This never fires. SimCord cancels it if the timer turns out to be one that only `advance_time` may run.
            record.real_handle = asyncio.TimerHandle(math.inf, lambda: None, (), self._loop)

    def _next_short_timer(self):
        timers = [each for each in self._work.callbacks if each.real_handle and not each.real_handle.cancelled()]
        return min((each.when for each in timers if not each.handle.cancelled()), default=math.inf)

    async def _settle_internal(self, *, timeout=None, idle=None, **options):  # noqa: ASYNC109
        """Wait until the bot is idle, and then skip ahead through its short timers."""
        horizon = self._virtual_time + (timeout or SHORT_TIMER)
        await super()._settle_internal(idle=0.01, **options)
        while not self._advancing and (due := self._next_short_timer()) <= horizon:
            await self._advance_to(due, self._loop.time() + load.stretch(HUNG))
