"""Firing stored deadlines. A clock runs only while its player can play, so any outage is given back."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.chat.background import Background
from bot.chat.shards import serves, shard_of
from bot.chat.time import now
from bot.chat.timers import Timers
from bot.game.refusals import Refusal
from bot.services.tables.messages import Messages
from bot.services.tables.sessions import Sessions
from bot.services.uptime import BEAT, Uptime
from bot.store import games
from bot.store.database import Database, StoreError
from bot.table import clock
from bot.table.table import Change, Table

log = logging.getLogger(__name__)
RETRY = 10  # seconds before another try, while the gateway or the database is down
DISCORD_RETRY = 60  # the same, while Discord takes no messages
LATE = 10  # a timer that fires later than this was held up, and so were the players
BATCH = 50  # games caught up together, so that they share a commit
REDRAWS = 10  # at once, after an outage


class Deadlines(commands.Cog):
    """Only deadlines are kept in memory, and only for the shards that this process is connected to."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        sessions: Sessions,
        messages: Messages,
        uptime: Uptime,
        background: Background,
    ) -> None:
        self._client = client
        self._database = database
        self._background = background
        self._sessions = sessions
        self._messages = messages
        self._uptime = uptime
        self._timers = Timers(background, self._fire)
        self._owed: dict[int, int] = {}  # the tables that could not be played, and since when
        uptime.needed_while(self._timers)

    async def cog_unload(self) -> None:
        self._timers.cancel_all()

    @commands.Cog.listener()
    async def on_table_changed(self, before: Table | None, change: Change) -> None:
        table = change.table
        if change.events:
            self._owed.pop(table.id, None)
        # A deadline that has moved later is left to its timer, which looks again before it acts.
        sooner = before and table.deadline != before.deadline and clock.alarm(table) < clock.alarm(before)
        if table.over or table.id not in self._timers or sooner:
            self._arm(table)

    @commands.Cog.listener()
    async def on_save_failed(self, table: Table) -> None:
        if not table.over and serves(self._client, table.place.guild):
            self._owe(table.id, table.place.guild, now(), min(max(table.deadline - now(), RETRY), BEAT))

    def _arm(self, table: Table) -> None:
        self._disarm(table.id)
        if not table.over and serves(self._client, table.place.guild):
            seconds = clock.alarm(table) - now()
            if seconds > 0 or not clock.timeout_needs_a_press(table):
                self._timers.set(table.id, seconds, table.place.guild)
                self._uptime.keep()

    def _disarm(self, table_id: int) -> None:
        self._owed.pop(table_id, None)
        self._timers.cancel(table_id)

    def _owe(self, table_id: int, guild: int, since: int, wait: int) -> None:
        self._owed.setdefault(table_id, since)
        self._timers.set(table_id, wait, guild)
        self._uptime.keep()

    async def _fire(self, table_id: int, guild: int) -> None:
        if since := self._uptime.down_since(shard_of(self._client, guild)):
            self._owe(table_id, guild, since, RETRY)
            return
        owed_since = self._owed.pop(table_id, None)
        try:
            table = await self._sessions.load(table_id)
            if not owed_since and now() - table.deadline > LATE:
                owed_since = self._uptime.down_since(shard_of(self._client, guild)) or self._uptime.awake
            if owed_since:
                await self._redraw(iter(await self._give_back(table_id, owed_since)))
            elif clock.alarm(table) > now():
                self._arm(table)
            elif table.deadline > now():
                await self._remind(table)
            else:
                await self._expire(table)
        except StoreError as error:
            log.error("%s The timer of game %d will try again.", error, table_id)
            self._owe(table_id, guild, owed_since or now(), RETRY)

    async def _remind(self, table: Table) -> None:
        """It is noted before it is sent, so that no restart can send it twice."""
        try:
            table = await self._sessions.change(table.id, partial(clock.remind, now=now()))
        except Refusal:
            self._arm(await self._sessions.get(table.id))
        else:
            self._arm(table)
            await self._messages.remind(table)

    async def _expire(self, table: Table) -> None:
        # Drawing the board once more proves that the player could see it, and that they will see the timeout.
        if clock.timed(table) and not await self._messages.show(table, None, again=True):
            if clock.timed(table := await self._sessions.get(table.id)) and table.place.bot_can_post:
                self._owe(table.id, table.place.guild, table.deadline, DISCORD_RETRY)
            return
        after = await self._sessions.change(table.id, partial(clock.expire, now=now()))
        self._arm(after)
        await self._messages.show(after, None)

    @commands.Cog.listener()
    async def on_outage_over(self, shard: int, since: int) -> None:
        self._background.start(self._catch_up(shard, since))

    async def _catch_up(self, shard: int, since: int) -> None:
        """Give a shard's games their time back, and then redraw those whose messages now mislead."""
        behind: list[int] = []
        try:
            listed = await games.unfinished(self._database)
            ours = [game.id for game in listed if shard_of(self._client, game.guild) == shard]
            for table_id in ours:
                self._disarm(table_id)
            for start in range(0, len(ours), BATCH):
                batch = (self._give_back(table_id, since) for table_id in ours[start : start + BATCH])
                behind += [table_id for ids in await asyncio.gather(*batch) for table_id in ids]
            await self._uptime.caught_up(shard)
        except StoreError as error:
            log.error("%s The timers of shard %d will try again.", error, shard)
            self._background.later(RETRY, partial(self._catch_up, shard, since))
        waiting = iter(behind)
        await asyncio.gather(*(self._redraw(waiting) for _ in range(REDRAWS)))

    async def _give_back(self, table_id: int, since: int) -> list[int]:
        """List the table if its message now misleads, or a computer must play on."""
        with suppress(Refusal):
            old = await self._sessions.get(table_id)
            ran_out = old.deadline <= now() + RETRY and (clock.timed(old) or not old.game)
            self._arm(await self._sessions.change(table_id, partial(clock.credit_outage, down_since=since, now=now())))
            if ran_out or old.display.page != old.page or old.computer_to_move:
                return [table_id]
        return []

    async def _redraw(self, table_ids: Iterator[int]) -> None:
        for table_id in table_ids:
            with suppress(Refusal, StoreError):
                await self._messages.show(await self._sessions.get(table_id), None)
