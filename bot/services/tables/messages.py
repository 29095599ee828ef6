"""Keeping a table's messages in step with it. What to do is read from the state alone, so it can always be redone."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

import discord
from msgspec.structs import replace

from bot.chat import access
from bot.chat.background import Background
from bot.chat.delivery import Delivery, Undelivered
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.tables.drawing import Drawing, PostedTurns
from bot.services.tables.sessions import Sessions
from bot.store.database import StoreError
from bot.table import clock, display, ending
from bot.table.table import Change, Table

log = logging.getLogger(__name__)
RETRIES = (10, 20, 60, 300)  # seconds before each further try, while Discord's trouble looks transient


@dataclass
class _Queue:
    """Keeps one table's messages in order. It lives only while something is being shown."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    delivered: int = -1  # the latest version


class Messages:
    """When a computer may play it announces `computer_to_move`, with the table and a reply that reaches it."""

    def __init__(
        self,
        client: discord.Client,
        sessions: Sessions,
        drawing: Drawing,
        background: Background,
        stand_ins: Mapping[str, str],
    ) -> None:
        self._client = client
        self._sessions = sessions
        self._drawing = drawing
        self._background = background
        self._stand_ins = stand_ins
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()
        self._behind: dict[int, int] = {}  # the tables whose messages are out of date, and since when

    async def show(
        self, table: Table, reply: Reply | None, *, repost: bool = False, again: bool = False, tries: int = 0
    ) -> bool:
        """Bring the channel up to date, and say whether it is: in a new message with `repost`, or anyway `again`."""
        queue = self._queue(table)
        async with queue.lock:
            if queue.delivered >= table.version and not (repost or again):
                return True  # another click's redraw has shown this change too
            try:
                asked = table
                table = max(table, await self._sessions.get(table.id), key=lambda each: each.version)
                repost = repost and table.display.message == asked.display.message  # those that queued up share one
                table = await self._draw(table, reply, repost=repost)
                queue.delivered = table.version
            except Undelivered as failure:
                await self._failed(table, reply, failure, tries)
            except StoreError as error:  # the move itself is safe, and must not be reported as lost
                log.error("%s Game %d may be shown twice.", error, table.id)
                self._retry(table, reply, tries)
        if table.contest and table.over and reply:
            self._client.dispatch("entry_over", table.contest, reply)
        if table.computer_to_move:
            self._client.dispatch("computer_to_move", table, reply)
        return queue.delivered >= table.version

    async def show_privately(self, table: Table, reply: Reply) -> None:
        """Give its player a new copy of a private board. The first click on it makes it the live one."""
        shown = replace(table, place=replace(table.place, language=reply.language))
        await reply.private(await self._drawing.screen(shown))
        if table.computer_to_move:
            self._client.dispatch("computer_to_move", table, reply)

    async def remind(self, table: Table) -> None:
        if access.can_post(self._client, table.place.guild, table.place.channel):
            delivery = Delivery(
                self._client, self._stand_ins, table.place.channel, None, use_bot_token=table.place.bot_can_post
            )
            await self._drawing.ping(table, delivery)

    async def edit_posted(self, told: PostedTurns, screen: Screen) -> None:
        """Improve a message that has been sent, unless it is a board that has been redrawn since."""
        with suppress(Undelivered):
            if not told.table.options.quiet:
                await told.delivery.edit(told.message, screen)
                return
            queue = self._queue(told.table)
            async with queue.lock:
                table = await self._sessions.get(told.table.id)
                if (table.phase, table.display.message) == (told.table.phase, told.message):
                    await told.delivery.edit(told.message, screen)

    def _queue(self, table: Table) -> _Queue:
        return self._queues.get(table.id) or self._queues.setdefault(table.id, _Queue())

    async def abandon(self, table_id: int) -> None:
        """Close a game whose channel can no longer be played in, without trying to tell it."""
        self._behind.pop(table_id, None)
        table = await self._sessions.change(table_id, _abandon)
        log.info("Game %d was closed, because channel %d is gone or locked.", table.id, table.place.channel)

    async def _draw(self, table: Table, reply: Reply | None, *, repost: bool) -> Table:
        """Draw the table, with a clock that has run only while its board could be seen."""
        place = table.place
        if table.computer_to_move and not place.bot_can_post and not repost:
            return table  # an answer has few messages to spend, so the computers' turns are told together
        if place.bot_can_post and not reply and not access.can_post(self._client, place.guild, place.channel):
            table = await self._sessions.change(table.id, partial(display.set_reach, reach="clicks"))
        if place.private and not (reply and reply.reaches(table.display.message)):
            return table
        channel = reply.channel if reply and place.private else place.channel
        delivery = Delivery(self._client, self._stand_ins, channel, reply, use_bot_token=table.place.bot_can_post)
        since = self._behind.setdefault(table.id, now())
        await self._drawing.draw(table, delivery, repost=repost)
        self._behind.pop(table.id, None)
        credit = partial(clock.credit_delay, seconds=now() - since, now=now(), new_page=not display.in_place(table))
        if credit(table).table != table:
            table = await self._sessions.change(table.id, credit)
            await self._drawing.draw(table, delivery, repost=False)  # for the countdown
        return table

    async def _failed(self, table: Table, reply: Reply | None, failure: Undelivered, tries: int) -> None:
        if failure.closed:
            await self.abandon(table.id)
        elif failure.transient:
            self._retry(table, reply, tries)
        else:
            self._behind.pop(table.id, None)
            if table.over:
                await self._drawing.note(table, table.display.message)  # nobody can be told, so stop trying
            elif failure.forbidden and not reply:
                await self._sessions.change(table.id, partial(display.set_reach, reach="refused"))

    def _retry(self, table: Table, reply: Reply | None, tries: int) -> None:
        if tries < len(RETRIES):
            self._background.later(RETRIES[tries], partial(self.show, table, reply, tries=tries + 1))
        elif table.over:
            self._behind.pop(table.id, None)


def _abandon(table: Table) -> Change:
    table, events = Change(table) if table.over else ending.close(table, "lost")
    return Change(display.posted(table, table, table.display.message).table, events)
