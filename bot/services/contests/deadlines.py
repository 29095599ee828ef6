"""Closing each contest when its time is up. Unlike a turn, it gets no time back after an outage."""

import asyncio
from dataclasses import dataclass
from functools import partial

import discord

from bot.alarms import AlarmClock, Alarms
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest.contest import Contest, correct_future_deadline
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.store import contests
from bot.store.database import Database

# All of a time zone's dailies close in one second, and clicks must get to the database between them.
MAX_CONCURRENT_CLOSES = 10


@dataclass
class ContestDeadlines:
    client: discord.AutoShardedClient
    database: Database
    contests: ContestService
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        self._contest_changed = self.announcements.contest_changed
        self._alarms = Alarms(self.alarm_clock, self._close)
        self._semaphore = asyncio.Semaphore(MAX_CONCURRENT_CLOSES)
        self.announcements.contest_changed.listen(self._on_contest_changed)
        self.announcements.contest_in_doubt.listen(Alarms(self.alarm_clock, self.contests.reload).set_to_retry)
        self.announcements.outage_over.listen(Alarms(self.alarm_clock, self._catch_up).set_now)

    async def _catch_up(self, shard: int) -> None:
        """Announce each of a shard's unfinished contests, so that its alarm is set after a start or an outage."""
        for contest_id, guild in await contests.unfinished(self.database):
            if shard_of(self.client, guild) == shard:
                self._contest_changed.announce(
                    await self.contests.change(contest_id, partial(correct_future_deadline, now=now()))
                )

    def _on_contest_changed(self, contest: Contest) -> None:
        """Set the contest's alarm for its end if it is open, or for now if it is closing.

        Otherwise cancel the alarm.
        """
        if contest.status == "open":
            self._alarms.set(contest.id, contest.ends)
        elif contest.status == "closing":  # in case whatever began that fails
            self._alarms.set_now(contest.id)
        else:
            self._alarms.cancel(contest.id)

    async def _close(self, contest_id: int) -> None:
        async with self._semaphore:
            await self.contests.close(contest_id)
