"""Asking the worker about a game: the best move, a review, or the summary at its end."""

import logging
from functools import partial

from bot.game.state import Game
from bot.services.analysis import jobs
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.locks import Locks
from bot.store import games, league
from bot.store.database import Database, StoreError
from bot.strategy import limits
from bot.strategy.moves import Move, Verdict
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language

log = logging.getLogger(__name__)


class Analyst:
    """It never waits for a solve. Until a game's rules are solved, its answers are estimates."""

    def __init__(self, database: Database, worker: Worker, solves: SolveQueue, announcements: Announcements) -> None:
        self._database = database
        self._worker = worker
        self._solves = solves
        self._judging = Locks()
        announcements.phase_changed.listen(self._on_phase_changed)

    async def _on_phase_changed(self, table: Table) -> None:
        """Solve as a game starts. Judge it as it ends, whether or not its result can be posted."""
        if table.game and not table.over:
            self._prepare(table.game)
        elif table.game and table.game.thrown:
            await self._judge(table)

    def _prepare(self, game: Game) -> None:
        if limits.uses_table(game):
            self._solves.request(game.rules)

    async def best_move(self, game: Game) -> Move:
        if not game.turn.throws:
            return Move("roll")
        return (await self._worker.run(partial(jobs.hint, game))).moves[0]

    async def computer_move(self, game: Game) -> Move:
        if not game.turn.throws and not game.piggyback:
            return Move("roll")
        if game.mover.computer == "perfect":
            self._prepare(game)
        return await self._worker.run(partial(jobs.computer_move, game))

    async def hint(self, game: Game, user: int) -> jobs.HintResult:
        self._prepare(game)
        return await self._worker.run(partial(jobs.hint, game), user=user)

    async def review(self, table: Table, seat: int | None, user: int) -> jobs.ReviewResult:
        verdict = await self._judge(table)
        history = await games.events(self._database, table.id)
        return await self._worker.run(partial(jobs.review, history, verdict, seat), user=user)

    async def summary(self, table: Table, game: Game, say: Language) -> jobs.Summary:
        """Draw the chart. The result is shown even if this fails."""
        if not game.thrown:
            return jobs.Summary()
        usernames = [player.username for player in table.players]
        people = list(zip(players.plain_names(table.players, say), usernames, strict=True))
        try:
            history = await games.events(self._database, table.id)
            return await self._worker.run(partial(jobs.summary, game.rules, history, people, say))
        except Exception as error:
            log.error("Game %d could not be summed up: %s", table.id, error, exc_info=not isinstance(error, StoreError))
            return jobs.Summary()

    async def _judge(self, table: Table) -> Verdict:
        """Judge a game once. A second time could differ, since solved tables come and go."""
        async with self._judging[table.id]:
            if stored := await league.verdict(self._database, table.id):
                return stored
            verdict = await self._worker.run(partial(jobs.verdict, await games.events(self._database, table.id)))
            await league.add_verdict(self._database, table.id, verdict)
            return verdict
