"""Acting on stored deadlines.

A timer runs only while its player can play, so the time of an outage is credited back.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.alarms import RETRY_SECONDS, AlarmClock, Alarms
from bot.chat.background import Work
from bot.chat.reply import Reply
from bot.chat.shards import serves, shard_of
from bot.chat.time import now, precise_now
from bot.delivery.presenter import Presenter
from bot.delivery.view import Delivery
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.services.uptime import HEARTBEAT_SECONDS, Uptime
from bot.store import games
from bot.store.database import Database, StoreError, Unconfirmed
from bot.table import clock
from bot.table.table import Change, Table, Transition

BATCH_SIZE = 50  # games caught up together, so that they share a commit


@dataclass
class Deadlines:
    """Only deadlines are kept in memory, and only for the shards that this process is connected to."""

    client: discord.AutoShardedClient
    database: Database
    sessions: Sessions
    presenter: Presenter[Table]
    uptime: Uptime
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        self._alarms = Alarms(self.alarm_clock, self._on_alarm)
        self._breaks = Alarms(self.alarm_clock, self._on_alarm)  # apart, since no outage is given back to them
        self._unplayable_since: dict[int, int] = {}  # by table
        self._awaiting_redraw: set[int] = set()  # the tables whose timeout waits for their board to be drawn
        self._crediting: set[int] = set()  # the tables being redrawn to show a credited deadline
        self._short_delays: dict[int, tuple[int, float]] = {}  # by table: a deadline, and the seconds owed beyond it
        self.announcements.table_changed.listen(self._on_table_changed)
        self.announcements.save_failed.listen(self._on_save_failed)
        self.announcements.outage_over.listen(Alarms(self.alarm_clock, self._catch_up).set_now)

    def __len__(self) -> int:
        """Count the tables that have an alarm."""
        return len(self._alarms)

    def set_alarm(self, table: Table) -> None:
        """Replace a table's alarm with one for its next reminder or deadline.

        It gets none if it is over, its timeout waits for a press, or another process serves it.
        """
        self._unplayable_since.pop(table.id, None)
        self._awaiting_redraw.discard(table.id)
        self._crediting.discard(table.id)
        if not clock.is_timed(table):
            self._short_delays.pop(table.id, None)
        due = clock.next_alarm(table)
        waits_for_a_press = due <= now() and clock.timeout_needs_a_press(table)
        self._alarms.cancel(table.id)
        self._breaks.cancel(table.id)
        if table.over or waits_for_a_press or not serves(self.client, table.venue.guild):
            return
        if table.on_break:
            self._breaks.set(table.id, due)
        else:
            self._alarms.set(table.id, due)
            self.uptime.start_heartbeat(lambda: bool(self._alarms))

    def _on_table_changed(self, before: Table | None, change: Change) -> None:
        table = change.table
        if change.events:
            self._unplayable_since.pop(table.id, None)
        # A deadline that has moved later is left to its alarm, which looks again before it acts.
        sooner = before and table.deadline != before.deadline and clock.next_alarm(table) < clock.next_alarm(before)
        if table.over or table.on_break or table.id not in self._alarms or sooner:
            self.set_alarm(table)

    def _on_save_failed(self, table: Table, error: StoreError) -> None:
        """Schedule a table to be read again and credited for the lost time, after a write to it failed.

        A write that got no answer may have been stored, so that table is read again soon.
        """
        if not table.over and serves(self.client, table.venue.guild):
            left = 0 if isinstance(error, Unconfirmed) else table.deadline - now()
            self._retry_and_credit_time(table.id, now(), min(max(left, RETRY_SECONDS), HEARTBEAT_SECONDS))

    def _retry_and_credit_time(self, table_id: int, since: int, wait: int) -> None:
        """Set a table's alarm for `wait` seconds from now, when it will be credited for the time from `since`."""
        self._unplayable_since.setdefault(table_id, since)
        self._alarms.set(table_id, now() + wait)

    async def _on_alarm(self, table_id: int) -> None:
        """Do whatever is due for a table: wait out or credit an outage, send a reminder, or act on its deadline."""
        since = self._unplayable_since.pop(table_id, None)
        try:
            table = await self.sessions.load(table_id)
            if down_since := self.uptime.down_since(shard_of(self.client, table.venue.guild)):
                self._retry_and_credit_time(table_id, since or down_since, RETRY_SECONDS)
            elif since:
                await self._credit_outage(table_id, since)
            elif clock.next_alarm(table) > now():
                self.set_alarm(table)
            elif table.deadline > now():
                await self._apply(table.id, clock.remind)
            elif self._grace_ends(table) > now():
                self._alarms.set(table.id, self._grace_ends(table))
            elif clock.is_timed(table):
                await self._redraw_before_timeout(table)
            else:
                await self._apply(table.id, clock.expire)
        except StoreError:
            self._unplayable_since.setdefault(table_id, since or now())
            raise

    async def _apply(self, table_id: int, move: Callable[[Table, int], Change]) -> None:
        """Make a move that takes the current time, ignoring a Refusal, and set the table's next alarm."""
        with suppress(Refusal):  # a click got there first
            await self.sessions.change(table_id, lambda table: move(table, now()))
        self.set_alarm(await self.sessions.get(table_id))

    async def _redraw_before_timeout(self, table: Table) -> None:
        """Redraw the board, after which `on_delivered` plays the timeout.

        A successful redraw shows that the player could see the board, and will see the timeout.
        """
        self._awaiting_redraw.add(table.id)
        self.presenter.redraw(table.id, keys.live(table, await self.presenter.view(table.id)))

    def on_delivered(self, table: Table, deliveries: Sequence[Delivery], reply: Reply | None) -> Work | None:
        """Give back the time for which a board was behind, or play the timeout that was waiting for its delivery."""
        if not deliveries:
            return None
        seconds = sum(each.seconds_behind for each in deliveries)
        is_new_page = any(each.first for each in deliveries)
        if table.id in self._awaiting_redraw:
            self._awaiting_redraw.remove(table.id)
            self._alarms.set_to_retry(table.id)  # in case the database fails
            if any(each.after_failure for each in deliveries):
                return self._credit_outage(table.id, table.deadline)
            if precise_now() - seconds >= table.deadline:  # it was current for as long as the clock ran
                return self._apply(table.id, clock.expire)
            return self._credit_outage(table.id, now() - int(seconds))
        was_crediting = table.id in self._crediting  # another redraw could go on for ever, so its delay becomes grace
        self._crediting.discard(table.id)
        credit = partial(clock.credit_delay, seconds=int(seconds), now=now(), new_page=is_new_page)
        is_worth_showing = is_new_page or seconds > clock.IGNORED_DELAY_SECONDS
        if is_worth_showing and not was_crediting and credit(table).table is not table:
            return self._credit_delay(table.id, credit, deliveries[-1].key, reply)
        if clock.is_timed(table):
            deadline, owed = self._short_delays.get(table.id, (0, 0.0))
            self._short_delays[table.id] = table.deadline, seconds + (owed if deadline == table.deadline else 0)
        return None

    async def _credit_delay(self, table_id: int, credit: Transition, key: str, reply: Reply | None) -> None:
        """Store a later deadline, and redraw the board to show it."""
        await self.sessions.change(table_id, credit)
        self._crediting.add(table_id)
        self.presenter.redraw(table_id, key)
        await self.presenter.deliver(table_id, reply)

    def _grace_ends(self, table: Table) -> int:
        """Return the deadline plus the delays that were too short to be worth showing as a later one."""
        deadline, owed = self._short_delays.get(table.id, (0, 0.0))
        return table.deadline + (int(owed) if deadline == table.deadline else 0)

    async def _catch_up(self, shard: int) -> None:
        """Credit a shard's unfinished games for its outage, and then mark the shard as up."""
        since = self.uptime.down_since(shard) or now()
        affected = []
        for game in await games.unfinished(self.database):
            if shard_of(self.client, game.guild) != shard:
                continue
            due = self._alarms.due(game.id) or self._breaks.due(game.id) or 0
            if not clock.can_ignore_outage(due, since, now()):
                affected.append(game.id)
        for table_id in affected:
            self._alarms.cancel(table_id)
        for start in range(0, len(affected), BATCH_SIZE):
            batch = affected[start : start + BATCH_SIZE]
            await asyncio.gather(*(self._credit_outage(each, since, assume_current=True) for each in batch))
        await self.uptime.caught_up(shard)

    async def _credit_outage(self, table_id: int, since: int, *, assume_current: bool = False) -> None:
        """Credit a table for the outage that began at `since`, and send any of its messages that are outstanding.

        The board is redrawn if its countdown has run out, or is about to.
        """
        with suppress(Refusal):
            old = await self.sessions.get(table_id)
            has_countdown = not old.on_break and (clock.is_timed(old) or not old.game)
            misleads = has_countdown and old.deadline <= now() + RETRY_SECONDS
            assume_current = assume_current and not (misleads or old.computer_to_move)
            view = await self.presenter.view(table_id)
            credit = partial(clock.credit_outage, down_since=since, now=now())
            self.set_alarm(await self.sessions.change(table_id, credit))
            if misleads:
                self.presenter.redraw(table_id, keys.live(old, view))
            await self.presenter.deliver(table_id, assume_current=assume_current)
