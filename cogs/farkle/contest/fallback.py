"""What a table's commands do where there is no table, but a race, a night or an unfinished daily."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot.chat.reply import Reply
from bot.services.contests.dailies import DailyService
from bot.services.contests.service import ContestService
from bot.services.tables.flow import TableFlow
from bot.table.refusals import NoGame
from bot.table.table import Table
from cogs.farkle.contest.race import RaceCommands
from cogs.guidance import refusals

Command = Literal["join", "board", "leave", "end", "other"]


class ContestFallback:
    def __init__(self, contests: ContestService, dailies: DailyService, races: RaceCommands, flow: TableFlow) -> None:
        self._contests = contests
        self._dailies = dailies
        self._races = races
        self._flow = flow

    def wrap(
        self, at_table: Callable[[Reply], Awaitable[None]], command: Command
    ) -> Callable[[Reply], Awaitable[None]]:
        """Give a command that tries the channel's table first."""

        async def run(reply: Reply) -> None:
            try:
                await at_table(reply)
            except NoGame:
                await self._run(reply, command)

        return run

    async def _run(self, reply: Reply, command: Command) -> None:
        own = await self._own_board(reply)
        contest = next(iter(await self._contests.open_in(reply.channel)), None)
        if command == "board" and own:
            await self._flow.show_privately(own, reply)
        elif not contest:
            raise NoGame
        elif command in ("join", "board"):
            contest = await self._races.refresh_card(reply, contest)
            await (self._races.play(reply, contest.id) if command == "join" else self._races.offer(reply, contest))
        elif command == "end":
            await self._races.finish(reply, contest)
        elif command == "leave" and own and own.contest and own.contest.id == contest.id:
            await self._contests.stop_table(own.id)
            await self._flow.show_privately(await self._contests.table_of(contest.id, reply.user) or own, reply)
        else:
            raise refusals.NotRacing if command == "leave" else refusals.OnlyARace

    async def _own_board(self, reply: Reply) -> Table | None:
        for contest in await self._contests.open_in(reply.channel):
            if (table := await self._contests.table_of(contest.id, reply.user)) and not table.over:
                return table
        return await self._dailies.unfinished(reply.guild, reply.user)
