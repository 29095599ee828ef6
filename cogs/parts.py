"""The services that features share. Only a feature's `setup` sees them all, and it passes each class those it uses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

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
from bot.contest.contest import Contest
from bot.delivery.closed_channels import ClosedChannels
from bot.delivery.presenter import Presenter
from bot.delivery.transport import Transport
from bot.delivery.view import Subject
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
from bot.services.uptime import Uptime
from bot.settings import Settings
from bot.store.database import Database
from bot.table.table import Table
from bot.words.catalogues import Languages
from bot.words.dice import KEYCAPS
from cogs.guidance import errors
from cogs.guidance.advice import Advice

Group = app_commands.Group


class Subjects(NamedTuple):
    table: Subject[Table]
    contest: Subject[Contest]
    posts: Subject[int]  # a server's morning posts
    greeting: Subject[int]


@dataclass
class Core:
    """The parts that need no presenter, from which the presenters' subjects are built."""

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
        database = self.database
        announcements = self.announcements
        self.emojis = dict(KEYCAPS)  # every feature reads this one, so an emoji is used as soon as it is uploaded
        self.closed = ClosedChannels(self.client)
        self.transport = Transport(self.client, self.pacer, self.closed, self.stand_ins)
        self.servers = Servers(database)
        self.ratings = Ratings(database, self.servers, now)
        self.sessions = Sessions(database, self.ratings, now, announcements)
        self.analyst = Analyst(database, self.worker, self.solves, announcements)
        self.uptime = Uptime(self.client, database, self.alarm_clock, announcements)
        self.game_limit = GameLimit(database)
        self.tries = SpentTries(database, self.settings.token)
        self.erasure = Erasure(database, self.sessions, self.tries, self.alarm_clock, announcements)
        self.contests = ContestService(
            database, self.sessions, self.game_limit, self.tries, self.analyst, self.throw, announcements
        )
        self.dailies = DailyService(database, self.contests, self.uptime)
        self.nights = NightService(self.client, database, self.servers, self.contests, self.alarm_clock, announcements)
        self.seasons = Seasons(database, self.servers, self.contests, announcements)


@dataclass
class Parts(Core):
    """All the parts: the core, then the presenters, and then the services that use those."""

    build_subjects: Callable[[Core], Subjects]

    def __post_init__(self) -> None:
        super().__post_init__()
        self.advice = Advice(self.sessions, self.servers, self.contests)
        explain = partial(errors.explain, self.advice)
        self.router = Router(self.background, self.metrics, self.languages, self.stand_ins, explain, self._on_activity)
        backups = Backups(self.database, number_kept(self.settings), self.alarm_clock, self.announcements)
        # Whatever listens to Discord, or has something to stop.
        self.cogs: list[commands.Cog] = [self.router, self.closed, self.erasure, backups, self.nights]
        self._build_presenters(self.build_subjects(self))
        self._build_services()

    def _on_activity(self, reply: Reply) -> None:
        self.alarm_clock.check()
        self.closed.record_click(reply)

    def _build_presenters(self, subjects: Subjects) -> None:
        announcements = self.announcements
        shared = self.transport, self.database, self.alarm_clock, self.background
        self.tables = Presenter("table", subjects.table, announcements.table_delivered.announce, *shared)
        self.cards = Presenter("contest", subjects.contest, announcements.contest_delivered.announce, *shared)
        self.posts = Presenter("posts", subjects.posts, announcements.posts_delivered.announce, *shared)
        self.greetings = Presenter("greeting", subjects.greeting, lambda _outcome: None, *shared)

    def _build_services(self) -> None:
        client = self.client
        database = self.database
        announcements = self.announcements
        clock = self.alarm_clock
        sessions = self.sessions
        pace = self.settings.pace
        self.mornings = MorningService(client, database, self.servers, self.seasons, self.posts, clock, announcements)
        ContestDeadlines(client, database, self.contests, clock, announcements)
        contests = ContestOutcomes(database, self.contests, self.cards, clock, announcements)
        self.deadlines = Deadlines(client, database, sessions, self.tables, self.uptime, clock, announcements)
        self.actions = Actions(sessions, self.tables, self.contests, contests, self.game_limit, self.closed, pace)
        self.breaks = Breaks(sessions, self.tables, announcements)
        PendingRedraws(client, database, sessions, self.tables, self.deadlines, clock, announcements)
        computers = Computers(sessions, self.tables, self.analyst, self.background, self.throw, pace)
        tables = TableOutcomes(client, database, sessions, self.tables, self.deadlines, computers, clock, announcements)
        cleanup = Cleanup(client, database, self.servers, tables, contests, clock, announcements)
        self.cogs += [self.mornings, self.uptime, cleanup]
