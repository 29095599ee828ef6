"""Deleting a person's data. The request is stored first, so that a crash cannot leave it half done."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.chat.background import Background, Work
from bot.game.refusals import Refusal
from bot.services.tables.sessions import Sessions
from bot.store import people
from bot.store.database import Database, StoreError
from bot.table import seats
from bot.table.table import Table

log = logging.getLogger(__name__)
BATCH = 200  # finished games rewritten in one commit, which other games' moves wait for
RETRY = 60
Show = Callable[[Table, None], Work]


class Erasure(commands.Cog):
    def __init__(
        self, database: Database, sessions: Sessions, background: Background, show: Show, done: Callable[[], object]
    ) -> None:
        self._done = done
        self._database = database
        self._sessions = sessions
        self._background = background
        self._show = show

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for user in await people.awaiting_erasure(self._database):
            self._background.start(self.finish(user))

    async def request(self, user: int) -> None:
        await self._database.write(people.request_erasure(user))

    async def finish(self, user: int) -> bool:
        """Remove a person's id and name everywhere. Say whether that is done, or will be tried again."""
        try:
            left = await self._erase(user)
        except StoreError as error:
            log.error("%s A deletion will be tried again.", error)
            self._background.later(RETRY, partial(self.finish, user))
            return False
        for table in left:
            self._background.start(self._show(table, None))
        return True

    async def _erase(self, user: int) -> list[Table]:
        """Return the live games that they were taken out of."""
        held = await people.tables(self._database, user)
        forget = partial(seats.forget, user=user)
        left = []
        await self._sessions.delete([game.id for game in held if game.theirs_alone])
        shared = [game for game in held if not game.theirs_alone]
        for game in shared:
            if game.status == "live":
                with suppress(Refusal):  # leaving comes first, so that it is a loss like any other
                    await self._sessions.change(game.id, partial(seats.leave, user=user))
                with suppress(Refusal):
                    left.append(await self._sessions.change(game.id, forget))
        finished = [game.id for game in shared if game.status != "live"]
        for start in range(0, len(finished), BATCH):
            await self._sessions.change_finished(finished[start : start + BATCH], forget)
        await self._database.write(*people.erase(user, stand_in=-1 - secrets.randbits(62)))
        self._done()
        await self._database.scrub()
        return left
