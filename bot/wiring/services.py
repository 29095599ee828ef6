"""The services, in three groups: what stores games, what runs contests, and what shows tables and runs their clocks."""

from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.chat.time import now
from bot.services.analysis.analyst import Analyst
from bot.services.backups import Backups, number_kept
from bot.services.cleanup import Cleanup
from bot.services.contests.dailies import DailyService
from bot.services.contests.deadlines import ContestDeadlines
from bot.services.contests.mornings import MorningService
from bot.services.contests.nights import NightService
from bot.services.contests.seasons import Seasons
from bot.services.contests.service import ContestService
from bot.services.contests.settling import settle_entry
from bot.services.contests.tries import SpentTries
from bot.services.erasure import Erasure
from bot.services.servers import Servers
from bot.services.tables.actions import Actions
from bot.services.tables.breaks import Breaks
from bot.services.tables.computers import Computers
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.drawing import Drawing
from bot.services.tables.flow import FinishedEntry, TableFlow
from bot.services.tables.handovers import Handovers
from bot.services.tables.messages import Messages
from bot.services.tables.ratings import Ratings
from bot.services.tables.sessions import Sessions
from bot.services.under_way import UnderWay
from bot.services.uptime import Uptime
from bot.wiring.basics import Basics
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.contest.morning import Posts
from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.screens import TableScreens


@dataclass(frozen=True)
class Core:
    servers: Servers
    ratings: Ratings
    sessions: Sessions
    analyst: Analyst
    erasure: Erasure
    tries: SpentTries
    under_way: UnderWay
    backups: Backups


@dataclass(frozen=True)
class Contests:
    service: ContestService
    dailies: DailyService
    nights: NightService
    seasons: Seasons
    mornings: MorningService
    messages: ContestMessages


@dataclass(frozen=True)
class Tables:
    messages: Messages
    flow: TableFlow
    actions: Actions
    breaks: Breaks
    deadlines: Deadlines
    uptime: Uptime
    cleanup: Cleanup


@dataclass(frozen=True)
class Services:
    core: Core
    contests: Contests
    tables: Tables

    @property
    def cogs(self) -> list[commands.Cog]:
        """The services that listen to Discord, or have something to stop."""
        return [
            self.core.erasure,
            self.core.backups,
            self.contests.nights,
            self.contests.mornings,
            self.contests.messages,
            self.tables.uptime,
            self.tables.cleanup,
        ]


def build(basics: Basics) -> Services:
    core = _core(basics)
    contests = _contests(basics, core)
    return Services(core, contests, _tables(basics, core, contests))


def _core(basics: Basics) -> Core:
    servers = Servers(basics.database)
    ratings = Ratings(basics.database, servers, now)
    sessions = Sessions(basics.database, ratings, now, basics.announcements)
    analyst = Analyst(basics.database, basics.worker, basics.solves, basics.announcements)
    tries = SpentTries(basics.database, basics.settings.token)
    erasure = Erasure(basics.database, sessions, tries, basics.alarm_clock, basics.announcements)
    backups = Backups(basics.database, number_kept(basics.settings), basics.alarm_clock, basics.announcements)
    return Core(servers, ratings, sessions, analyst, erasure, tries, UnderWay(basics.database), backups)


def _contests(basics: Basics, core: Core) -> Contests:
    service = ContestService(basics.database, core.sessions, core.under_way, core.tries, basics.announcements)
    dailies = DailyService(basics.database, service, core.analyst, basics.throw)
    nights = NightService(
        basics.client, basics.database, core.servers, service, basics.alarm_clock, basics.announcements
    )
    messages = ContestMessages(
        service,
        basics.deliveries,
        basics.pacer,
        basics.alarm_clock,
        basics.announcements,
        basics.background,
        basics.languages,
        paced=basics.settings.timers,
    )
    ContestDeadlines(basics.client, basics.database, service, basics.alarm_clock, basics.announcements)
    seasons = Seasons(basics.database, core.servers, service, basics.announcements)
    posts = Posts(basics.client, basics.database, service, seasons, basics.deliveries, basics.languages)
    mornings = MorningService(
        basics.client,
        basics.database,
        core.servers,
        seasons,
        posts,
        basics.pacer,
        basics.alarm_clock,
        basics.announcements,
    )
    return Contests(service, dailies, nights, seasons, mornings, messages)


def _tables(basics: Basics, core: Core, contests: Contests) -> Tables:
    client = basics.client
    database = basics.database
    clock = basics.alarm_clock
    announcements = basics.announcements
    private = PrivateScreens(contests.service, contests.dailies, contests.seasons, basics.emojis)
    screens = TableScreens(database, core.analyst, contests.seasons, private, basics.languages, basics.emojis)
    messages = Messages(core.sessions, Drawing(core.sessions, core.servers, screens, announcements), basics.deliveries)
    flow = TableFlow(
        core.sessions,
        messages,
        Computers(core.sessions, core.analyst, basics.throw, basics.settings.pace),
        FinishedEntry(partial(settle_entry, contests.service, contests.dailies), contests.messages.post_result),
        basics.deliveries,
        basics.pacer,
        clock,
        basics.background,
    )
    uptime = Uptime(client, database, clock, announcements)
    deadlines = Deadlines(client, database, core.sessions, flow, uptime, basics.pacer, clock, announcements)
    Handovers(client, database, core.sessions, flow, deadlines, clock, announcements)
    cleanup = Cleanup(client, database, core.servers, flow, contests.service, clock, announcements)
    moves = Actions(core.sessions, flow, contests.service, core.under_way)
    return Tables(messages, flow, moves, Breaks(core.sessions, flow, announcements), deadlines, uptime, cleanup)
