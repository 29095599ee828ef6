"""Redrawing the tables that were changed from outside, perhaps by a process that does not serve their shard."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.alarms import AlarmClock, Alarms
from bot.chat.shards import serves
from bot.chat.time import now
from bot.delivery.presenter import Presenter
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.sessions import Sessions
from bot.store import pending_redraws, people
from bot.store.database import Database
from bot.table.table import Table

POLL_SECONDS = 20  # only where other processes share the database


@dataclass
class PendingRedraws:
    client: discord.AutoShardedClient
    database: Database
    sessions: Sessions
    presenter: Presenter[Table]
    deadlines: Deadlines
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        self._person_erased = self.announcements.person_erased
        self._last_erasure: str | None = None
        self._unshown: set[int] = set()  # taken from the database, and kept here in case it fails next
        self._alarms = Alarms(self.alarm_clock, self._poll)
        self.announcements.outage_over.listen(lambda _shard: self._alarms.set_now(0))
        self.announcements.redraw_pending.listen(lambda: self._alarms.set_now(0))

    async def _poll(self, _key: int) -> None:
        """Take this process's tables from the database's queue of pending redraws, and reload and redraw each."""
        if self.client.shard_ids:
            self._alarms.set(0, now() + POLL_SECONDS)
            await self._notice_erasures()
        ours = [game.id for game in await pending_redraws.load_all(self.database) if serves(self.client, game.guild)]
        if ours:
            await self.database.write(pending_redraws.remove(ours))  # first, so that a later change is not missed
        self._unshown.update(ours)
        for table_id in list(self._unshown):
            with suppress(Refusal):
                self.deadlines.set_alarm(await self.sessions.load(table_id))
                self.presenter.request_update(table_id)
            self._unshown.discard(table_id)

    async def _notice_erasures(self) -> None:
        """Announce `person_erased`, to clear caches, if any process has erased someone since the last poll."""
        before = self._last_erasure
        self._last_erasure = await people.erasure_token(self.database)
        if before not in (None, self._last_erasure):
            self._person_erased.announce()
