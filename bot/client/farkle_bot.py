"""The bot: its connection, its database, and what the cogs share."""

import asyncio
import importlib

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import publish
from bot.client.chores import Chores
from bot.client.metrics import Metrics
from bot.client.time import now
from bot.game import dice
from bot.render.text import KEYCAPS
from bot.sessions import Sessions
from bot.settings import Settings
from bot.solutions import Solutions
from bot.store import opening
from bot.store.database import Database


class FarkleBot(commands.AutoShardedBot):
    database: Database
    sessions: Sessions

    def __init__(self, settings: Settings, throw: dice.Thrower) -> None:
        self.settings, self.faces, self._throw = settings, KEYCAPS, throw
        self.chores, self.metrics, self.solutions = Chores(), Metrics(), Solutions()
        self._shutdown: asyncio.Task[None] | None = None
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),  # type: ignore[arg-type]
            http_trace=self.metrics.trace() if settings.metrics_port else None,  # type: ignore[arg-type]
        )

    async def open_database(self) -> None:
        if not hasattr(self, "database"):
            self.database = await opening.connect(self.settings.database)
            self.sessions = Sessions(self.database, now, self._throw)
            await opening.migrate(self.database)

    async def setup_hook(self) -> None:
        await self.open_database()
        # Not load_extension, which would run the package afresh for each bot in the process.
        await importlib.import_module("cogs").setup(self)
        async with self.database.alone():
            await publish.commands(self, self.database, self.settings.guild_id)
            self.faces = await publish.dice(self)

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.shard_count or 1)

    def serves(self, guild: int) -> bool:
        return not self.settings.shard_ids or self.shard_of(guild) in self.settings.shard_ids

    async def close(self) -> None:
        self._shutdown = self._shutdown or asyncio.create_task(self._close())
        await asyncio.shield(self._shutdown)

    async def _close(self) -> None:
        try:
            for name in list(self.cogs):
                await self.remove_cog(name)
            await self.chores.close()
            await super().close()
        finally:
            self.solutions.close()
            if hasattr(self, "database"):
                await self.database.close()


def create_bot(settings: Settings, *, throw: dice.Thrower = dice.throw) -> FarkleBot:
    """Make an unstarted bot. `throw(key, number, count)` gives the faces of each throw."""
    return FarkleBot(settings, throw)
