"""Knowing when players could not reach the bot: it was stopped, suspended, or cut off from the gateway."""

from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.chat.time import now
from bot.services.announcements import Announcements
from bot.store import meta
from bot.store.database import Database, StoreError
from bot.table.clock import IGNORED_DELAY_SECONDS

HEARTBEAT = 300  # seconds; a crash is known to within this
LONG_AGO = 1


class Uptime(commands.Cog):
    """Announces `outage_over`. The shard still counts as down until `caught_up`."""

    def __init__(
        self, client: discord.AutoShardedClient, database: Database, clock: AlarmClock, announcements: Announcements
    ) -> None:
        self._client = client
        self._database = database
        self._outage_over = announcements.outage_over
        self._connected: set[int] = set()
        self._down_since: dict[int, int] = {}  # by shard
        self._heartbeat = Alarms(clock, self._beat)
        self._needed: Callable[[], bool] = lambda: False
        announcements.woke_up.listen(self._on_woke_up)

    def start_heartbeat(self, needed: Callable[[], bool]) -> None:
        """Keep noting that the bot is up, for as long as that is `needed`. An idle bot writes nothing."""
        self._needed = needed
        if not self._heartbeat:
            self._heartbeat.set(0, now() + HEARTBEAT)

    def down_since(self, shard: int) -> int | None:
        return self._down_since.get(shard)

    async def caught_up(self, shard: int) -> None:
        if shard in self._connected:
            self._down_since.pop(shard, None)
        await self._record_heartbeat()

    async def cog_unload(self) -> None:
        await self._record_heartbeat()

    async def _beat(self, _key: int) -> None:
        if self._needed():
            self.start_heartbeat(self._needed)
        await self._record_heartbeat()

    async def _record_heartbeat(self) -> None:
        """Note that the shards are up, which tells the next start how long they were down."""
        up = self._connected - self._down_since.keys()
        with suppress(StoreError):
            await self._database.write(*(meta.upsert(self._name(shard), str(now())) for shard in up))

    def _name(self, shard: int) -> str:
        return f"shard {shard} of {self._client.shard_count}"

    def _on_woke_up(self, since: int) -> None:
        if self._heartbeat:
            self._heartbeat.set(0, now() + HEARTBEAT)
        for shard in self._connected:
            self._down_since.setdefault(shard, since)
            self._outage_over.announce(shard)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._down_since.setdefault(shard, now())

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        first = shard not in self._connected and shard not in self._down_since
        self._connected.add(shard)
        if first:
            self._down_since[shard] = LONG_AGO  # unless the database says when
            with suppress(StoreError):
                self._down_since[shard] = int(await meta.read(self._database, self._name(shard)) or LONG_AGO)
        if first or now() - self._down_since.get(shard, now()) > IGNORED_DELAY_SECONDS:
            self._outage_over.announce(shard)
        else:
            self._down_since.pop(shard, None)
