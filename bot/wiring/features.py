"""The features: one method builds each, and gives the router its buttons."""

from discord.ext import commands

from bot.chat import voice
from bot.chat.router import Router
from bot.services.backups import number_kept
from bot.wiring.basics import Basics
from bot.wiring.services import Services
from cogs.admin.check import CheckCommand
from cogs.admin.cog import Admin
from cogs.admin.front_door import Greeter, SetupCommand
from cogs.admin.hiding import HideCommands
from cogs.admin.night import NightSettings
from cogs.admin.settings import ServerSettings
from cogs.farkle.breaks.handlers import BreakButtons
from cogs.farkle.coach.handlers import CoachCommands
from cogs.farkle.cog import Farkle
from cogs.farkle.contest.daily import DailyCommands
from cogs.farkle.contest.fallback import ContestFallback
from cogs.farkle.contest.race import RaceCommands
from cogs.farkle.contest.shouts import RaceShouts
from cogs.farkle.games.handlers import GamesCommand
from cogs.farkle.history.handlers import HistoryCommands
from cogs.farkle.league.handlers import LeagueCommands
from cogs.farkle.lobby.handlers import LobbyButtons
from cogs.farkle.lobby.start import StartCommand
from cogs.farkle.lobby.threads import Threads
from cogs.farkle.play.blast import BustPictures
from cogs.farkle.play.handlers import BoardButtons
from cogs.farkle.play.hint import HintButton
from cogs.farkle.play.voice import Yells
from cogs.farkle.privacy.handlers import PrivacyCommands
from cogs.farkle.result.review import ReviewButton
from cogs.farkle.rules.handlers import RulesCommands
from cogs.farkle.rules.lookup import RulesLookup
from cogs.farkle.seats.handlers import SeatCommands
from cogs.guidance.advice import Advice


class Features:
    def __init__(self, basics: Basics, services: Services, router: Router, advice: Advice) -> None:
        self._basics = basics
        self._core = services.core
        self._contests = services.contests
        self._tables = services.tables
        self._router = router
        self._advice = advice
        self._lookup = RulesLookup(self._core.sessions, self._core.servers, self._contests.service)

    def cogs(self) -> list[commands.Cog]:
        self._play()
        self._breaks()
        self._result()
        return [self._farkle(), self._admin(), self._greeter(), *self._voice()]

    def _farkle(self) -> Farkle:
        races = self._races()
        farkle = Farkle(
            self._router,
            self._lobby(),
            self._seats(),
            self._lookup,
            self._rules(),
            self._league(),
            self._history(),
            self._privacy(),
            races,
            self._daily(),
            self._games(),
            self._coach(),
            ContestFallback(
                self._contests.service, self._contests.dailies, races, self._contests.messages, self._tables.flow
            ),
        )
        application = self._basics.client.application
        if application and application.user_integration_config:  # else Discord would refuse the commands
            farkle.offer_to_people()
        return farkle

    def _lobby(self) -> StartCommand:
        basics = self._basics
        sessions = self._core.sessions
        moves = self._tables.actions
        threads = Threads(
            basics.client,
            sessions,
            basics.pacer,
            basics.announcements,
            basics.languages,
            available=basics.settings.threads,
        )
        self._router.include(LobbyButtons(sessions, self._core.servers, moves, self._tables.flow, threads))
        return self._router.include(
            StartCommand(sessions, self._core.servers, moves, self._tables.flow, threads, timers=basics.settings.timers)
        )

    def _play(self) -> None:
        basics = self._basics
        self._router.include(BoardButtons(self._tables.actions, self._tables.flow, basics.throw))
        self._router.include(HintButton(self._tables.actions, self._core.analyst))
        BustPictures(self._tables.messages, basics.worker, basics.announcements, basics.languages)

    def _voice(self) -> list[Yells]:
        client = self._basics.client
        if not voice.installed():
            return []
        return [Yells(client, voice.Voice(client), self._core.servers, self._basics.announcements)]

    def _seats(self) -> SeatCommands:
        return self._router.include(
            SeatCommands(self._core.sessions, self._contests.service, self._tables.actions, self._tables.flow)
        )

    def _breaks(self) -> None:
        self._router.include(BreakButtons(self._tables.actions, self._tables.flow, self._tables.breaks))

    def _result(self) -> None:
        self._router.include(ReviewButton(self._tables.actions, self._core.analyst, self._basics.emojis))

    def _coach(self) -> CoachCommands:
        basics = self._basics
        core = self._core
        return self._router.include(
            CoachCommands(basics.database, core.sessions, core.analyst, self._lookup, self._advice, basics.emojis)
        )

    def _rules(self) -> RulesCommands:
        return self._router.include(
            RulesCommands(self._tables.actions, self._lookup, self._advice, self._basics.emojis)
        )

    def _league(self) -> LeagueCommands:
        basics = self._basics
        return self._router.include(
            LeagueCommands(
                basics.database, self._core.servers, self._contests.seasons, self._core.analyst, basics.worker
            )
        )

    def _history(self) -> HistoryCommands:
        basics = self._basics
        return self._router.include(
            HistoryCommands(
                basics.database,
                self._core.servers,
                self._contests.service,
                self._lookup,
                self._advice,
                basics.worker,
            )
        )

    def _privacy(self) -> PrivacyCommands:
        owner = None
        if application := self._basics.client.application:
            owner = application.team.owner_id if application.team else application.owner.id
        backups = number_kept(self._basics.settings)
        return self._router.include(PrivacyCommands(self._basics.database, self._core.erasure, owner, backups))

    def _races(self) -> RaceCommands:
        basics = self._basics
        contests = self._contests
        RaceShouts(
            contests.service,
            contests.messages,
            basics.worker,
            basics.pacer,
            basics.announcements,
            basics.languages,
            basics.emojis,
        )
        races = RaceCommands(
            basics.database,
            contests.service,
            contests.seasons,
            self._core.servers,
            self._tables.flow,
            contests.messages,
            timers=basics.settings.timers,
        )
        return self._router.include(races)

    def _daily(self) -> DailyCommands:
        daily = DailyCommands(
            self._basics.database,
            self._contests.service,
            self._contests.dailies,
            self._core.servers,
            self._tables.actions,
            self._tables.flow,
        )
        return self._router.include(daily)

    def _games(self) -> GamesCommand:
        tables = self._tables
        return self._router.include(
            GamesCommand(
                self._basics.client,
                self._basics.database,
                self._contests.service,
                tables.actions,
                tables.flow,
                self._advice,
            )
        )

    def _admin(self) -> Admin:
        basics = self._basics
        servers = self._core.servers
        contests = self._contests
        night = NightSettings(contests.nights, servers, contests.messages)
        settings = self._router.include(
            ServerSettings(servers, self._core.ratings, contests.dailies, contests.mornings, self._lookup, night)
        )
        check = CheckCommand(basics.emojis, servers)
        hiding = HideCommands(basics.database, contests.service)
        setup = SetupCommand(servers, settings, night, basics.deliveries)
        return Admin(self._router, settings, self._lookup, check, hiding, night, setup)

    def _greeter(self) -> Greeter:
        basics = self._basics
        return Greeter(
            basics.client, self._core.servers, basics.deliveries, basics.pacer, basics.alarm_clock, basics.languages
        )
