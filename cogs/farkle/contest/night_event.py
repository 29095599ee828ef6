"""Farkle night as a Discord event, through which members can ask to be reminded."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.alarms import AlarmClock, Alarms
from bot.chat import access, scheduled_events
from bot.chat.failures import FAILURES, backoff_seconds, describe_failure, is_transient
from bot.chat.pacer import Pacer, Priority
from bot.chat.scheduled_events import Listing, NoRoom, OwnEvents
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest import night_event
from bot.contest.contest import RACE_TURNS, Contest
from bot.services.announcements import Announcements
from bot.services.contests.nights import NightService
from bot.services.locks import Locks
from bot.services.servers import Servers, public_language
from bot.store import nights
from bot.store.database import Database
from bot.store.servers import DamagedSettings
from bot.table.clock import DAY
from bot.table.server import NightEvent, Server
from bot.words.catalogues import Languages
from bot.words.language import Language
from bot.words.markup import channel_link, message_link

log = logging.getLogger(__name__)
# A time zone's events end in one second, and clicks must get to the database in between.
MAX_CONCURRENT_UPDATES = 10


def listing(guild: int, event: NightEvent, say: Language) -> Listing:
    """Return what a night's event shows. Its location is a link to the night's channel."""
    description = say(
        "Press **{Play}** in {channel} within the hour. Everyone gets {turns} turns, and the highest total wins.",
        channel=channel_link(event.channel),
        turns=RACE_TURNS,
    )
    location = message_link(guild, event.channel, 0)
    return Listing(say("🌙 Farkle night"), description, location, event.starts, night_event.ends(event))


class NightEvents(commands.Cog):
    """Keeps one event in each server that has a weekly night.

    An update compares the night with what is stored of its event, so asking again is always right, and Discord is
    called only where they differ.
    """

    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        nights: NightService,
        pacer: Pacer,
        languages: Languages,
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._client = client
        self._database = database
        self._servers = servers
        self._nights = nights
        self._pacer = pacer
        self._languages = languages
        self._watched: set[int] = set()  # the servers that have had a night or an event since the start
        self._failures: Counter[int] = Counter()  # in a row, by server
        self._locks = Locks()
        self._semaphore = asyncio.Semaphore(MAX_CONCURRENT_UPDATES)
        self._loads = Alarms(alarm_clock, self._load)
        self._requests = Alarms(alarm_clock, self._on_alarm)
        self._later = Alarms(alarm_clock, self._on_alarm)  # apart, so that setting one cannot put off a request
        announcements.night_changed.listen(self._watch)
        announcements.settings_changed.listen(self._request_update)
        announcements.contest_changed.listen(self._on_contest_changed)

    def _watch(self, guild: int) -> None:
        self._watched.add(guild)
        self._request_update(guild)

    def _request_update(self, guild: int) -> None:
        if guild in self._watched:
            self._requests.set_now(guild)

    def _on_contest_changed(self, contest: Contest) -> None:
        if contest.traits.crowns and contest.status == "closed":
            self._request_update(contest.venue.guild)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._loads.set_now(shard)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_update")
    async def on_server_changed(self, guild: discord.Guild, *_: object) -> None:
        self._request_update(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    async def on_access_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        self._request_update(changed.guild.id)

    @commands.Cog.listener("on_raw_thread_update")
    @commands.Cog.listener("on_raw_thread_delete")
    async def on_thread_changed(self, change: discord.RawThreadUpdateEvent | discord.RawThreadDeleteEvent) -> None:
        """Update a server's event if its night is held in this thread. Other threads change too often to matter."""
        if change.guild_id in self._watched:
            night = await self._nights.of(change.guild_id)
            if night and night.channel_id == change.thread_id:
                self._request_update(change.guild_id)

    async def _load(self, shard: int) -> None:
        """Watch each of a shard's servers that has a night, or an event that may be left from one."""
        for guild in await nights.servers_with_night_or_event(self._database):
            if shard_of(self._client, guild) == shard:
                self._watch(guild)

    async def _on_alarm(self, guild_id: int) -> None:
        """Update a server's event if the bot may, and set an alarm to retry if Discord fails or refuses."""
        async with self._locks[guild_id], self._semaphore:
            guild = self._client.get_guild(guild_id)
            if not guild or guild.unavailable or not scheduled_events.may_create(guild):
                return
            try:
                with suppress(DamagedSettings):  # mending them asks for an update
                    await self._update(guild)
            except (*FAILURES, NoRoom) as error:
                self._failures[guild_id] += 1
                wait = backoff_seconds(self._failures[guild_id]) if is_transient(error) else DAY
                self._later.set(guild_id, now() + wait)
                log.warning("The night's event in server %d is not up to date: %s", guild_id, describe_failure(error))
            else:
                del self._failures[guild_id]

    async def _update(self, guild: discord.Guild) -> None:
        """Bring a server's event into line with its night, and set an alarm for the event's end."""
        server = await self._servers.get(guild.id)
        event = night_event.current(server, now())
        wanted = await self._wanted(guild, server)
        night_is_open = bool(await self._nights.open_now(guild.id))
        if night_event.needs_change(event, wanted, now(), night_is_open=night_is_open):
            async with self._pacer.turn(Priority.EVENT):
                own = await OwnEvents.fetch(guild)
                if event and event.confirmed and own.is_empty:
                    await self._respect_deletion(guild.id, event)
                    return
                await self._change(guild.id, own, event, wanted)
            event = wanted
        await self._store(guild.id, event)
        if event:
            self._later.set(guild.id, night_event.ends(event))

    async def _wanted(self, guild: discord.Guild, server: Server) -> NightEvent | None:
        """Return the event that a server's next night should have, or None if it should have none."""
        night = await self._nights.of(guild.id)
        if not night or night.due < server.no_event_until:
            return None
        if not (await access.is_public(guild, night.channel_id) and await self._nights.can_open(night)):
            return None
        language = public_language(self._client, guild.id, server)
        return NightEvent(night.due, night.channel_id, language, confirmed=True)

    async def _respect_deletion(self, guild: int, deleted: NightEvent) -> None:
        """Forget an event that a moderator has deleted, and make no other for a night in the same week."""

        def forget(server: Server) -> Server:
            return replace(server, night_event=None, no_event_until=night_event.end_of_week(deleted, server.calendar))

        await self._servers.change(guild, forget)
        self._request_update(guild)  # the next night may be in a later week

    async def _change(self, guild: int, own: OwnEvents, event: NightEvent | None, wanted: NightEvent | None) -> None:
        """Have Discord show `wanted` in place of `event`."""
        # Stored first, so that the work is taken up after a crash, and our deletion is not taken for a moderator's.
        if changing := wanted or event:
            await self._store(guild, replace(changing, confirmed=False))
        if wanted:
            await own.replace_with(listing(guild, wanted, self._languages(wanted.language)))
        else:
            await own.delete()

    async def _store(self, guild: int, event: NightEvent | None) -> None:
        if (await self._servers.get(guild)).night_event != event:
            await self._servers.change(guild, lambda server: replace(server, night_event=event))
