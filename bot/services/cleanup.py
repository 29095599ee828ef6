"""Noticing that a channel or a server has gone, and deleting what is no longer needed."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.contests.outcomes import ContestOutcomes
from bot.services.servers import Servers
from bot.services.tables.outcomes import TableOutcomes
from bot.store import contests, games, retention, servers
from bot.store.database import Database

PURGE_INTERVAL_SECONDS = 12 * 3600


class Cleanup(commands.Cog):
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        tables: TableOutcomes,
        contests: ContestOutcomes,
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._client = client
        self._database = database
        self._tables = tables
        self._contests = contests
        self._servers = servers
        self._ready: set[int] = set()  # the shards whose servers have all arrived
        self._alarms = Alarms(alarm_clock, self._purge)
        announcements.woke_up.listen(self._on_woke_up)

    def _on_woke_up(self, since: int) -> None:
        if self._alarms:
            self._alarms.set_now(0)

    async def _purge(self, key: int) -> None:
        """Record the servers that removed or re-added the bot unnoticed, and delete the data of those long gone."""
        self._alarms.set(key, now() + PURGE_INTERVAL_SECONDS)
        changes = []
        for guild, removed in (await retention.removal_times(self._database)).items():
            present = self._client.get_guild(guild) is not None
            marked_removed = removed is not None
            if shard_of(self._client, guild) in self._ready and present == marked_removed:
                changes.append(servers.register(guild) if present else retention.mark_removed(guild, now()))
        await self._database.write(*changes)
        for guild in await retention.purge(self._database, now()):
            self._servers.forget(guild)

    async def _close(self, channel: int) -> None:
        """Abandon the game, the open contests and the breaks in a channel that can no longer be played in."""
        with suppress(Refusal):
            if table := await games.live(self._database, channel):
                await self._tables.abandon(table.id)
        for contest in await contests.open_in(self._database, channel):
            await self._contests.abandon(contest.id)
        for table in await games.breaks_in(self._database, channel):
            with suppress(Refusal):
                await self._tables.abandon(table.id)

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
        """Record when the bot left the server, and abandon its unfinished games, skipping any that refuse."""
        await self._database.write(retention.mark_removed(guild.id, now()))
        for game in await games.unfinished(self._database):
            if game.guild == guild.id:
                with suppress(Refusal):
                    await self._tables.abandon(game.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._database.write(servers.register(guild.id))

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._ready.discard(shard)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready.add(shard)
        self._alarms.set_now(0)
