"""Making a computer's moves, one throw at a time."""

import asyncio
from functools import partial

from bot.game.dice import Thrower
from bot.services.analysis.analyst import Analyst
from bot.services.tables.sessions import Sessions
from bot.table import checks, play
from bot.table.table import Table

PAUSE = 1.5  # seconds in which to read a throw, at pace 1


class Computers:
    def __init__(self, sessions: Sessions, analyst: Analyst, throw: Thrower, pace: float) -> None:
        self._sessions = sessions
        self._analyst = analyst
        self._throw = throw
        self._pace = pace

    async def move(self, table: Table) -> Table:
        """Choose and save the next move. It is Stale if the game has moved on meanwhile."""
        game = checks.in_play(table).game
        if table.venue.bot_can_post:  # elsewhere their turns are told together, afterwards
            await asyncio.sleep(self._pace * (PAUSE if game.turn.throws else PAUSE / 2))
        action, kept, _ = await self._analyst.computer_move(game, table.host)
        move = partial(play.computer_move, step=game.step, action=action, kept=kept, throw=self._throw)
        return await self._sessions.change(table.id, move)
