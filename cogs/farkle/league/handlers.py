"""What /farkle leaderboard and /farkle stats do."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.reply import Reply, name_of
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.season import month_of
from bot.league.ledger import FIRST_RATING
from bot.league.periods import first_date, periods
from bot.league.progress import trend
from bot.league.standing import Page, Ranking, page_of
from bot.services.analysis import jobs
from bot.services.analysis.analyst import Analyst
from bot.services.analysis.worker import Worker
from bot.services.contests.seasons import Seasons
from bot.services.servers import Servers
from bot.store import boards, hidden, names, progress, rivals, tallies
from bot.store.database import Database, StoreError
from bot.store.rivals import Rivalry
from bot.table.server import Server
from bot.words.language import Language
from bot.words.markup import spaced
from bot.words.players import board_names
from cogs.farkle.league import buttons, leaderboard, stats
from cogs.farkle.league.boards import BOARDS, PERIODS, Section
from cogs.farkle.league.leaderboard import Season
from cogs.farkle.league.stats import Progress
from cogs.guidance import refusals

RIVALS = 3
PAST_TITLES = 12
TREND_GAMES = 60


@dataclass
class LeagueCommands:
    database: Database
    servers: Servers
    seasons: Seasons
    analyst: Analyst
    worker: Worker

    def add_routes(self, router: Router) -> None:
        for kind in (buttons.Previous, buttons.ThisPage, buttons.Next):
            router.add(kind, self._redraw)
        router.add(buttons.ChooseBoard, lambda reply, menu: self._redraw(reply, replace(menu, board=reply.choice)))
        router.add(buttons.ChoosePeriod, lambda reply, menu: self._redraw(reply, replace(menu, period=reply.choice)))
        router.add(buttons.ChoosePreset, lambda reply, menu: self._redraw(reply, replace(menu, preset=reply.choice)))

    async def leaderboard(self, reply: Reply, board: str | None, period: str, preset: str | None) -> None:
        if reply.chat == "direct":
            raise refusals.NoBoardsHere
        chosen = next(each for each in PERIODS if each == period)
        query = buttons.Query(board or ("fewest_turns" if preset else "wins"), chosen, preset or "classic")
        if not (board or preset):
            query = await self._first_with_entries(reply, query)
        await reply.post(await self._leaderboard(reply, query))

    async def _first_with_entries(self, reply: Reply, query: buttons.Query) -> buttons.Query:
        server = await self.servers.get(reply.guild)
        for name, board in BOARDS.items():
            if (await self._page(reply, replace(query, board=name), board.sections[0], server)).standings:
                return replace(query, board=name)
        return replace(query, board="season") if await self.seasons.titles(reply.guild, 0) else query

    async def _season(self, reply: Reply, say: Language) -> Season:
        month = await self.seasons.month_now(reply.guild)
        titles = (await self.seasons.titles(reply.guild, 0))[:PAST_TITLES]
        people = {
            each.user_id: await names.latest(self.database, reply.guild, each.user_id) or ("", "") for each in titles
        }
        return Season(month, titles, board_names(people, say))

    async def _redraw(self, reply: Reply, query: buttons.Query) -> None:
        await reply.edit(await self._leaderboard(reply, query))

    async def _leaderboard(self, reply: Reply, query: buttons.Query) -> Screen:
        await self._note_name(reply)
        board = BOARDS[query.board]
        server = await self.servers.get(reply.guild)
        say = reply.public(server.language)
        pages = [await self._page(reply, query, section, server) for section in board.sections]
        totals = [standing.total for page in pages for standing in page.standings]
        called = await self._names(reply, {total.user_id: (total.name, total.username) for total in totals}, say)
        caller = leaderboard.Caller(called[reply.user], reply.user in await hidden.users(self.database, reply.guild))
        season = await self._season(reply, say) if query.board == "season" else None
        return leaderboard.screen(query, pages, called, caller, server.since_time, season, say)

    async def _page(self, reply: Reply, query: buttons.Query, section: Section, server: Server) -> Page:
        board = BOARDS[query.board]
        today = server.calendar.day_at(now())
        which = query.page, reply.user, boards.PAGE if len(board.sections) == 1 else boards.PAGE // 2
        if isinstance(section.ranking, Ranking):
            period = periods(today.date)[query.period]
            preset = query.preset if board.by_preset else ""
            return await boards.page(self.database, reply.guild, section.ranking, period, preset, *which)
        if section.ranking == "season":
            return page_of(await self.seasons.tallies(reply.guild, month_of(today.date)), *which)
        scope = tallies.Scope(today, first_date(query.period, today.date), server.since_time)
        return await tallies.page(self.database, reply.guild, section.ranking, scope, *which)

    async def _note_name(self, reply: Reply) -> None:
        with suppress(StoreError):  # a database that cannot be written to can still show a board
            await names.rename(self.database, reply.guild, reply.user, reply.name, reply.interaction.user.name)

    async def _names(self, reply: Reply, shown: names.People, say: Language) -> dict[int, str]:
        """Name these people and the caller, told apart from their namesakes on any page."""
        shown = shown | {reply.user: (reply.name, reply.interaction.user.name)}
        namesakes = await names.called(self.database, reply.guild, {name for name, _ in shown.values()})
        called = board_names(namesakes | shown, say)
        marks = await self.seasons.marks(reply.guild)
        return {user: spaced(name, marks.get(user)) for user, name in called.items()}

    async def stats(self, reply: Reply, player: discord.abc.User) -> None:
        if reply.chat == "direct" and player.id != reply.user:
            raise refusals.OnlyOwnStatistics
        await self._note_name(reply)
        server = await self.servers.get(reply.guild)
        say = reply.public(server.language)
        called = await self._names(reply, {player.id: (name_of(player), player.name)}, say)
        career = await boards.career(self.database, reply.guild, player.id)
        contests = await tallies.career(self.database, reply.guild, player.id, server.calendar.day_at(now()))
        shown = await self._progress(reply, player.id, career.ratings, say)
        met = await self._rivals(reply, player.id, say)
        await reply.post(stats.screen(career, contests, shown, called[player.id], met, say))

    async def _rivals(self, reply: Reply, user: int, say: Language) -> list[tuple[str, Rivalry]]:
        """Give those whom a player has met most, and the caller if they have met at all."""
        met = await rivals.most_met(self.database, reply.guild, user, RIVALS)
        if reply.user not in (user, *(each.rival for each in met)):
            met.append(await rivals.between(self.database, reply.guild, user, reply.user))
        met = [each for each in met if each.ahead or each.behind]
        people = {each.rival: await names.latest(self.database, reply.guild, each.rival) or ("", "") for each in met}
        called = await self._names(reply, people, say)
        return [(called[each.rival], each) for each in met]

    async def _progress(self, reply: Reply, user: int, ratings: list[int], say: Language) -> Progress:
        dailies = await progress.dailies(self.database, reply.guild, user)
        recent = await progress.recent_games(self.database, reply.guild, user, TREND_GAMES)
        verdicts = await self.analyst.verdicts([game.game_id for game in recent if not game.decisions], reply.user)
        judged = [
            verdicts[game.game_id].forms[game.seat][:2] if game.game_id in verdicts else (game.decisions, game.sound)
            for game in reversed(recent)
        ]
        chart = b""
        if ratings or dailies:
            from_first = [FIRST_RATING, *ratings] if 0 < len(ratings) < boards.RATING_POINTS else ratings
            job = partial(jobs.progress_chart, from_first, dailies[-stats.CHARTED_DAYS :], say)
            chart = await self.worker.run(job, user=reply.user)
        return Progress(dailies, trend(judged), chart)
