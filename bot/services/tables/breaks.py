"""Resuming a game after a break, and limiting how many solo breaks a person keeps."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.chat.background import Work
from bot.chat.time import now
from bot.delivery.presenter import Presenter
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.locks import Locks
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.store import pending_redraws
from bot.table import breaks, checks, ending
from bot.table.table import Change, Table


@dataclass
class Breaks:
    sessions: Sessions
    presenter: Presenter[Table]
    announcements: Announcements

    def __post_init__(self) -> None:
        self._hosts = Locks()  # a person's breaks are not counted while one is being resumed
        self._redraw_pending = self.announcements.redraw_pending
        self.announcements.phase_changed.listen(self._on_phase_changed)

    async def resume(self, table: Table) -> Table:
        """Resume a game from its break and return the table. Call it inside a batch, which delivers the result.

        Raise ChannelTaken if its channel has a busy game. A private game suspends or closes its host's other private
        game instead.
        """
        resume = partial(breaks.resume, now=now())
        async with self._hosts[table.host]:
            resume(await self.sessions.get(table.id))  # so that a refusal, or a double tap, replaces nobody's game
            if table.layout.is_public:
                async with self.sessions.taking_channel(table.venue):
                    return await self.sessions.change(table.id, resume)
            await self.sessions.suspend_private_tables(table.host)
            self.presenter.repost(table.id, keys.live(table, await self.presenter.view(table.id)))
            return await self.sessions.change(table.id, resume)

    def _on_phase_changed(self, table: Table) -> Work | None:
        return self._close_oldest(table.host) if table.on_break and table.solo else None

    async def _close_oldest(self, user: int) -> None:
        """Close a user's oldest solo games on a break, beyond the MAX_SOLO_BREAKS that they may keep."""
        async with self._hosts[user]:
            kept = await self.sessions.breaks_of(user)
        solo = [table for table in kept if table.solo and user in table.seated]
        for table in sorted(solo, key=lambda table: (table.deadline, table.id))[: -breaks.MAX_SOLO_BREAKS]:
            with suppress(Refusal):
                await self.sessions.change(table.id, _close, pending_redraws.add(table.id, table.venue.guild))
            self._redraw_pending.announce()


def _close(table: Table) -> Change:
    checks.on_break(table)
    return ending.close(table, "crowded_out")
