"""Opening each server's weekly night, once."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.chat import access
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest.contest import HOUR, new_race
from bot.contest.night import TOO_LATE, Night, next_after
from bot.services.alarms import AlarmClock, Alarms
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.servers import Servers
from bot.store import nights, servers
from bot.store.database import Conflict, Database, Statement
from bot.table.calendar import Calendar
from bot.table.table import Place
from bot.words import catalogues


class NightService(commands.Cog):
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        contests: ContestService,
        alarm_clock: AlarmClock,
    ) -> None:
        self._client = client
        self._database = database
        self._servers = servers
        self._contests = contests
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._loads = Alarms(alarm_clock, self._load)

    async def of(self, guild: int) -> Night | None:
        return await nights.of(self._database, guild)

    async def plan(self, night: Night, when: Callable[[Night, Calendar, int], int] = next_after) -> None:
        """Store a night, due at the time that `when` finds in the server's zone."""
        calendar = (await self._servers.get(night.guild_id)).calendar
        night = replace(night, due=when(night, calendar, now()))
        await self._database.write(servers.register(night.guild_id), nights.save(night))
        self._alarms.set(night.guild_id, night.due)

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
        self._loads.set_now(shard)  # only now is it known which channels there are

    async def _load(self, shard: int) -> None:
        for night in await nights.every(self._database):
            if shard_of(self._client, night.guild_id) == shard:
                self._alarms.set(night.guild_id, night.due)

    async def _on_alarm(self, guild: int) -> None:
        if (night := await self.of(guild)) and night.due <= now():
            with suppress(Conflict):  # another process has opened it
                await self._open_or_skip(night)
        if night := await self.of(guild):
            self._alarms.set(guild, night.due)

    async def _open_or_skip(self, night: Night) -> None:
        calendar = (await self._servers.get_or_default(night.guild_id)).calendar
        due = next_after(night, calendar, now())
        if now() - night.due < TOO_LATE and self.can_open(night):
            await self.open(night, 0, nights.move_on(night, due, skipped=0))
        else:
            await self._database.write(nights.move_on(night, due, skipped=night.due))
