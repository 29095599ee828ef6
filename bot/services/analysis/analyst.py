"""Asking the worker about a game: the best move, a review, or the summary at its end."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.game.dice import Thrower
from bot.game.events import Event
from bot.game.replay import replay
from bot.game.rules import Rules
from bot.game.scoring import Dice
from bot.game.state import Game
from bot.services.analysis import jobs
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.locks import Locks
from bot.store import games, league
from bot.store.database import Database, StoreError
from bot.strategy import limits, parts
from bot.strategy.moves import Mistake, Move, Verdict
from bot.strategy.puzzles import Lesson, Puzzle
from bot.table.keys import ContestKey
from bot.table.refusals import GameOver
from bot.table.table import Playing, Table
from bot.words import players
from bot.words.language import Language

log = logging.getLogger(__name__)
THROWS_DEALT = 20  # for each of par's turns; a longer turn is very rare, and takes a second job


async def judge_in_parts(worker: Worker, history: Sequence[Event], *, user: int = 0, host: int = 0) -> Verdict:
    """Judge a game's log in short jobs, one after another, so that any other job waits for one of them at most."""
    game = replay(history[:1])
    verdicts = []
    for events in parts.split(history):
        verdict, game = await worker.run(partial(jobs.verdict, game, events), user=user, host=host)
        verdicts.append(verdict)
    return parts.merge(verdicts)


@dataclass
class Analyst:
    """Runs analyses in the worker. It never waits for a solve, so it gives estimates until the rules are solved."""

    database: Database
    worker: Worker
    solves: SolveQueue
    announcements: Announcements

    def __post_init__(self) -> None:
        self._judging = Locks()
        self._entries = asyncio.Lock()
        self.announcements.phase_changed.listen(self._on_phase_changed)
        self.announcements.entry_changed.listen(lambda table, *_: self._on_entry_over(table) if table.over else None)

    async def _on_phase_changed(self, table: Table) -> None:
        """Request a solve when a game starts, and judge the game when it ends, even if its result cannot be posted."""
        if isinstance(table.phase, Playing):
            self._request_solve(table.phase.game, table.host)
        elif table.over and table.game and table.game.thrown:
            await self.judge(table.id, host=table.host)

    async def _on_entry_over(self, table: Table) -> None:
        """Judge a contest's finished tables one at a time.

        A contest's close ends hundreds at once, and this way a computer's move waits for one at most.
        """
        async with self._entries:
            await self._on_phase_changed(table)

    def _request_solve(self, game: Game, user: int) -> None:
        if limits.uses_solution(game):
            self.solves.request(game.rules, user)

    async def par(self, rules: Rules, key: ContestKey, throw: Thrower) -> int:
        """Return the best computer's score on a daily's dice. They are thrown here, since `throw` may not pickle."""
        dealt: dict[tuple[int, int], Dice] = {}
        first = 1
        while True:
            dealt |= key.deal(rules, range(first, first + THROWS_DEALT), throw)
            if (score := await self.worker.run(partial(jobs.par, rules, dealt))) is not None:
                return score
            first += THROWS_DEALT

    async def computer_move(self, game: Game, host: int) -> Move:
        """Return the computer's move, chosen in the worker unless it can only roll.

        For the perfect computer, also request a solve of the game's rules.
        """
        if not game.turn.throws and not game.piggyback:
            return Move("roll")
        if game.mover.computer == "perfect":
            self._request_solve(game, host)
        return await self.worker.run(partial(jobs.computer_move, game), host=host)

    async def hint(self, game: Game, user: int) -> jobs.HintResult:
        self._request_solve(game, user)
        return await self.worker.run(partial(jobs.hint, game), user=user)

    async def review(self, game_id: int, mistakes: Sequence[Mistake], user: int) -> jobs.ReviewResult:
        history = await games.events(self.database, game_id)
        return await self.worker.run(partial(jobs.review, history, mistakes), user=user)

    async def puzzle(self, lesson: Lesson, user: int) -> Puzzle:
        """Build a training puzzle from the mistake in a lesson, and request a solve of its rules."""
        history = await games.events(self.database, lesson.game_id)
        puzzle = await self.worker.run(partial(jobs.puzzle, history, lesson.mistake), user=user)
        self._request_solve(puzzle.game, user)
        return puzzle

    async def bank_from(self, rules: Rules, user: int) -> list[int | None]:
        """Return, for one die left and upwards, the turn total from which banking beats rolling, or None."""
        return await self.worker.run(partial(jobs.bank_from, rules), user=user)

    async def summary(self, table: Table, game: Game, say: Language) -> jobs.Summary:
        """Return each seat's story and the chart of a finished game.

        A failure is logged and gives an empty Summary, so that the result can still be shown.
        """
        if not game.thrown:
            return jobs.Summary()
        usernames = [player.username for player in table.players]
        people = list(zip(players.plain_names(table.players, say), usernames, strict=True))
        try:
            history = await games.events(self.database, table.id)
            return await self.worker.run(partial(jobs.summary, game.rules, history, people, say), host=table.host)
        except Exception as error:
            log.error("Game %d could not be summed up: %s", table.id, error, exc_info=not isinstance(error, StoreError))
            return jobs.Summary()

    async def verdicts(self, game_ids: Sequence[int], user: int) -> dict[int, Verdict]:
        """Return finished games' verdicts by game id, judging any that have none yet. A damaged game is left out."""
        found = await league.verdicts(self.database, game_ids)
        for game_id in game_ids:
            if game_id in found and found[game_id] is None:
                with suppress(games.Unreadable, GameOver):
                    found[game_id] = await self.judge(game_id, user)
        return {game_id: verdict for game_id in game_ids if (verdict := found.get(game_id))}

    async def judge(self, game_id: int, user: int = 0, *, host: int = 0) -> Verdict:
        """Return a game's stored verdict, or work it out and store it.

        Raise GameOver if the game was deleted. A game is judged only once, because solved tables come and go, and a
        second verdict could differ.
        """
        async with self._judging[game_id]:
            if stored := (await league.verdicts(self.database, [game_id])).get(game_id):
                return stored
            if not (history := await games.events(self.database, game_id)):
                raise GameOver  # and deleted
            verdict = await judge_in_parts(self.worker, history, user=user, host=host)
            await league.add_verdict(self.database, game_id, verdict)
            return verdict
