"""The bot: it builds the parts, hands each what it needs, and loads the cogs."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.alarms import AlarmClock
from bot.chat import call_log, time, voice, withdrawal
from bot.chat import commands as command_list
from bot.chat import emojis as application_emojis
from bot.chat.background import BackgroundTasks
from bot.chat.cache import install_guild_trimming
from bot.chat.heartbeat import time_heartbeats_before_sending
from bot.chat.metrics import Metrics
from bot.chat.pacer import Pacer
from bot.chat.shortcuts import skip_clicked_messages, use_middlewares
from bot.chat.translator import Translator
from bot.game import dice
from bot.game.scoring import FACES
from bot.pictures import letters
from bot.pictures.dice import die
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.publishing import Publisher
from bot.settings import Settings
from bot.store import opening
from bot.store.database import Database
from bot.words import catalogues
from bot.words.catalogues import Languages
from bot.words.dice import GLYPHS, KEYCAPS
from cogs import subjects
from cogs.admin.cog import Admin
from cogs.farkle.cog import Farkle
from cogs.farkle.play import faarkle
from cogs.guidance import errors
from cogs.parts import Parts

DICE = {f"die_{face}": partial(die, face) for face in FACES}
DIM_DICE = {f"die_{face}_dim": partial(die, face, dim=True) for face in FACES}
EMOJIS = DICE | DIM_DICE | letters.PICTURES
STAND_INS = KEYCAPS | GLYPHS | faarkle.STAND_INS


class FarkleBot(commands.AutoShardedBot):
    database: Database
    parts: Parts

    def __init__(self, settings: Settings, throw: dice.Thrower, languages: Languages = catalogues.language) -> None:
        self.settings = settings
        self.has_database = False  # open, and up to date
        self.may_send: Callable[[], bool] = lambda: True  # false once another process may have taken over
        self.metrics = Metrics()
        self._throw = throw
        self._languages = languages
        self._background = BackgroundTasks(errors.report)
        self._worker = Worker()
        self._solves = SolveQueue()
        self._announcements = Announcements(self._background)
        self._alarm_clock = AlarmClock(
            self._background, self._announcements.woke_up.announce, self._short_sleep, running=settings.timers
        )
        self._pacer = Pacer(settings.share_of_shards)
        self._shutdown: asyncio.Task[None] | None = None
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, voice_states=voice.installed()),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),  # type: ignore[arg-type]
        )
        skip_clicked_messages(self)
        install_guild_trimming(self)
        time_heartbeats_before_sending()

    async def _short_sleep(self, seconds: float) -> None:
        """Sleep by waiting for an event with a timeout.

        A simulated Discord runs such a wait on its own clock, which it does not do for a short timer.
        """
        self.dispatch("slept")  # which drops the waits that have ended
        with suppress(TimeoutError):
            await self.wait_for("slept", timeout=seconds)

    async def open_database(self) -> None:
        """Connect to the database, creating and migrating it if need be. A second call does nothing."""
        if not self.has_database:
            self.database = await opening.connect(self.settings.database, create=True)
            await opening.migrate(self.database)
            self.has_database = True

    async def _send_if_allowed(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if not self.may_send():
            raise aiohttp.ClientConnectionError("This process no longer has the claim on its shards.")
        return await send(request)

    async def setup_hook(self) -> None:
        use_middlewares(
            self,
            call_log.middleware,
            self._pacer.pace,
            withdrawal.middleware,  # after the pacer, since a call may be withdrawn while it waits there
            self._send_if_allowed,
            self.metrics.count_failures,
            time.record_date_header,
        )
        await self.open_database()
        self.parts = parts = Parts(
            self,
            self.settings,
            self.database,
            self._background,
            self._announcements,
            self._alarm_clock,
            self._pacer,
            self.metrics,
            self._worker,
            self._solves,
            self._languages,
            STAND_INS,
            self._throw,
            subjects.build,
        )
        self.tree.error(parts.router.answer_failed_command)
        groups = Farkle(parts), Admin(parts)
        for cog in (*groups, *parts.cogs):
            await self.add_cog(cog)
        wanted = await command_list.prepare(self.tree, Translator(self._languages), self.settings.guild_id)
        upload = partial(application_emojis.upload, self, EMOJIS, parts.emojis)
        await Publisher(self.tree, self.database, self._background, self._alarm_clock).publish(wanted, upload)

    async def on_app_command_completion(self, interaction: discord.Interaction, command: object) -> None:
        """Remove a server's own copy of the commands when one of them is used, unless a test server is configured."""
        # A copy left in a test server lists the command twice, and a new database would not know of it.
        if interaction.guild and "guild_id" in (interaction.data or ()) and not self.settings.guild_id:
            await self.tree.sync(guild=interaction.guild)

    async def on_error(self, event: str, /, *arguments: Any, **keywords: Any) -> None:
        if error := sys.exception():
            errors.report(error)

    async def close(self) -> None:
        """Shut the bot down once, however many callers ask. Cancelling a caller does not interrupt the shutdown."""
        self._shutdown = self._shutdown or asyncio.create_task(self._close())
        await asyncio.shield(self._shutdown)

    async def _close(self) -> None:
        try:
            self._alarm_clock.close()
            for name in list(self.cogs):
                await self.remove_cog(name)
            # Hear nothing new, or its answer could begin just as discord.py closes its HTTP session.
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            await self._background.close()
            await super().close()
        finally:
            self._worker.close()
            self._solves.close()
            if hasattr(self, "database"):
                await self.database.close()


def create_bot(settings: Settings, *, throw: dice.Thrower = dice.throw) -> FarkleBot:
    """Build a bot without starting it. `throw(key, number, count)` returns the faces of each throw."""
    return FarkleBot(settings, throw)
