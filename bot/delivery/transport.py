"""The two routes into a channel, an interaction's token and the bot's own, and what their failures mean."""

import hashlib
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat import access
from bot.chat.failures import FAILURES, MadePrivate
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen, send_with_plain_fallback
from bot.chat.withdrawal import Withdrawn
from bot.delivery.closed_channels import ClosedChannels
from bot.delivery.desired import Destination
from bot.delivery.failures import Answer, FailureReason

log = logging.getLogger(__name__)

MAX_NONCE_LENGTH = 25
_REASONS: dict[int, FailureReason] = {  # by Discord's error code
    10003: "gone",  # the channel
    10004: "gone",  # the server
    160005: "gone",  # a locked thread
    10008: "deleted",
    50083: "archived",
}


@dataclass
class Transport:
    """Each call goes by the reply if it is given one, and else by the bot's token. Failures are returned."""

    client: discord.Client
    pacer: Pacer
    closed: ClosedChannels
    stand_ins: Mapping[str, str]

    def may_post(self, to: Destination) -> bool:
        """Return whether the bot's own token may be tried there, since Discord bans for too many refusals."""
        return to.bot_can_post and to.channel not in self.closed and access.can_post(self.client, to.guild, to.channel)

    def may_speak(self, to: Destination, reply: Reply | None) -> bool:
        """Return whether a text-to-speech message would be read aloud there."""
        allowed = reply.interaction.app_permissions if reply else access.permissions(self.client, to.guild, to.channel)
        return bool(allowed and allowed.send_tts_messages)

    def turn(self, priority: Priority) -> AbstractAsyncContextManager[None]:
        """Wait in the pacer's queue until the bot's own token may make a call."""
        return self.pacer.turn(priority)

    def on_reopened(self, listener: Callable[[int], None]) -> None:
        """Have the listener called with the id of any server in which a closed channel may have opened."""
        self.closed.listeners.append(listener)

    async def post(self, to: Destination, screen: Screen, reply: Reply | None, nonce: str) -> Answer:
        """Post a message. For a few minutes, the bot's own token makes no second one with the same nonce."""
        try:
            if not reply:
                return Answer(await self._post_as_bot(to, screen, nonce))
            if not to.private:
                return Answer(await reply.publish(screen))
            await reply.private(screen)
        except (*FAILURES, Withdrawn) as error:
            return Answer(0, self._failure(error, to, reply))
        return Answer(0)

    async def edit(self, to: Destination, message: int, screen: Screen, reply: Reply | None) -> Answer:
        try:
            if reply:
                await reply.edit(screen, message)
            else:
                old = self.client.get_partial_messageable(to.channel).get_partial_message(message)
                await send_with_plain_fallback(lambda each: old.edit(**each.to_edit()), screen, self.stand_ins)
        except (*FAILURES, Withdrawn) as error:
            return Answer(message, self._failure(error, to, reply))
        return Answer(message)

    async def _post_as_bot(self, to: Destination, screen: Screen, nonce: str) -> int:
        channel = self.client.get_partial_messageable(to.channel)
        digest = hashlib.sha256(nonce.encode()).hexdigest()[:MAX_NONCE_LENGTH]

        async def send(each: Screen) -> int:
            message = await channel.send(**each.to_send(), nonce=digest)
            if not _shows(message, each):  # an earlier try posted it
                await message.edit(**each.to_edit())
            return message.id

        return await send_with_plain_fallback(send, screen, self.stand_ins)

    def _failure(self, error: Exception, to: Destination, reply: Reply | None) -> FailureReason:
        """Log an error and return its reason. A channel that is gone, or refuses the bot, is left alone from now on."""
        if isinstance(error, Withdrawn):
            return "busy"
        log.warning("A message to channel %d was not delivered: %r", to.channel, error)
        reason = _reason(error)
        if reason == "gone" or (reason == "forbidden" and not reply):
            self.closed.add(to.guild, to.channel)
        return reason


def _reason(error: Exception) -> FailureReason:
    if isinstance(error, MadePrivate):
        return "private"
    if not isinstance(error, discord.HTTPException) or error.status >= 500:  # which may come after it was taken
        return "unanswered"
    return _REASONS.get(error.code, "forbidden" if error.status == 403 else "busy")


def _shows(message: discord.Message, screen: Screen) -> bool:
    theirs = [part.to_dict() for part in message.components]
    return _essence(theirs) == _essence(screen.cards) and message.content.strip() == screen.text.strip()


def _essence(parts: Sequence[Any]) -> list[object]:
    """Return the words and the button ids of some components, without what Discord adds."""
    return [
        (part.get("content", "").strip(), part.get("custom_id"), _essence(part.get("components", ()))) for part in parts
    ]
