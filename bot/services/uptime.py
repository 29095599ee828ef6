"""Knowing when players could not reach the bot: it was stopped, suspended, or cut off from the gateway."""

from collections.abc import Sized
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.chat.time import now
from bot.store import meta
from bot.store.database import Database, StoreError
from bot.table.clock import IGNORED_DELAY_SECONDS

BEAT = 300  # seconds; a crash is known to within this


class Uptime(commands.Cog):
    """Announces `outage_over`, with the shard and when the outage began. It counts as down until `caught_up`."""

    def __init__(self, client: discord.AutoShardedClient, database: Database) -> None:
        self._client = client
        self._database = database
        self._connected: set[int] = set()
        self._down: dict[int, int] = {}  # shard: since when
        self.awake = now()  # when the process was last known to be running
        self._clocks: Sized = ()

    def needed_while(self, clocks: Sized) -> None:
        """Say what holds the running clocks. With none, an idle bot writes nothing."""
        self._clocks = clocks

    def keep(self) -> None:
        if not self._heartbeat.is_running():
            self.awake = now()
            self._heartbeat.start()

    def down_since(self, shard: int) -> int | None:
        return self._down.get(shard)

    async def caught_up(self, shard: int) -> None:
        if shard in self._connected:
            self._down.pop(shard, None)
        await self._sign()

    async def cog_unload(self) -> None:
        self._heartbeat.cancel()
        await self._sign()

    @tasks.loop(seconds=BEAT)
    async def _heartbeat(self) -> None:
        since = self.awake
        self.awake = now()
        if self.awake - since > 2 * BEAT:  # the process was suspended
            for shard in self._connected:
                self._client.dispatch("outage_over", shard, self._down.setdefault(shard, since))
        await self._sign()
        if not self._clocks:
            self._heartbeat.stop()

    async def _sign(self) -> None:
        """Note that the shards are up, which tells the next start how long they were down."""
        with suppress(StoreError):
            for shard in self._connected - self._down.keys():
                await meta.write(self._database, self._name(shard), str(now()))

    def _name(self, shard: int) -> str:
        return f"shard {shard} of {self._client.shard_count}"

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if shard in self._connected:
            self._connected.remove(shard)
            self._down.setdefault(shard, now())

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        first = shard not in self._connected and shard not in self._down
        self._connected.add(shard)
        if first:
            self._down[shard] = 1  # long ago, unless the database says when
            with suppress(StoreError):
                self._down[shard] = int(await meta.read(self._database, self._name(shard)) or 1)
        since = self._down.get(shard, now())
        if first or now() - since > IGNORED_DELAY_SECONDS:
            self._client.dispatch("outage_over", shard, since)
        else:
            self._down.pop(shard, None)
