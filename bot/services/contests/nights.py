"""Opening each server's weekly night, once."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.chat import access
from bot.chat.background import Background
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.chat.timers import Timers
from bot.contest.contest import HOUR, new_race
from bot.contest.night import TOO_LATE, Night, next_after
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.servers import Servers
from bot.store import nights, servers
from bot.store.database import Conflict, Database, Statement, StoreError
from bot.table.calendar import Calendar
from bot.table.table import Place
from bot.words import catalogues

log = logging.getLogger(__name__)
RETRY = 60


class NightService(commands.Cog):
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        contests: ContestService,
        background: Background,
    ) -> None:
        self._client = client
        self._database = database
        self._background = background
        self._servers = servers
        self._contests = contests
        self._timers = Timers(background, self._look)

    async def cog_unload(self) -> None:
        self._timers.cancel_all()

    async def of(self, guild: int) -> Night | None:
        return await nights.of(self._database, guild)

    async def plan(self, night: Night, when: Callable[[Night, Calendar, int], int] = next_after) -> None:
        """Store a night, due at the time that `when` finds in the server's zone."""
        calendar = (await self._servers.get(night.guild_id)).calendar
        night = replace(night, due=when(night, calendar, now()))
        await self._database.write(servers.register(night.guild_id), nights.save(night))
        self._arm(night.guild_id, night.due)

    async def cancel(self, guild: int) -> None:
        await self._database.write(nights.delete(guild))

    async def is_open(self, guild: int) -> bool:
        return await nights.is_open(self._database, guild)

    def can_open(self, night: Night) -> bool:
        guild = self._client.get_guild(night.guild_id)
        gone = guild and guild.channels and not guild.get_channel_or_thread(night.channel_id)
        return not gone and access.can_post(self._client, night.guild_id, night.channel_id)

    async def open(self, night: Night, host: int = 0, *also: Statement) -> None:
        server = await self._servers.get_or_default(night.guild_id)
        guild = self._client.get_guild(night.guild_id)
        language = server.language or catalogues.nearest(guild.preferred_locale.value if guild else "")
        place = Place(night.guild_id, night.channel_id, language=language)
        race = new_race(new_id(now()), place, server, server.default, now(), HOUR)
        await self._contests.open(replace(race, kind="night", role=night.role_id), host, *also)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        try:
            for night in await nights.every(self._database):
                if shard_of(self._client, night.guild_id) == shard:
                    self._arm(night.guild_id, night.due)
        except StoreError as error:
            log.error("%s The nights of shard %d will be read again.", error, shard)
            self._background.later(RETRY, partial(self.on_shard_ready, shard))

    def _arm(self, guild: int, due: int) -> None:
        # It looks again daily, since a timer stands still while the process is suspended.
        self._timers.set(guild, min(due - now(), 24 * HOUR))

    async def _look(self, guild: int) -> None:
        try:
            if (night := await self.of(guild)) and night.due <= now():
                with suppress(Conflict):  # another process has
                    await self._fire(night)
            if night := await self.of(guild):
                self._arm(guild, night.due)
        except StoreError as error:
            log.error("%s The night of server %d will try again.", error, guild)
            self._arm(guild, now() + RETRY)

    async def _fire(self, night: Night) -> None:
        calendar = (await self._servers.get_or_default(night.guild_id)).calendar
        due = next_after(night, calendar, now())
        if now() - night.due < TOO_LATE and self.can_open(night):
            await self.open(night, 0, nights.move_on(night, due, skipped=0))
        else:
            await self._database.write(nights.move_on(night, due, skipped=night.due))
