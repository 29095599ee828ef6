"""Acting on stored deadlines. A clock runs only while its player can play, so any outage is given back."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.alarms import RETRY, AlarmClock, Alarms
from bot.chat.pacer import Pacer, Priority
from bot.chat.shards import serves, shard_of
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.tables.flow import TableFlow
from bot.services.tables.sessions import Sessions
from bot.services.uptime import HEARTBEAT, Uptime
from bot.store import games
from bot.store.database import Database, StoreError
from bot.table import clock
from bot.table.table import Change, Table

BATCH = 50  # games caught up together, so that they share a commit


class Deadlines:
    """Only deadlines are kept in memory, and only for the shards that this process is connected to."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        sessions: Sessions,
        flow: TableFlow,
        uptime: Uptime,
        pacer: Pacer,
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._client = client
        self._database = database
        self._sessions = sessions
        self._flow = flow
        self._uptime = uptime
        self._pacer = pacer
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._breaks = Alarms(alarm_clock, self._on_alarm)  # apart, since no outage is given back to them
        self._unplayable_since: dict[int, int] = {}  # by table
        announcements.table_changed.listen(self._on_table_changed)
        announcements.save_failed.listen(self._on_save_failed)
        announcements.outage_over.listen(Alarms(alarm_clock, self._catch_up).set_now)

    def __len__(self) -> int:
        """Count the tables that have an alarm."""
        return len(self._alarms)

    def set_alarm(self, table: Table) -> None:
        self._unplayable_since.pop(table.id, None)
        due = clock.alarm(table)
        waits_for_a_press = due <= now() and clock.timeout_needs_a_press(table)
        self._alarms.cancel(table.id)
        self._breaks.cancel(table.id)
        if table.over or waits_for_a_press or not serves(self._client, table.venue.guild):
            return
        if table.on_break:
            self._breaks.set(table.id, due)
        else:
            self._alarms.set(table.id, due)
            self._uptime.start_heartbeat(lambda: bool(self._alarms))

    def _on_table_changed(self, before: Table | None, change: Change) -> None:
        table = change.table
        if change.events:
            self._unplayable_since.pop(table.id, None)
        # A deadline that has moved later is left to its alarm, which looks again before it acts.
        sooner = before and table.deadline != before.deadline and clock.alarm(table) < clock.alarm(before)
        if table.over or table.on_break or table.id not in self._alarms or sooner:
            self.set_alarm(table)

    def _on_save_failed(self, table: Table) -> None:
        if not table.over and serves(self._client, table.venue.guild):
            self._retry_and_credit_time(table.id, now(), min(max(table.deadline - now(), RETRY), HEARTBEAT))

    def _retry_and_credit_time(self, table_id: int, since: int, wait: int) -> None:
        self._unplayable_since.setdefault(table_id, since)
        self._alarms.set(table_id, now() + wait)

    async def _on_alarm(self, table_id: int) -> None:
        since = self._unplayable_since.pop(table_id, None)
        try:
            table = await self._sessions.load(table_id)
            if down_since := self._uptime.down_since(shard_of(self._client, table.venue.guild)):
                self._retry_and_credit_time(table_id, since or down_since, RETRY)
            elif since:
                await self._credit_outage(table_id, since)
            elif clock.alarm(table) > now():
                self.set_alarm(table)
            else:
                async with self._pacer.turn(Priority.BOARD):
                    await (self._remind if table.deadline > now() else self._expire)(table)
        except StoreError:
            self._unplayable_since.setdefault(table_id, since or now())
            raise

    async def _remind(self, table: Table) -> None:
        """It is noted before it is sent, so that no restart can send it twice."""
        try:
            table = await self._sessions.change(table.id, partial(clock.remind, now=now()))
        except Refusal:
            self.set_alarm(await self._sessions.get(table.id))
        else:
            self.set_alarm(table)
            await self._flow.remind(table)

    async def _expire(self, table: Table) -> None:
        # Drawing the board once more proves that the player could see it, and that they will see the timeout.
        if clock.timed(table) and not await self._flow.show(table, None, again=True):
            table = await self._sessions.get(table.id)
            if clock.timed(table) and table.venue.bot_can_post:
                self._retry_and_credit_time(table.id, table.deadline, clock.TIMERS["normal"] // 2)
            return
        after = await self._sessions.change(table.id, partial(clock.expire, now=now()))
        self.set_alarm(after)
        await self._flow.show(after, None)

    async def _catch_up(self, shard: int) -> None:
        """Give a shard's games their time back."""
        since = self._uptime.down_since(shard) or now()
        harmed = [
            game.id
            for game in await games.unfinished(self._database)
            if shard_of(self._client, game.guild) == shard
            and not clock.out_of_harms_way(self._alarms.due(game.id) or self._breaks.due(game.id) or 0, since, now())
        ]
        for table_id in harmed:
            self._alarms.cancel(table_id)
        for start in range(0, len(harmed), BATCH):
            await asyncio.gather(*(self._credit_outage(each, since) for each in harmed[start : start + BATCH]))
        await self._uptime.caught_up(shard)

    async def _credit_outage(self, table_id: int, since: int) -> None:
        """Then redraw the table if its message now misleads, or a computer must play on."""
        with suppress(Refusal):
            old = await self._sessions.get(table_id)
            ran_out = old.deadline <= now() + RETRY and (clock.timed(old) or not old.game)
            credit = partial(clock.credit_outage, down_since=since, now=now())
            self.set_alarm(await self._sessions.change(table_id, credit))
            if not old.on_break and (ran_out or old.display.page != old.page or old.computer_to_move):
                self._flow.show_soon(table_id)
