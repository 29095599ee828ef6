"""Deleting a person's data. The request is stored first, so that a crash cannot leave it half done."""

import logging
import secrets
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.contests.tries import SpentTries
from bot.services.tables.sessions import Sessions
from bot.store import pending_redraws, people
from bot.store.database import Database, StoreError, Unconfirmed
from bot.table import seats

log = logging.getLogger(__name__)
BATCH_SIZE = 200  # finished games rewritten in one commit, which other games' moves wait for


class Erasure(commands.Cog):
    def __init__(
        self,
        database: Database,
        sessions: Sessions,
        tries: SpentTries,
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._database = database
        self._sessions = sessions
        self._tries = tries
        self._announcements = announcements
        self._alarms = Alarms(alarm_clock, self._erase)
        self._scrubs = Alarms(alarm_clock, self._scrub)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for user in await people.awaiting_erasure(self._database):
            self._alarms.set_now(user)

    async def request(self, user: int) -> None:
        """Store a person's request to delete their data. `finish` carries it out, and so does the next start."""
        try:
            await self._database.write(people.request_erasure(user))
        except Unconfirmed:  # it may have been stored, and they did ask
            self._alarms.set_to_retry(user)
            raise

    async def finish(self, user: int) -> bool:
        """Remove a person's id and name everywhere.

        Return True if that is done, or False if the database failed and a retry is scheduled.
        """
        try:
            await self._erase(user)
        except StoreError as error:
            log.error("%s A deletion will be tried again.", error)
            self._alarms.set_to_retry(user)
            return False
        return True

    async def _erase(self, user: int) -> None:
        """Delete the games that only this person played, take them out of the rest, and anonymise their results."""
        await self._tries.remember(user)  # first, since an entry goes with its game
        theirs = await people.games_of(self._database, user)
        forget = partial(seats.forget, user=user)
        await self._sessions.delete([game.id for game in theirs if game.theirs_alone])
        shared = [game for game in theirs if not game.theirs_alone]
        for game in shared:
            if game.under_way:
                with suppress(Refusal):  # leaving comes first, so that it is a loss like any other
                    await self._sessions.change(game.id, partial(seats.leave_unnamed, user=user))
                with suppress(Refusal):
                    await self._sessions.change(game.id, forget, pending_redraws.add(game.id, game.guild_id))
        finished = [game.id for game in shared if not game.under_way]
        for start in range(0, len(finished), BATCH_SIZE):
            await self._sessions.change_finished(finished[start : start + BATCH_SIZE], forget)
        await self._database.write(*people.erase(user, stand_in=-1 - secrets.randbits(62)))
        self._announcements.redraw_pending.announce()
        self._announcements.person_erased.announce()
        for guild in {game.guild_id for game in shared}:
            self._announcements.hidden_changed.announce(guild)
        await self._scrub(0)

    async def _scrub(self, key: int) -> None:
        """Have the database wipe deleted data from its files, and schedule a retry if it cannot yet."""
        if not await self._database.scrub():
            self._scrubs.set_to_retry(key)
