"""Tracking when players could not reach the bot, because it was stopped, suspended or cut off from the gateway."""

import json
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest import streaks
from bot.services.announcements import Announcements
from bot.store import meta
from bot.store.database import Database, StoreError
from bot.table.calendar import Calendar
from bot.table.clock import IGNORED_DELAY_SECONDS

HEARTBEAT_SECONDS = 300  # the time of a crash is known to within this
IDLE_HEARTBEAT_SECONDS = 3600  # while no timer is running, and only streaks depend on the heartbeat
LONG_AGO = 1  # stands for the start of an outage when that is unknown
MIN_DAY_SECONDS = 23 * 3600
MAX_OUTAGES = 50  # remembered for each shard; only those that could hold a whole day count


class Uptime(commands.Cog):
    """Tracks each shard's outages, and announces `outage_over`. A shard counts as down until `caught_up` is called."""

    def __init__(
        self, client: discord.AutoShardedClient, database: Database, clock: AlarmClock, announcements: Announcements
    ) -> None:
        self._client = client
        self._database = database
        self._outage_over = announcements.outage_over
        self._connected: set[int] = set()
        self._down_since: dict[int, int] = {}  # by shard
        self._outages: dict[int, list[tuple[int, int]]] = {}  # by shard, as (began, ended)
        self._heartbeat = Alarms(clock, self._on_heartbeat)
        self._needed: Callable[[], bool] = lambda: False
        announcements.woke_up.listen(self._on_woke_up)

    def start_heartbeat(self, needed: Callable[[], bool]) -> None:
        """Record that the bot is up every HEARTBEAT_SECONDS, instead of hourly, for as long as `needed()` is true."""
        self._needed = needed
        soon = now() + HEARTBEAT_SECONDS
        self._heartbeat.set(0, min(soon, self._heartbeat.due(0) or soon))

    def days_down(self, guild: int, calendar: Calendar) -> set[int]:
        """Return the numbers of a server's days on which its shard was down all day."""
        return streaks.days_down(calendar, self._outages.get(shard_of(self._client, guild), ()))

    def down_since(self, shard: int) -> int | None:
        """Return the Unix time at which the shard's present outage began, or None if it is up."""
        return self._down_since.get(shard)

    async def caught_up(self, shard: int) -> None:
        """Mark a connected shard as up, now that its games have been credited for the outage."""
        if shard in self._connected:
            self._down_since.pop(shard, None)
        await self._record_heartbeat()

    async def cog_unload(self) -> None:
        await self._record_heartbeat()

    async def _on_heartbeat(self, _key: int) -> None:
        self._set_heartbeat()
        await self._record_heartbeat()

    def _set_heartbeat(self) -> None:
        self._heartbeat.set(0, now() + (HEARTBEAT_SECONDS if self._needed() else IDLE_HEARTBEAT_SECONDS))

    async def _record_heartbeat(self) -> None:
        """Store the time for each shard that is up, from which the next start learns how long it was down."""
        up = self._connected - self._down_since.keys()
        beats = [meta.upsert(self._meta_key(shard), str(now())) for shard in up]
        outages = [
            meta.upsert(f"outages of {self._meta_key(shard)}", json.dumps(each))
            for shard, each in self._outages.items()
        ]
        with suppress(StoreError):
            await self._database.write(*beats, *outages)

    def _end_outage(self, shard: int) -> None:
        """Announce that a shard's outage is over.

        Remember the outage if it could hold a whole day, and forget any that only a wrong clock made.
        """
        since = self._down_since.get(shard, now())
        known = [outage for outage in self._outages.get(shard, ()) if outage[1] <= now() and outage[0] != since]
        if since != LONG_AGO and now() - since >= MIN_DAY_SECONDS:
            known.append((since, now()))
        if known or shard in self._outages:
            self._outages[shard] = known[-MAX_OUTAGES:]
        self._outage_over.announce(shard)

    def _meta_key(self, shard: int) -> str:
        return f"shard {shard} of {self._client.shard_count}"

    def _on_woke_up(self, since: int) -> None:
        self._set_heartbeat()
        for shard in self._connected:
            self._down_since.setdefault(shard, since)
            self._end_outage(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._down_since.setdefault(shard, now())

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        """End a shard's outage when it connects or resumes.

        A very short one is ignored. On its first connection, the outage began at the last heartbeat in the database.
        """
        first = shard not in self._connected and shard not in self._down_since
        self._connected.add(shard)
        if first:
            self._down_since[shard] = LONG_AGO  # unless the database says when
            with suppress(StoreError):
                self._down_since[shard] = int(await meta.read(self._database, self._meta_key(shard)) or LONG_AGO)
                if stored := await meta.read(self._database, f"outages of {self._meta_key(shard)}"):
                    self._outages[shard] = [(began, ended) for began, ended in json.loads(stored)]
            self._set_heartbeat()
        if first or now() - self._down_since.get(shard, now()) > IGNORED_DELAY_SECONDS:
            self._end_outage(shard)
        else:
            self._down_since.pop(shard, None)
