"""The services that features share. Only a feature's `setup` sees them all, and it passes each class those it uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.alarms import AlarmClock
from bot.chat.background import BackgroundTasks
from bot.chat.metrics import Metrics
from bot.chat.pacer import Pacer
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.time import now
from bot.game.dice import Thrower
from bot.services.analysis.analyst import Analyst
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.backups import Backups, number_kept
from bot.services.cleanup import Cleanup
from bot.services.contests.dailies import DailyService
from bot.services.contests.deadlines import ContestDeadlines
from bot.services.contests.mornings import MorningService
from bot.services.contests.nights import NightService
from bot.services.contests.outcomes import ContestOutcomes
from bot.services.contests.seasons import Seasons
from bot.services.contests.service import ContestService
from bot.services.contests.tries import SpentTries
from bot.services.erasure import Erasure
from bot.services.game_limit import GameLimit
from bot.services.servers import Servers
from bot.services.tables.actions import Actions
from bot.services.tables.breaks import Breaks
from bot.services.tables.computers import Computers
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.outcomes import TableOutcomes
from bot.services.tables.pending_redraws import PendingRedraws
from bot.services.tables.ratings import Ratings
from bot.services.tables.sessions import Sessions
from bot.services.tables.yells import Yells
from bot.services.uptime import Uptime
from bot.settings import Settings
from bot.showing.closed import ClosedChannels
from bot.showing.presenter import Presenter
from bot.showing.transport import Transport
from bot.store.database import Database
from bot.words.catalogues import Languages
from bot.words.dice import KEYCAPS
from cogs.guidance import errors
from cogs.guidance.advice import Advice

Group = app_commands.Group


@dataclass
class Parts:
    client: discord.AutoShardedClient
    settings: Settings
    database: Database
    background: BackgroundTasks
    announcements: Announcements
    alarm_clock: AlarmClock
    pacer: Pacer
    metrics: Metrics
    worker: Worker
    solves: SolveQueue
    languages: Languages
    stand_ins: Mapping[str, str]
    throw: Thrower

    def __post_init__(self) -> None:
        self.emojis = dict(KEYCAPS)  # every feature reads this one, so an emoji is used as soon as it is uploaded
        self.cogs: list[commands.Cog] = []  # whatever listens to Discord, or has something to stop
        self._build_basics()
        self._build_contests()
        self._build_tables()
        self.advice = Advice(self.sessions, self.servers, self.contests)
        explain = partial(errors.explain, self.advice)
        self.router = Router(self.background, self.metrics, self.languages, self.stand_ins, explain, self._on_activity)
        self.cogs.insert(0, self.router)

    def presenter(self, kind: str) -> Presenter:
        """Build a new Presenter for one kind of subject, such as tables or contests."""
        return Presenter(kind, self.transport, self.database, self.alarm_clock, self.background)

    def _on_activity(self, reply: Reply) -> None:
        self.alarm_clock.check()
        self.closed.notice(reply)

    def _build_basics(self) -> None:
        """Create the transport, the table presenter and the services that contests and tables share. Call it first."""
        database = self.database
        announcements = self.announcements
        self.closed = ClosedChannels(self.client)
        self.transport = Transport(self.client, self.pacer, self.closed, self.stand_ins)
        self.tables = self.presenter("table")
        self.servers = Servers(database)
        self.ratings = Ratings(database, self.servers, now)
        self.sessions = Sessions(database, self.ratings, now, announcements)
        self.analyst = Analyst(database, self.worker, self.solves, announcements)
        self.uptime = Uptime(self.client, database, self.alarm_clock, announcements)
        self.game_limit = GameLimit(database)
        self.tries = SpentTries(database, self.settings.token)
        self.erasure = Erasure(database, self.sessions, self.tries, self.alarm_clock, announcements)
        self.cogs += [
            self.closed,
            self.erasure,
            Backups(database, number_kept(self.settings), self.alarm_clock, announcements),
        ]

    def _build_contests(self) -> None:
        """Create the presenters and services for contests and seasons. Call it after `_build_basics`."""
        database = self.database
        announcements = self.announcements
        clock = self.alarm_clock
        self.cards = self.presenter("contest")
        self.posts = self.presenter("posts")
        self.contests = ContestService(
            database, self.sessions, self.game_limit, self.tries, self.analyst, self.throw, announcements
        )
        self.dailies = DailyService(database, self.contests, self.uptime)
        self.nights = NightService(self.client, database, self.servers, self.contests, clock, announcements)
        self.seasons = Seasons(database, self.servers, self.contests, announcements)
        self.mornings = MorningService(
            self.client, database, self.servers, self.seasons, self.posts, clock, announcements
        )
        ContestDeadlines(self.client, database, self.contests, clock, announcements)
        self.cogs += [self.nights, self.mornings]

    def _build_tables(self) -> None:
        """Create the services that run tables, such as deadlines and computer players.

        Call it after `_build_contests`.
        """
        client = self.client
        database = self.database
        announcements = self.announcements
        clock = self.alarm_clock
        sessions = self.sessions
        self.deadlines = Deadlines(client, database, sessions, self.tables, self.uptime, clock, announcements)
        self.actions = Actions(sessions, self.tables, self.contests, self.game_limit, self.closed, self.settings.pace)
        self.yells = Yells(database, clock, announcements)
        self.breaks = Breaks(sessions, self.tables, announcements)
        PendingRedraws(client, database, sessions, self.tables, self.deadlines, clock, announcements)
        computers = Computers(sessions, self.tables, self.analyst, self.background, self.throw, self.settings.pace)
        tables = TableOutcomes(client, database, sessions, self.tables, self.deadlines, computers, announcements)
        contests = ContestOutcomes(database, self.contests, sessions, self.cards, self.tables, announcements)
        self.cogs += [self.uptime, Cleanup(client, database, self.servers, tables, contests, clock, announcements)]
