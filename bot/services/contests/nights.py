"""Opening each server's weekly night, once."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.alarms import AlarmClock, Alarms
from bot.chat import access
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest.contest import HOUR, Contest, new_race
from bot.contest.night import MAX_DELAY_SECONDS, Night, is_too_far_off, next_after
from bot.contest.refusals import NightAlreadyOpen
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.locks import Locks
from bot.services.servers import Servers, public_language
from bot.store import contests, nights, servers
from bot.store.database import Conflict, Database, Statement
from bot.table.calendar import Calendar
from bot.table.table import Venue

# Of the nights that are due together, so that the first cards go up while the rest are opened.
MAX_CONCURRENT_OPENS = 20


class NightService(commands.Cog):
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        contests: ContestService,
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._client = client
        self._database = database
        self._servers = servers
        self._contests = contests
        self._night_changed = announcements.night_changed
        self._locks = Locks()
        self._semaphore = asyncio.Semaphore(MAX_CONCURRENT_OPENS)
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._loads = Alarms(alarm_clock, self._load)
        self._ready_shards: set[int] = set()
        announcements.woke_up.listen(self._on_woke_up)

    async def of(self, guild: int) -> Night | None:
        """Return a server's weekly night schedule, or None if it has none."""
        return await nights.load(self._database, guild)

    async def last_of(self, guild: int) -> Night | None:
        """Return a server's weekly night as it was last set, even if it is off now."""
        return await nights.load_last(self._database, guild)

    async def plan(self, night: Night, when: Callable[[Night, Calendar, int], int] = next_after) -> None:
        """Store a weekly night and set its alarm, for the time that `when` finds in the server's zone."""
        calendar = (await self._servers.get(night.guild_id)).calendar
        night = replace(night, due=when(night, calendar, now()))
        self._alarms.set_to_retry(night.guild_id)  # which reads it again, if the write gets no answer
        await self._database.write(servers.register(night.guild_id), nights.save(night))
        self._alarms.set(night.guild_id, night.due)
        self._night_changed.announce(night.guild_id)

    async def turn_off(self, guild: int) -> None:
        self._alarms.set_to_retry(guild)  # which reads it again, if the write gets no answer
        await self._database.write(nights.turn_off(guild))
        self._alarms.cancel(guild)
        self._night_changed.announce(guild)

    async def open_now(self, guild: int) -> Contest | None:
        """Return the night that is currently open in this server, or None."""
        for contest in await contests.unclosed_at(self._database, guild):
            if contest.traits.crowns and (await self._contests.current(contest.id)).status == "open":
                return contest
        return None

    async def can_open(self, night: Night) -> bool:
        return not await access.posting_obstacle(self._client, night.guild_id, night.channel_id)

    async def open(self, night: Night, host: int = 0, *also: Statement) -> None:
        """Open a night's contest, in one transaction with the statements `also`.

        Raise NightAlreadyOpen if the server has one open.
        """
        guild = night.guild_id
        server = await self._servers.get_or_default(guild)
        venue = Venue(guild, night.channel_id, language=public_language(self._client, guild, server))
        async with self._locks[guild]:
            if await self.open_now(guild):
                raise NightAlreadyOpen
            race = new_race(new_id(now()), venue, server, server.default, now(), HOUR)
            await self._contests.open(replace(race, kind="night", role=night.role_id), host, *also)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)  # only now is it known which channels there are
        self._loads.set_now(shard)

    def _on_woke_up(self, since: int) -> None:
        for shard in self._ready_shards:
            self._loads.set_now(shard)

    async def _load(self, shard: int) -> None:
        """Set an alarm for each stored night on this shard, and reschedule any that is due too far in the future."""
        for night in await nights.load_all(self._database):
            if shard_of(self._client, night.guild_id) != shard:
                continue
            if is_too_far_off(night, now()):
                await self.plan(night)
            else:
                self._alarms.set(night.guild_id, night.due)

    async def _on_alarm(self, guild: int) -> None:
        """Open or skip the server's night if it is due, and set the alarm for the next one.

        A Conflict with another process is ignored.
        """
        async with self._semaphore:
            if (night := await self.of(guild)) and night.due <= now():
                with suppress(Conflict):  # another process has opened it
                    await self._open_or_skip(night)
            if night := await self.of(guild):
                self._alarms.set(guild, night.due)
        self._night_changed.announce(guild)

    async def _open_or_skip(self, night: Night) -> None:
        """Open a night that is due, and schedule next week's.

        The night is recorded as skipped if it is too late, its channel cannot be used, or another is open.
        """
        calendar = (await self._servers.get_or_default(night.guild_id)).calendar
        due = next_after(night, calendar, now())
        if now() - night.due < MAX_DELAY_SECONDS and await self.can_open(night):
            with suppress(NightAlreadyOpen):  # one that was run by hand stands in for it
                await self.open(night, 0, nights.advance(night, due, skipped=0))
                return
        await self._database.write(nights.advance(night, due, skipped=night.due))
