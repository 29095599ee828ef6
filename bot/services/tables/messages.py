"""Keeping a table's messages in step with it. What to do is read from the state alone, so it can always be redone."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec.structs import replace

from bot.chat.delivery import Deliveries, Undelivered
from bot.chat.reply import TOKEN_LIFE, Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.announcements import PostedTurns
from bot.services.tables.drawing import Drawing
from bot.services.tables.sessions import Sessions
from bot.table import display
from bot.table.table import Table

MOST_REPLIES = 1000


class Drawn(NamedTuple):
    table: Table  # the state that was drawn, as it was before its message was noted
    seconds: int  # that it took


@dataclass
class _Queue:
    """Keeps one table's messages in order. It lives only while something is being shown."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    delivered: int = -1  # the latest version


class Messages:
    """It decides nothing about a game, and changes nothing but the note of which message shows it."""

    def __init__(self, sessions: Sessions, drawing: Drawing, deliveries: Deliveries) -> None:
        self._sessions = sessions
        self._drawing = drawing
        self._deliveries = deliveries
        # Where the bot cannot post, by table: the last answer that could edit its message, for changes made elsewhere.
        self._replies: TTLCache[int, Reply] = TTLCache(MOST_REPLIES, TOKEN_LIFE)
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    async def show(self, table: Table, reply: Reply | None, *, repost: bool, again: bool) -> Drawn | None:
        """Draw this table's latest state, or raise Undelivered. Return None if there was nothing to draw.

        `repost` puts it in a new message at the bottom of the chat. `again` draws it even if it is showing already.
        """
        queue = self._queue(table)
        async with queue.lock:
            if queue.delivered >= table.version and not (repost or again):
                return None  # another click's redraw has shown this change too
            latest = max(table, await self._sessions.get(table.id), key=lambda each: each.version)
            repost = repost and latest.display.message == table.display.message  # those that queued up share one
            venue = latest.venue
            if latest.computer_to_move and not venue.bot_can_post and not repost:
                return None  # an answer has few messages to spend, so the computers' turns are told together
            if not venue.bot_can_post and not repost:
                reply = self._reaching(latest, reply)
            if venue.private and not (reply and reply.reaches(latest.display.message)):
                return None
            channel = reply.channel if reply and venue.private else venue.channel
            delivery = self._deliveries.to(venue.guild, channel, reply, use_bot_token=venue.bot_can_post)
            began = now()
            await self._drawing.draw(latest, delivery, repost=repost)
            queue.delivered = latest.version
            if reply and not venue.bot_can_post and not latest.contest:
                self._replies[latest.id] = reply
            return Drawn(latest, now() - began)

    def _reaching(self, table: Table, reply: Reply | None) -> Reply | None:
        """Give the reply that can edit this table's message, if it is to be edited and an earlier one alone can."""
        earlier = self._replies.get(table.id)
        message = table.display.message
        if earlier and earlier.reaches(message) and display.in_place(table) and not (reply and reply.reaches(message)):
            return earlier
        return reply

    async def show_privately(self, table: Table, reply: Reply) -> None:
        """Give its player a new copy of a private board. The first click on it makes it the live one."""
        shown = replace(table, venue=replace(table.venue, language=reply.language))
        await reply.private(await self._drawing.screen(shown))

    async def remind(self, table: Table, reply: Reply | None) -> None:
        venue = table.venue
        await self._drawing.ping(
            table, self._deliveries.to(venue.guild, venue.channel, reply, use_bot_token=venue.bot_can_post)
        )

    async def edit_posted(self, posted: PostedTurns, screen: Screen) -> None:
        """Improve a message that has been sent, unless it is a board that has been redrawn since."""
        with suppress(Undelivered):
            if not posted.table.options.quiet:
                await posted.delivery.edit(posted.message, screen)
                return
            queue = self._queue(posted.table)
            async with queue.lock:
                table = await self._sessions.get(posted.table.id)
                if table.phase == posted.table.phase and table.display.message == posted.message:
                    await posted.delivery.edit(posted.message, screen)

    def _queue(self, table: Table) -> _Queue:
        return self._queues.get(table.id) or self._queues.setdefault(table.id, _Queue())
