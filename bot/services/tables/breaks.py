"""Taking a game up again after a break, and keeping a person's breaks few."""

from contextlib import suppress
from functools import partial

from bot.chat.background import Work
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.locks import Locks
from bot.services.tables.flow import TableFlow
from bot.services.tables.sessions import Sessions
from bot.store import handovers
from bot.table import breaks, checks, ending
from bot.table.table import Change, Table


class Breaks:
    def __init__(self, sessions: Sessions, flow: TableFlow, announcements: Announcements) -> None:
        self._sessions = sessions
        self._flow = flow
        self._hosts = Locks()  # a person's breaks are not counted while one is being resumed
        self._handed_over = announcements.handed_over
        announcements.phase_changed.listen(self._on_phase_changed)

    async def resume(self, table: Table) -> Table:
        """Only now does the game take its channel, which is ChannelTaken if that is busy."""
        resume = partial(breaks.resume, now=now())
        async with self._hosts[table.host]:
            resume(await self._sessions.get(table.id))  # so that a refusal, or a double tap, replaces nobody's game
            if table.venue.private:
                await self._sessions.put_by_private(table.host)
                return await self._sessions.change(table.id, resume)
            async with self._sessions.taking_channel(table.venue.channel) as replaced:
                table = await self._sessions.change(table.id, resume)
        if replaced:
            self._flow.show_soon(replaced.id)
        return table

    def _on_phase_changed(self, table: Table) -> Work | None:
        return self._close_oldest(table.host) if table.on_break and table.solo else None

    async def _close_oldest(self, user: int) -> None:
        async with self._hosts[user]:
            kept = await self._sessions.breaks_of(user)
        solo = [table for table in kept if table.solo and user in table.seated]
        for table in sorted(solo, key=lambda table: (table.deadline, table.id))[: -breaks.MOST_SOLO]:
            with suppress(Refusal):
                await self._sessions.change(table.id, _close, handovers.add(table.id, table.venue.guild))
            self._handed_over.announce()


def _close(table: Table) -> Change:
    checks.on_break(table)
    return ending.close(table, "crowded_out")
