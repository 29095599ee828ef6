"""What follows a saved move, in order: show it, give back any time that took, and let the computers play."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.alarms import AlarmClock, Retries
from bot.chat.background import Background
from bot.chat.delivery import Deliveries, Undelivered
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.services.tables.computers import Computers
from bot.services.tables.messages import Drawn, Messages
from bot.services.tables.sessions import Sessions
from bot.store.database import StoreError
from bot.table import clock, display, ending
from bot.table.refusals import Stale
from bot.table.table import ContestRef, Table

log = logging.getLogger(__name__)


class FinishedEntry(NamedTuple):
    """What a contest does before and after the end of one of its tables is shown."""

    settle: Callable[[ContestRef], Awaitable[object]]
    post_result: Callable[[int, Reply], Awaitable[object]]


class _Behind(NamedTuple):
    """A table whose message is out of date."""

    since: int
    reply: Reply | None  # to try again with


class TableFlow:
    def __init__(
        self,
        sessions: Sessions,
        messages: Messages,
        computers: Computers,
        finished_entry: FinishedEntry,
        deliveries: Deliveries,
        pacer: Pacer,
        alarm_clock: AlarmClock,
        background: Background,
    ) -> None:
        self._sessions = sessions
        self._messages = messages
        self._computers = computers
        self._finished_entry = finished_entry
        self._deliveries = deliveries
        self._pacer = pacer
        self._background = background
        self._retries = Retries(alarm_clock, self._show_latest)
        self._behind: dict[int, _Behind] = {}
        self._computers_at_play: set[int] = set()

    async def show(self, table: Table, reply: Reply | None, *, repost: bool = False, again: bool = False) -> bool:
        """Show a table as `Messages.show` does, and go on from there. Say whether its message is now up to date."""
        finished_in = table.contest if table.over else None
        if finished_in:
            try:
                await self._finished_entry.settle(finished_in)
            except StoreError as error:  # the move itself is safe, and must not be reported as lost
                log.error("%s Game %d will be shown later.", error, table.id)
                self._try_again(table, _Behind(now(), reply))
                return False
        if reply and reply.alive:
            shown = await self._try_to_show(table, reply, repost=repost, again=again)
        else:
            async with self._pacer.turn(Priority.BOARD):
                shown = await self._try_to_show(table, None, repost=repost, again=again)
        if finished_in and reply:
            await self._finished_entry.post_result(finished_in.id, reply)
        self._let_computers_play(table, reply)
        return shown

    def show_soon(self, table_id: int) -> None:
        self._background.start(self._show_latest(table_id))

    async def show_privately(self, table: Table, reply: Reply) -> None:
        if table.contest and table.over:
            await self._finished_entry.settle(table.contest)
        await self._messages.show_privately(table, reply)
        self._let_computers_play(table, reply)

    async def remind(self, table: Table, reply: Reply | None = None) -> None:
        """Ping whoever the game is waiting for."""
        await self._messages.remind(table, reply)

    async def abandon(self, table_id: int) -> None:
        """Close a game whose channel can no longer be played in, without trying to tell it."""
        self._stop_trying(table_id)
        table = await self._sessions.change(table_id, ending.abandon)
        log.info("Game %d was closed, because channel %d is gone or locked.", table.id, table.venue.channel)

    async def _show_latest(self, table_id: int) -> None:
        behind = self._behind.get(table_id)
        async with self._pacer.turn(Priority.BOARD):
            await self.show(await self._sessions.get(table_id), behind.reply if behind else None)

    async def _try_to_show(self, table: Table, reply: Reply | None, *, repost: bool, again: bool) -> bool:
        began = now()
        venue = table.venue
        try:
            if venue.bot_can_post and not reply and not self._deliveries.can_post(venue.guild, venue.channel):
                table = await self._sessions.change(table.id, partial(display.set_reach, reach="clicks"))
            if drawn := await self._messages.show(table, reply, repost=repost, again=again):
                await self._credit_delay(drawn, reply)
        except Undelivered as failure:
            if failure.transient and not failure.closed:
                self._try_again(table, _Behind(began, reply))
            elif failure.made_private:
                await self._do_without_new_messages(table, reply)
            else:
                await self._give_up(table, failure, asked=bool(reply))
            return False
        except StoreError as error:  # the move itself is safe, and must not be reported as lost
            log.error("%s Game %d may be shown twice.", error, table.id)
            self._try_again(table, _Behind(began, reply))
            return False
        return True

    async def _credit_delay(self, drawn: Drawn, reply: Reply | None) -> None:
        """A clock runs only while its board can be seen."""
        table = drawn.table
        behind = self._stop_trying(table.id)
        seconds = now() - behind.since if behind else drawn.seconds
        credit = partial(clock.credit_delay, seconds=seconds, now=now(), new_page=not display.in_place(table))
        if credit(table).table is not table:
            table = await self._sessions.change(table.id, credit)
            await self._messages.show(table, reply, repost=False, again=False)  # for the countdown

    def _try_again(self, table: Table, behind: _Behind) -> None:
        since = self._behind.get(table.id, behind).since
        if self._retries.schedule(table.id):
            self._behind[table.id] = _Behind(since, behind.reply)
        elif table.over:
            self._stop_trying(table.id)
        else:
            self._behind[table.id] = _Behind(since, None)  # whatever shows it at last gives the time back

    def _stop_trying(self, table_id: int) -> _Behind | None:
        self._retries.cancel(table_id)
        return self._behind.pop(table_id, None)

    async def _give_up(self, table: Table, failure: Undelivered, *, asked: bool) -> None:
        self._stop_trying(table.id)
        if failure.closed:
            await self.abandon(table.id)
        elif table.over:  # nobody can be told
            await self._sessions.change(table.id, ending.abandon)
        elif failure.forbidden and not asked:
            await self._sessions.change(table.id, partial(display.set_reach, reach="refused"))

    async def _do_without_new_messages(self, table: Table, reply: Reply | None) -> None:
        self._stop_trying(table.id)
        table = await self._sessions.change(table.id, display.keep_to_one_message)
        if not (table.game or table.display.message):  # a lobby that nobody has seen must not hold its channel
            await self._sessions.change(table.id, ending.abandon)
        elif reply and not reply.reaches(table.display.message):  # so that message has no offer of the board
            self.show_soon(table.id)

    def _let_computers_play(self, table: Table, reply: Reply | None) -> None:
        """The reply lets a computer post where the bot has no permissions."""
        if table.computer_to_move and table.id not in self._computers_at_play:
            self._computers_at_play.add(table.id)
            self._background.start(self._play_computers(table.id, reply))

    async def _play_computers(self, table_id: int, reply: Reply | None) -> None:
        try:
            while (table := await self._sessions.get(table_id)).computer_to_move:
                with suppress(Stale):
                    await self.show(await self._computers.move(table), reply)
        except Exception as error:
            error.add_note(f"in a computer's turn in game {table_id}, which its deadline will start again")
            raise
        finally:
            self._computers_at_play.discard(table_id)
