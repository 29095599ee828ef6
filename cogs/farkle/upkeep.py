"""Noticing that a channel or a server has gone, and deleting what is no longer needed."""

import asyncio
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client.time import now
from bot.game.refusal import Refusal
from bot.store import games, servers
from cogs.farkle.stage import Stage
from cogs.farkle.timers import Timers

EVERY = 12 * 3600


class Upkeep(commands.Cog):
    def __init__(self, stage: Stage, timers: Timers) -> None:
        self._stage, self._bot, self._timers = stage, stage.bot, timers
        self._ready: set[int] = set()

    async def cog_load(self) -> None:
        self._next = asyncio.get_running_loop().call_later(EVERY, lambda: self._bot.chores.start(self._tidy()))

    async def cog_unload(self) -> None:
        self._next.cancel()

    async def _tidy(self) -> None:
        await self.cog_load()
        await self._timers.sign_in()
        for shard in self._ready.copy():  # before anything is purged, in case an outage spoiled the last roll call
            await self._call_roll(shard)

    async def _close(self, channel: int) -> None:
        with suppress(Refusal):  # it had no game
            await self._stage.abandon(channel, None)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):  # its buttons are dead, and timeouts would hand out losses
            await self._close(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._bot.database.write(servers.mark_removed(guild.id, now()))
        for _, guild_id, channel in await games.unfinished(self._bot.database):
            if guild_id == guild.id:
                await self._close(channel)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._bot.database.write(servers.register(guild.id))

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._ready.discard(shard)  # a new session's servers are still arriving

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready.add(shard)
        self._bot.chores.start(self._call_roll(shard))

    async def _call_roll(self, shard: int) -> None:
        """Catch up with the servers that removed the bot, or took it back, while it was away."""
        database, changes = self._bot.database, []
        for guild, removed in (await servers.removals(database)).items():
            present = self._bot.get_guild(guild) is not None
            if self._bot.shard_of(guild) == shard and present == (removed is not None):
                changes.append(servers.register(guild) if present else servers.mark_removed(guild, now()))
        await database.write(*changes)
        await servers.purge(database, now())
