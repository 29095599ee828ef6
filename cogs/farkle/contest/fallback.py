"""What a table's commands do where there is no table, but a race, a night or an unfinished daily."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

from bot.chat.reply import Reply
from bot.contest.contest import Contest
from bot.services.contests.dailies import DailyService
from bot.services.contests.service import ContestService
from bot.services.tables.flow import TableFlow
from bot.table.refusals import NoGame
from bot.table.table import Table
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.contest.race import RaceCommands
from cogs.guidance import refusals

Command = Literal["join", "board", "leave", "end", "other"]


class ContestFallback:
    def __init__(
        self,
        contests: ContestService,
        dailies: DailyService,
        races: RaceCommands,
        cards: ContestMessages,
        flow: TableFlow,
    ) -> None:
        self._contests = contests
        self._dailies = dailies
        self._races = races
        self._cards = cards
        self._flow = flow

    def wrap(
        self, at_table: Callable[[Reply], Awaitable[None]], command: Command
    ) -> Callable[[Reply], Awaitable[None]]:
        """Give a command that tries the channel's table first."""

        async def run(reply: Reply) -> None:
            open_here = await self._contests.open_in(reply.channel)
            for contest in open_here:
                self._cards.redraw_soon(contest.id)  # which posts a deleted card again, whatever the answer is
            try:
                await at_table(reply)
            except NoGame:
                await self._run(reply, command, open_here)

        return run

    async def _run(self, reply: Reply, command: Command, open_here: Sequence[Contest]) -> None:
        own = await self._own_board(reply, open_here)
        contest = next(iter(open_here), None)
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

    async def _own_board(self, reply: Reply, open_here: Sequence[Contest]) -> Table | None:
        for contest in open_here:
            if (table := await self._contests.table_of(contest.id, reply.user)) and not table.over:
                return table
        return await self._dailies.unfinished(reply.guild, reply.user)
