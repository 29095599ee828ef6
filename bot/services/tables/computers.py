"""Making the computers' moves, one throw at a time."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.chat.background import BackgroundTasks
from bot.chat.reply import Reply
from bot.delivery.presenter import Presenter
from bot.game.dice import Thrower
from bot.services.analysis.analyst import Analyst
from bot.services.tables.sessions import Sessions
from bot.table import checks, modes, play
from bot.table.refusals import Stale
from bot.table.table import Table

READING_PAUSE_SECONDS = 1.5  # the time for people to read a throw, at pace 1


@dataclass
class Computers:
    sessions: Sessions
    presenter: Presenter[Table]
    analyst: Analyst
    background: BackgroundTasks
    throw: Thrower
    pace: float
    _running: set[int] = field(default_factory=set)  # the ids of the tables whose task is running

    def play(self, table: Table, reply: Reply | None) -> None:
        """Start a background task that moves for as long as a computer is to move, unless one is running already.

        `reply` lets the moves be shown where the bot cannot post.
        """
        if table.computer_to_move and table.id not in self._running:
            self._running.add(table.id)
            self.background.start(self._play(table.id, reply))

    async def _play(self, table_id: int, reply: Reply | None) -> None:
        try:
            while (table := await self.sessions.get(table_id)).computer_to_move:
                with suppress(Stale):  # the game moved on while it thought
                    await self._move(table, reply)
        except Exception as error:
            error.add_note(f"in a computer's turn in game {table_id}, which its deadline will start again")
            raise
        finally:
            self._running.discard(table_id)

    async def _move(self, table: Table, reply: Reply | None) -> None:
        seat = checks.in_play(table).game.computer_to_move
        game = checks.seen_by(table, seat).game
        if modes.of(table).shows_computers_throws(table):
            await asyncio.sleep(self.pace * (READING_PAUSE_SECONDS if game.turn.throws else READING_PAUSE_SECONDS / 2))
        action, kept, _ = await self.analyst.computer_move(game.as_the_round_opened, table.host)
        move = partial(
            play.computer_move, seat=game.turn.seat, step=game.step, action=action, kept=kept, throw=self.throw
        )
        await self.sessions.change(table.id, move)
        await self.presenter.deliver(table.id, reply)
