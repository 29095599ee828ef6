"""The bot: it builds the parts, hands each what it needs, and loads the cogs."""

import asyncio
import sys
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import commands as command_list
from bot.chat import emojis as application_emojis
from bot.chat import voice
from bot.chat.background import Background
from bot.chat.metrics import Metrics
from bot.chat.router import Router
from bot.chat.shortcuts import skip_clicked_messages
from bot.chat.time import now
from bot.chat.translator import Translator
from bot.game import dice
from bot.game.scoring import FACES
from bot.pictures import letters
from bot.pictures.dice import die
from bot.services.analysis.analyst import Analyst
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.cleanup import Cleanup
from bot.services.contests.dailies import DailyService
from bot.services.contests.deadlines import ContestDeadlines
from bot.services.contests.nights import NightService
from bot.services.contests.service import ContestService
from bot.services.erasure import Erasure
from bot.services.servers import Servers
from bot.services.tables.computers import Computers
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.drawing import Drawing
from bot.services.tables.messages import Messages
from bot.services.tables.moves import Moves
from bot.services.tables.ratings import Ratings
from bot.services.tables.sessions import Sessions
from bot.services.uptime import Uptime
from bot.settings import Settings
from bot.store import meta, opening
from bot.store.database import Database
from bot.words import catalogues
from bot.words.catalogues import Languages
from bot.words.dice import KEYCAPS, Emojis
from cogs.admin.check import CheckCommand
from cogs.admin.cog import Admin
from cogs.admin.hiding import HideCommands
from cogs.admin.night import NightSettings
from cogs.admin.settings import ServerSettings
from cogs.farkle.cog import Farkle
from cogs.farkle.contest.daily import DailyCommands
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.contest.race import RaceCommands
from cogs.farkle.contest.shouts import RaceShouts
from cogs.farkle.games.handlers import GamesCommand
from cogs.farkle.history.handlers import HistoryCommands
from cogs.farkle.league.handlers import LeagueCommands
from cogs.farkle.lobby.handlers import LobbyButtons
from cogs.farkle.lobby.start import StartCommand
from cogs.farkle.lobby.threads import Threads
from cogs.farkle.play import faarkle
from cogs.farkle.play.blast import BustPictures
from cogs.farkle.play.handlers import BoardButtons
from cogs.farkle.play.hint import HintButton
from cogs.farkle.play.voice import Yells
from cogs.farkle.privacy.handlers import PrivacyCommands
from cogs.farkle.result.review import ReviewButton
from cogs.farkle.rules.handlers import RulesCommands
from cogs.farkle.rules.lookup import RulesLookup
from cogs.farkle.screens import TableScreens
from cogs.farkle.seats.handlers import SeatCommands
from cogs.guidance import errors
from cogs.guidance.advice import Advice

__all__ = ["FarkleBot", "create_bot"]
EMOJIS = {f"die_{face}": partial(die, face) for face in FACES} | letters.PICTURES
STAND_INS = KEYCAPS | faarkle.STAND_INS


