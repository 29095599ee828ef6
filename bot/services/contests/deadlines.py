"""Closing each contest when its time is up, or when the last entrant that it waits for has finished."""

import logging
from functools import partial

import discord
from discord.ext import commands

from bot.chat.background import Background
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.chat.timers import Timers
from bot.contest.contest import Contest
from bot.contest.kinds import traits
from bot.services.contests.service import ContestService
from bot.store import contests
from bot.store.database import Database, StoreError
from bot.table.table import ContestRef, Record, Table

log = logging.getLogger(__name__)
RETRY = 30


class ContestDeadlines(commands.Cog):
    def __init__(
        self, client: discord.AutoShardedClient, database: Database, contests: ContestService, background: Background
    ) -> None:
        self._client = client
        self._database = database
        self._contests = contests
        self._background = background
        self._timers = Timers(background, self._close)

    async def cog_unload(self) -> None:
        self._timers.cancel_all()

    @commands.Cog.listener()
    async def on_outage_over(self, shard: int, since: int) -> None:
        """Pick up where the last process left off. A timer also stands still while this one is suspended."""
        try:
            for contest_id, guild in await contests.unfinished(self._database):
                if shard_of(self._client, guild) == shard:
                    self._client.dispatch("contest_changed", await self._contests.get(contest_id))
        except StoreError as error:
            log.error("%s The contests of shard %d will be read again.", error, shard)
            self._background.later(RETRY, partial(self.on_outage_over, shard, since))

    @commands.Cog.listener()
    async def on_contest_changed(self, contest: Contest) -> None:
        if contest.status == "open":
            self._timers.set(contest.id, contest.ends - now())
        elif contest.status == "closing":
            self._timers.set(contest.id, 0)
        else:
            self._timers.cancel(contest.id)

    @commands.Cog.listener()
    async def on_entry_changed(self, table: Table, contest_ref: ContestRef, record: Record | None) -> None:
        if table.over and traits(contest_ref.kind).has_card:
            contest = await self._contests.get(contest_ref.id)
            if contest.status == "open" and not contest.taking_entries(now()):
                self._background.start(self._contests.close_if_idle(contest.id))

    async def _close(self, contest_id: int) -> None:
        try:
            await self._contests.close(contest_id)
        except StoreError as error:
            log.error("%s Contest %d will be closed later.", error, contest_id)
            self._timers.set(contest_id, RETRY)
