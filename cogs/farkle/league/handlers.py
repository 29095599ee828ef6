"""What /farkle leaderboard and /farkle stats do."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.commands import MAX_CHOICES
from bot.chat.components import selected
from bot.chat.reply import Reply, name_of
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.season import month_of
from bot.league.ledger import INITIAL_RATING
from bot.league.periods import Period, span
from bot.league.progress import trend
from bot.league.results import TIMED_PRESETS
from bot.league.standing import Page, Ranking, page_of
from bot.services.analysis import jobs
from bot.services.analysis.analyst import Analyst
from bot.services.analysis.worker import Worker
from bot.services.contests.dailies import DailyService
from bot.services.contests.seasons import Seasons
from bot.services.servers import Servers
from bot.store import boards, hidden, names, progress, rivals, seasons, tallies
from bot.store.database import Database, StoreError
from bot.store.rivals import Rivalry
from bot.table.server import Server
from bot.words.language import Language, mark
from bot.words.markup import spaced
from bot.words.players import board_names
from cogs.farkle.league import buttons, leaderboard, revision, stats
from cogs.farkle.league.boards import BOARDS, PERIODS, Section
from cogs.farkle.league.leaderboard import Season
from cogs.farkle.league.stats import Progress
from cogs.guidance import refusals
from cogs.guidance.buttons import ShowSeason

RIVALS = 3
PAST_MONTHS = 12
TREND_GAMES = 60


@dataclass
class LeagueCommands:
    database: Database
    servers: Servers
    seasons: Seasons
    dailies: DailyService
    analyst: Analyst
    worker: Worker

    def add_routes(self, router: Router) -> None:
        for turner in (buttons.Previous, buttons.Next):
            router.add(turner, self._turn_page)
        for menu in (buttons.ChooseBoard, buttons.ChoosePeriod, buttons.ChoosePreset):
            router.add(menu, self._choose)
        router.add(ShowSeason, self._show_season)

    async def leaderboard(self, reply: Reply, board: str | None, period: str, preset: str | None) -> None:
        """Post a leaderboard, by default the first that has entries, or fewest turns if only a preset is named.

        Raise WordedRefusal in a direct message.
        """
        if reply.chat == "direct":
            raise refusals.WordedRefusal(
                mark("Leaderboards belong to servers. Use /farkle leaderboard in one, or /farkle stats here.")
            )
        chosen = next(each for each in PERIODS if each == period)
        query = buttons.Query(board or ("fewest_turns" if preset else "wins"), chosen, preset or "classic")
        if not preset:
            query = await self._first_with_entries(reply, query, [board] if board else None)
        await reply.post(await self._leaderboard(reply, query, query))

    async def _first_with_entries(self, reply: Reply, query: buttons.Query, among: list[str] | None) -> buttons.Query:
        """Return the query switched to the first of these boards, or of all, that has entries.

        A board's other rules and earlier months count too. If all are empty, return the query unchanged.
        """
        server = await self.servers.get(reply.guild)
        among = among or await self._boards_with_entries(reply.guild, server)
        candidates = []
        for name in among:
            candidates.append(replace(query, board=name))
            if BOARDS[name].by_preset:
                candidates += [replace(query, board=name, preset=preset) for preset in TIMED_PRESETS]
            elif name == "season" and query.period not in ("month", "last_month"):
                months = await seasons.months_with_points(self.database, reply.guild, PAST_MONTHS)
                candidates += [replace(query, board=name, preset=str(month)) for month in months]
        if candidates == [query]:
            return query  # there is nothing to choose between, so spare the database
        for candidate in candidates:
            for section in BOARDS[candidate.board].sections:
                if (await self._page(reply, candidate, section, server)).standings:
                    return candidate
        return query

    async def _boards_with_entries(self, guild: int, server: Server) -> list[str]:
        """Return the keys of the boards that anyone is on, in any period."""

        async def has_entries(section: Section) -> bool:
            if isinstance(section.ranking, Ranking):
                return await boards.has_entries(self.database, guild, section.ranking)
            if section.ranking == "season":
                return bool(await seasons.months_with_points(self.database, guild, 1))
            return await tallies.has_entries(self.database, guild, section.ranking, self._scope(guild, server, "all"))

        return [name for name, board in BOARDS.items() if any([await has_entries(each) for each in board.sections])]

    def _scope(self, guild: int, server: Server, period: Period) -> tallies.Scope:
        today = server.calendar.day_at(now())
        yesterday = self.dailies.yesterday(guild, server.calendar)
        return tallies.Scope(today, yesterday, span(period, today.date), server.since_time)

    async def _season(self, reply: Reply, query: buttons.Query, server: Server, say: Language) -> Season:
        this_month = month_of(server.calendar.day_at(now()).date)
        month = _month(query, server)
        months = {this_month, month, *await seasons.months_with_points(self.database, reply.guild, MAX_CHOICES - 2)}
        titles = await self.seasons.titles(reply.guild, 0)
        shown = sorted({title.month for title in titles})[-PAST_MONTHS:]
        titles = [title for title in titles if title.month in shown]
        people = {
            each.user_id: await names.latest(self.database, reply.guild, each.user_id) or ("", "") for each in titles
        }
        return Season(month, sorted(months, reverse=True), titles, board_names(people, say))

    async def _turn_page(self, reply: Reply, pressed: buttons.Query) -> None:
        query = _current_query(reply, pressed)
        if reply.revision is not None:  # on a message that 2.0.0 posted, the id holds the page to turn to
            step = -1 if isinstance(pressed, buttons.Previous) else 1
            query = replace(query, page=max(query.page + step, 0))
        await self._redraw(reply, query, pressed)

    async def _choose(self, reply: Reply, menu: buttons.Query) -> None:
        """Apply the choice from the board, period or preset menu, and redraw the leaderboard from its first page."""
        query = replace(_current_query(reply, menu), page=0)
        if isinstance(menu, buttons.ChooseBoard):
            query = replace(query, board=reply.choice, preset="classic" if query.preset.isdigit() else query.preset)
            query = await self._first_with_entries(reply, query, [query.board])
        elif isinstance(menu, buttons.ChoosePeriod):
            query = replace(query, period=reply.choice)
        else:
            query = replace(query, preset=reply.choice)
        await self._redraw(reply, query, menu)

    async def _show_season(self, reply: Reply, pressed: ShowSeason) -> None:
        query = buttons.Query("season", "all", str(pressed.month))
        await reply.private(await self._leaderboard(reply, query, query, private=True))

    async def _redraw(self, reply: Reply, query: buttons.Query, opened: buttons.Query) -> None:
        await reply.edit(await self._leaderboard(reply, query, opened, private=reply.on_private_message))

    async def _leaderboard(
        self, reply: Reply, query: buttons.Query, opened: buttons.Query, *, private: bool = False
    ) -> Screen:
        """Load and render a leaderboard. `opened` is the query that its message was first posted for."""
        await self._save_caller_name(reply)
        board = BOARDS[query.board]
        server = await self.servers.get(reply.guild)
        say = reply.say if private else reply.public_language(server.language)
        pages = [await self._page(reply, query, section, server) for section in board.sections]
        totals = [standing.total for page in pages for standing in page.standings]
        called = await self._names(reply, {total.user_id: (total.name, total.username) for total in totals}, say)
        caller = leaderboard.Caller(called[reply.user], reply.user in await hidden.users(self.database, reply.guild))
        season = await self._season(reply, query, server, say) if query.board == "season" else None
        since = server.calendar.day_at(server.since_time).date if server.since_time else 0
        filled = await self._boards_with_entries(reply.guild, server)
        return leaderboard.screen(query, opened, pages, called, caller, since, season, filled, say)

    async def _page(self, reply: Reply, query: buttons.Query, section: Section, server: Server) -> Page:
        board = BOARDS[query.board]
        scope = self._scope(reply.guild, server, query.period)
        which = query.page, reply.user, boards.PAGE_SIZE if len(board.sections) == 1 else boards.PAGE_SIZE // 2
        if isinstance(section.ranking, Ranking):
            preset = query.preset if board.by_preset else ""
            return await boards.leaderboard_page(
                self.database, reply.guild, section.ranking, scope.period.name, preset, *which
            )
        if section.ranking == "season":
            return page_of(await self.seasons.tallies(reply.guild, _month(query, server)), *which)
        return await tallies.leaderboard_page(self.database, reply.guild, section.ranking, scope, *which)

    async def _save_caller_name(self, reply: Reply) -> None:
        """Update the caller's stored name in this server. A database failure is ignored."""
        with suppress(StoreError):  # a database that cannot be written to can still show a board
            await names.rename(self.database, reply.guild, reply.user, reply.name, reply.interaction.user.name)

    async def _names(self, reply: Reply, shown: names.People, say: Language) -> dict[int, str]:
        """Map the ids of these people and the caller to display names, with any medal or crown.

        Namesakes are told apart even if they are on another page.
        """
        shown = shown | {reply.user: (reply.name, reply.interaction.user.name)}
        namesakes = await names.with_names(self.database, reply.guild, {name for name, _ in shown.values()})
        called = board_names(namesakes | shown, say)
        marks = await self.seasons.marks(reply.guild)
        return {user: spaced(name, marks.get(user)) for user, name in called.items()}

    async def stats(self, reply: Reply, player: discord.abc.User) -> None:
        """Post the player's statistics, and update the caller's stored name.

        Raise WordedRefusal if a direct message asks about someone else.
        """
        if reply.chat == "direct" and player.id != reply.user:
            raise refusals.WordedRefusal(
                mark("In a direct message I can show only your own statistics. Ask in a server that you share.")
            )
        await self._save_caller_name(reply)
        server = await self.servers.get(reply.guild)
        say = reply.public_language(server.language)
        called = await self._names(reply, {player.id: (name_of(player), player.name)}, say)
        career = await boards.career(self.database, reply.guild, player.id)
        scope = self._scope(reply.guild, server, "all")
        contests = await tallies.career(self.database, reply.guild, player.id, scope.today, scope.yesterday)
        shown = await self._progress(reply, player.id, career.ratings, say)
        met = await self._rivals(reply, player.id, say)
        await reply.post(stats.screen(career, contests, shown, called[player.id], met, say))

    async def _rivals(self, reply: Reply, user: int, say: Language) -> list[tuple[str, Rivalry]]:
        """Return the names and records of those whom a player has met most, and of the caller if they have met."""
        met = await rivals.most_met(self.database, reply.guild, user, RIVALS)
        if reply.user not in (user, *(each.rival for each in met)):
            met.append(await rivals.between(self.database, reply.guild, user, reply.user))
        met = [each for each in met if each.ahead or each.behind]
        people = {each.rival: await names.latest(self.database, reply.guild, each.rival) or ("", "") for each in met}
        called = await self._names(reply, people, say)
        return [(called[each.rival], each) for each in met]

    async def _progress(self, reply: Reply, user: int, ratings: list[int], say: Language) -> Progress:
        """Load a player's dailies and skill trend, and draw the chart of their ratings and dailies."""
        dailies = await progress.dailies(self.database, reply.guild, user)
        recent = await progress.recent_games(self.database, reply.guild, user, TREND_GAMES)
        verdicts = await self.analyst.verdicts([game.game_id for game in recent if not game.decisions], reply.user)
        judged = [
            verdicts[game.game_id].forms[game.seat][:2] if game.game_id in verdicts else (game.decisions, game.sound)
            for game in reversed(recent)
        ]
        chart = b""
        whole = [day for day in dailies if day.whole]
        if ratings or whole:
            from_first = [INITIAL_RATING, *ratings] if 0 < len(ratings) < boards.MAX_RATINGS else ratings
            job = partial(jobs.progress_chart, from_first, whole[-stats.CHARTED_DAYS :], say)
            chart = await self.worker.run(job, user=reply.user)
        return Progress(dailies, trend(judged), chart)


def _current_query(reply: Reply, opened: buttons.Query) -> buttons.Query:
    """Return the query that the clicked leaderboard shows now."""
    if reply.revision is None:
        return opened
    query = revision.decode(reply.revision, opened)
    fields = opened.board, opened.period, opened.preset
    board = selected(reply.components, buttons.ChooseBoard(*fields)) or opened.board
    preset_or_month = selected(reply.components, buttons.ChoosePreset(*fields)) or query.preset
    return replace(query, board=board, preset=preset_or_month)


def _month(query: buttons.Query, server: Server) -> int:
    """Return the number of the month whose season the query asks for."""
    if query.preset.isdigit():
        return int(query.preset)
    this_month = month_of(server.calendar.day_at(now()).date)
    return this_month - 1 if query.period == "last_month" else this_month