class FarkleBot(commands.AutoShardedBot):
    database: Database

    def __init__(self, settings: Settings, throw: dice.Thrower, languages: Languages = catalogues.language) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self._throw = throw
        self._languages = languages
        self._background = Background(errors.report)
        self._worker = Worker()
        self._solves = SolveQueue()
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
            http_trace=self.metrics.trace() if settings.metrics_port else None,  # type: ignore[arg-type]
        )
        skip_clicked_messages(self)

    async def open_database(self) -> None:
        if not hasattr(self, "database"):
            self.database = await opening.connect(self.settings.database)
            await opening.migrate(self.database)

    async def setup_hook(self) -> None:
        await self.open_database()
        async with self.database.exclusive_lock():
            for cog in self._cogs(KEYCAPS | await application_emojis.upload(self, EMOJIS)):
                await self.add_cog(cog)
            await self._sync_commands()

    def _cogs(self, emojis: Emojis) -> list[commands.Cog]:
        database = self.database
        background = self._background
        worker = self._worker
        throw = self._throw
        languages = self._languages
        timers = self.settings.timers

        servers = Servers(database)
        ratings = Ratings(database, servers, now)
        sessions = Sessions(database, ratings, now, self.dispatch)
        contests = ContestService(database, sessions, now, self.dispatch)
        analyst = Analyst(database, worker, self._solves, background)
        dailies = DailyService(database, contests, analyst, throw)
        screens = TableScreens(analyst, contests, PrivateScreens(contests, dailies, emojis), languages, emojis)
        messages = Messages(self, sessions, Drawing(sessions, servers, screens, self.dispatch), background, STAND_INS)
        moves = Moves(sessions, messages, now)
        lookup = RulesLookup(sessions, servers)
        erasure = Erasure(database, sessions, background, messages.show, contests.forget_champions)
        nights = NightService(self, database, servers, contests, background)
        threads = Threads(self, sessions, languages, available=self.settings.threads)
        cards = ContestMessages(self, contests, servers, background, languages, STAND_INS, paced=timers)

        advice = Advice(sessions, servers)
        router = Router(background, self.metrics, languages, STAND_INS, partial(errors.explain, advice))
        self.tree.error(router.answer_failed_command)
        BoardButtons(moves, messages, throw).add_routes(router)
        LobbyButtons(moves, threads).add_routes(router)
        HintButton(moves, analyst, emojis).add_routes(router)
        ReviewButton(moves, analyst, emojis).add_routes(router)
        farkle = Farkle(
            router,
            StartCommand(sessions, servers, moves, messages, threads, background, timers=timers),
            SeatCommands(sessions, moves, messages),
            lookup,
            RulesCommands(moves, lookup, advice, emojis),
            LeagueCommands(database, servers, contests, worker),
            HistoryCommands(database, lookup, advice, worker),
            PrivacyCommands(database, erasure, self._owner()),
            RaceCommands(database, contests, servers, messages, cards, timers=timers),
            DailyCommands(database, contests, dailies, servers, moves, messages),
            GamesCommand(database, contests, advice),
        )
        if self.application and self.application.user_integration_config:  # else Discord would refuse the commands
            farkle.offer_to_people()
        night = NightSettings(nights, servers)
        settings = ServerSettings(servers, ratings, lookup, night)
        admin = Admin(router, settings, lookup, CheckCommand(emojis, servers), HideCommands(database), night)

        cogs = [router, farkle, admin, analyst, contests, erasure, nights, threads, cards]
        cogs += [
            Computers(sessions, messages, analyst, background, throw, self.settings.pace),
            Cleanup(self, database, servers, messages, background),
            BustPictures(messages, worker, background, languages),
            RaceShouts(contests, cards, worker, background, languages, emojis),
        ]
        if voice.installed():
            cogs.append(Yells(self, voice.Voice(self), servers))
        if timers:
            uptime = Uptime(self, database)
            cogs += [uptime, Deadlines(self, database, sessions, messages, uptime, background)]
            cogs.append(ContestDeadlines(self, database, contests, background))
        return cogs

    def _owner(self) -> int | None:
        if not (application := self.application):
            return None
        return application.team.owner_id if application.team else application.owner.id

    async def _sync_commands(self) -> None:
        fingerprint, server = [await meta.read(self.database, name) for name in ("commands", "test server")]
        last = command_list.Synced(fingerprint, int(server) if server else None)
        synced = await command_list.sync(self.tree, Translator(self._languages), self.settings.guild_id, last)
        await meta.write(self.database, "commands", synced.fingerprint)
        await meta.write(self.database, "test server", str(synced.test_server or ""))

    async def on_app_command_completion(self, interaction: discord.Interaction, command: object) -> None:
        # A copy left in a test server lists the command twice, and a new database would not know of it.
        if interaction.guild and "guild_id" in (interaction.data or ()) and not self.settings.guild_id:
            await self.tree.sync(guild=interaction.guild)

    async def on_error(self, event: str, /, *arguments: Any, **keywords: Any) -> None:
        if error := sys.exception():
            errors.report(error)

    async def close(self) -> None:
        self._shutdown = self._shutdown or asyncio.create_task(self._close())
        await asyncio.shield(self._shutdown)

    async def _close(self) -> None:
        try:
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
    """Make an unstarted bot. `throw(key, number, count)` gives the faces of each throw."""
    return FarkleBot(settings, throw)
