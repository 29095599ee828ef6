"""The two routes into a channel, an interaction's token and the bot's own, and what their failures mean."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

import discord

from bot.chat import access
from bot.chat.failures import FAILURES, MadePrivate
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen, send_with_plain_fallback
from bot.showing.closed import ClosedChannels
from bot.showing.wanted import Destination

log = logging.getLogger(__name__)

LONGEST_NONCE = 25
RECENT = 10  # messages among which to look for one whose answer was lost

# It was not taken; it got no answer, and so may have been; the message is no more; its thread is archived;
# the channel is no more; the channel is closed to this route; and it was shown to one person alone.
Why = Literal["busy", "unanswered", "deleted", "archived", "gone", "forbidden", "private"]
_BY_CODE: dict[int, Why] = {
    10003: "gone",  # the channel
    10004: "gone",  # the server
    160005: "gone",  # a locked thread
    10008: "deleted",
    50083: "archived",  # which a new message undoes
}


@dataclass
class Undelivered(Exception):
    why: Why


def _why(error: Exception) -> Why:
    if isinstance(error, MadePrivate):
        return "private"
    if not isinstance(error, discord.HTTPException) or error.status >= 500:  # which may come after it was taken
        return "unanswered"
    return _BY_CODE.get(error.code, "forbidden" if error.status == 403 else "busy")


@dataclass
class Transport:
    """Each call goes by the reply if it is given one, and else by the bot's token."""

    client: discord.Client
    pacer: Pacer
    closed: ClosedChannels
    stand_ins: Mapping[str, str]

    def may_post(self, to: Destination) -> bool:
        """Say whether the bot's own token may be tried, since Discord bans for too many refusals."""
        return to.bot_can_post and to.channel not in self.closed and access.can_post(self.client, to.guild, to.channel)

    def may_speak(self, to: Destination, reply: Reply | None) -> bool:
        allowed = reply.interaction.app_permissions if reply else access.permissions(self.client, to.guild, to.channel)
        return bool(allowed and allowed.send_tts_messages)

    def turn(self, priority: Priority, withdrawn: Callable[[], bool]) -> AbstractAsyncContextManager[None]:
        return self.pacer.turn(priority, withdrawn)

    def on_reopened(self, listener: Callable[[int], None]) -> None:
        self.closed.listeners.append(listener)

    async def answer(self, to: Destination, screen: Screen, reply: Reply) -> int:
        """Post by a reply. Give the message's id, or 0 for a private one."""
        with self._failures(to, as_bot=False):
            if not to.private:
                return await reply.publish(screen)
            await reply.private(screen)
            return 0

    async def post(self, to: Destination, screen: Screen, once_as: str, maybe_sent: Screen | None = None) -> int:
        """Post as the bot, or bring up to date what an earlier try posted.

        For a few minutes Discord makes no second message with the same `once_as`. A reply's posts have no such
        guard, so one that is `maybe_sent` is looked for.
        """
        channel = self.client.get_partial_messageable(to.channel)
        nonce = hashlib.sha256(once_as.encode()).hexdigest()[:LONGEST_NONCE]

        async def send(each: Screen) -> int:
            message = await self._find(channel, maybe_sent) if maybe_sent else None
            message = message or await channel.send(**each.to_send(), nonce=nonce)
            if not _shows(message, each):
                await message.edit(**each.to_edit())
            return message.id

        with self._failures(to, as_bot=True):
            return await send_with_plain_fallback(send, screen, self.stand_ins)

    async def edit(self, to: Destination, message: int, screen: Screen, reply: Reply | None) -> None:
        with self._failures(to, as_bot=not reply):
            if reply:
                await reply.edit(screen, message)
            else:
                old = self.client.get_partial_messageable(to.channel).get_partial_message(message)
                await send_with_plain_fallback(lambda each: old.edit(**each.to_edit()), screen, self.stand_ins)

    async def _find(self, channel: discord.PartialMessageable, screen: Screen) -> discord.Message | None:
        with suppress(discord.HTTPException):  # a second message is better than none
            async for message in channel.history(limit=RECENT):
                if message.author == self.client.user and _shows(message, screen):
                    return message
        return None

    @contextmanager
    def _failures(self, to: Destination, *, as_bot: bool) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            log.warning("A message to channel %d was not delivered: %r", to.channel, error)
            why = _why(error)
            if as_bot and why in ("gone", "forbidden"):
                self.closed.add(to.guild, to.channel)
            raise Undelivered(why) from error


def _shows(message: discord.Message, screen: Screen) -> bool:
    theirs = [part.to_dict() for part in message.components]
    return _essence(theirs) == _essence(screen.cards) and message.content.strip() == screen.text.strip()


def _essence(parts: Sequence[Any]) -> list[object]:
    """Give the words and the buttons, without what Discord adds."""
    return [
        (part.get("content", "").strip(), part.get("custom_id"), _essence(part.get("components", ()))) for part in parts
    ]
