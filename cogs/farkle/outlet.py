"""Writing to a channel by whichever way still works: an interaction's token, or the bot's own."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client.failures import FAILURES
from bot.client.farkle_bot import FarkleBot
from cogs.layout import Screen
from cogs.reply import Reply

log = logging.getLogger(__name__)
_TOO_FANCY = {50035, 50013, 40005}  # a rejected emoji, or a picture that is not allowed
_CLOSED = {10003, 10004, 160005}  # the channel or the server is gone, or the thread is locked
_NOT_EDITABLE = {10008, 50083}  # the message is deleted, or its thread is archived, which a new message undoes
Way = Callable[[Screen], Awaitable[object]]


class Undelivered(Exception):
    def __init__(self, errors: list[Exception]) -> None:
        codes = {getattr(error, "code", 0) for error in errors}
        self.closed, self.needs_new_message = bool(codes & _CLOSED), bool(codes & _NOT_EDITABLE)
        statuses = [getattr(error, "status", 500) for error in errors]
        self.forbidden = 403 in statuses
        self.transient = any(status == 429 or status >= 500 for status in statuses)


class Outlet:
    def __init__(self, bot: FarkleBot, channel: int, reply: Reply | None) -> None:
        self._bot, self._channel = bot, bot.get_partial_messageable(channel)
        self.reply = reply if reply and reply.channel == channel else None
        # The bot's own token is not tried where it would be refused, since Discord bans for too many refusals.
        self.shut_out = bool(self.reply and not self.reply.can_post)

    @property
    def may_speak(self) -> bool:
        if self.reply:
            return self.reply.interaction.app_permissions.send_tts_messages
        channel = self._bot.get_channel(self._channel.id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
            return False
        return channel.permissions_for(channel.guild.me).send_tts_messages

    async def post(self, screen: Screen) -> int:
        async def unprompted(screen: Screen) -> int:
            return (await self._channel.send(**screen.to_send())).id

        message = await self._deliver(screen, self.reply.post if self.reply and self.reply.alive else None, unprompted)
        return message if isinstance(message, int) else 0

    async def edit(self, message: int, screen: Screen) -> None:
        async def unprompted(screen: Screen) -> None:
            await self._channel.get_partial_message(message).edit(**screen.to_edit())

        by_reply = partial(self.reply.edit, message=message) if self.reply and self.reply.reaches(message) else None
        await self._deliver(screen, by_reply, unprompted)

    async def _deliver(self, screen: Screen, by_reply: Way | None, unprompted: Way) -> object:
        errors: list[Exception] = []
        for way in filter(None, (by_reply, None if self.shut_out else unprompted)):
            try:
                result = await _plainly_if_need_be(way, screen)
            except FAILURES as error:
                errors.append(error)
                if getattr(error, "code", 0) in _CLOSED | {10008}:
                    break
            else:
                screen.discard()
                return result
        if errors:
            log.warning("A message to channel %d was not delivered: %r", self._channel.id, errors[-1])
        raise Undelivered(errors)


async def _plainly_if_need_be(way: Way, screen: Screen) -> object:
    try:
        return await way(screen)
    except discord.HTTPException as error:
        if screen.plain and error.code in _TOO_FANCY and (screen.files or error.code == 50035):
            return await way(screen.plain())
        raise
