"""Playing the computers' turns, one throw at a time."""

import asyncio
from functools import partial

from bot.game import engine
from bot.game.refusal import Stale
from bot.strategy import opponents
from bot.strategy.coach import Move
from bot.table.sitting import Sitting
from bot.table.table import Table
from cogs.farkle.stage import Stage
from cogs.farkle.summary import solution
from cogs.reply import Reply

PAUSE = 1.5  # seconds in which to read a throw, at pace 1


class Computers:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._bot = stage, stage.bot
        self._playing: dict[int, Table] = {}  # the latest that each game's task has been told

    def nudge(self, table: Table, reply: Reply | None) -> None:
        """Start playing if a computer is to move. The reply lets it post where the bot has no permissions."""
        if playing := self._playing.get(table.id):
            self._playing[table.id] = max(table, playing, key=lambda each: each.version)
        elif table.computer_to_move:
            self._playing[table.id] = table
            self._bot.chores.start(self._play(table.id, reply))

    async def _play(self, game_id: int, reply: Reply | None) -> None:
        try:
            while (table := self._playing[game_id]).computer_to_move and (game := table.game):
                await asyncio.sleep(self._bot.settings.pace * (PAUSE if game.turn.throws else PAUSE / 2))
                solved = solution(self._bot, game) if game.mover.computer == "perfect" else None
                move = await self._bot.chores.compute(partial(opponents.decide, game, solved))
                try:
                    table = await self._stage.act(table.channel, game_id, partial(_make, move, game.step), reply)
                except Stale:
                    table = await self._bot.sessions.load(table.channel, game_id)
                self.nudge(table, reply)
        except Exception as error:
            error.add_note(f"in a computer's turn in game {game_id}, which its deadline will start again")
            raise
        finally:
            del self._playing[game_id]


def _make(move: Move, step: int, sitting: Sitting) -> None:
    game = sitting.game
    if game.step != step:
        raise Stale
    if move.action == "bank":
        sitting.record(engine.bank(game, move.keep))
    elif move.action == "roll":
        sitting.record(engine.roll(game, move.keep, sitting.cup))
    else:
        sitting.take_over()
