"""Playing the computers' turns, one throw at a time."""

import asyncio
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.chat.background import Background
from bot.chat.reply import Reply
from bot.game.dice import Thrower
from bot.services.analysis.analyst import Analyst
from bot.services.tables.messages import Messages
from bot.services.tables.sessions import Sessions
from bot.table import play
from bot.table.refusals import Stale
from bot.table.table import Table

PAUSE = 1.5  # seconds in which to read a throw, at pace 1


class Computers(commands.Cog):
    def __init__(
        self,
        sessions: Sessions,
        messages: Messages,
        analyst: Analyst,
        background: Background,
        throw: Thrower,
        pace: float,
    ) -> None:
        self._sessions = sessions
        self._messages = messages
        self._analyst = analyst
        self._background = background
        self._throw = throw
        self._pace = pace
        self._playing: set[int] = set()

    @commands.Cog.listener()
    async def on_computer_to_move(self, table: Table, reply: Reply | None) -> None:
        """The reply lets a computer post where the bot has no permissions."""
        if table.id not in self._playing:
            self._playing.add(table.id)
            self._background.start(self._play(table.id, reply))

    async def _play(self, table_id: int, reply: Reply | None) -> None:
        try:
            while (table := await self._sessions.get(table_id)).computer_to_move and (game := table.game):
                if table.place.bot_can_post:  # elsewhere their turns are told together, afterwards
                    await asyncio.sleep(self._pace * (PAUSE if game.turn.throws else PAUSE / 2))
                action, kept, _ = await self._analyst.computer_move(game)
                move = partial(play.computer_move, step=game.step, action=action, kept=kept, throw=self._throw)
                with suppress(Stale):
                    await self._messages.show(await self._sessions.change(table_id, move), reply)
        except Exception as error:
            error.add_note(f"in a computer's turn in game {table_id}, which its deadline will start again")
            raise
        finally:
            self._playing.discard(table_id)
