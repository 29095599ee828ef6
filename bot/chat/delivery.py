"""Writing to a channel by whichever route still works: an interaction's token, or the bot's own."""

import hashlib
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.chat import access
from bot.chat.failures import FAILURES, MadePrivate
from bot.chat.reply import Reply
from bot.chat.screen import Screen, send_with_plain_fallback

log = logging.getLogger(__name__)
_CLOSED = {10003, 10004, 160005}  # the channel or the server is gone, or the thread is locked
LONGEST_NONCE = 25
_DELETED = 10008
_ARCHIVED = 50083  # which a new message undoes
Sender = Callable[[Screen], Awaitable[Any]]


class Undelivered(Exception):
    def __init__(self, errors: list[Exception]) -> None:
        codes = {getattr(error, "code", 0) for error in errors}
        self.closed = bool(codes & _CLOSED)
        self.needs_new_message = bool(codes & {_DELETED, _ARCHIVED})
        self.made_private = any(isinstance(error, MadePrivate) for error in errors)
        statuses = [getattr(error, "status", 500) for error in errors if not isinstance(error, MadePrivate)]
        self.forbidden = 403 in statuses
        self.transient = any(status == 429 or status >= 500 for status in statuses)


class Delivery:
    """Without `use_bot_token` the bot's own token is never tried, since Discord bans for too many refusals."""

    def __init__(
        self,
        client: discord.Client,
        stand_ins: Mapping[str, str],
        guild: int,
        channel: int,
        reply: Reply | None,
        *,
        use_bot_token: bool,
    ) -> None:
        self._client = client
        self._stand_ins = stand_ins
        self._guild = guild
        self._channel = channel
        self._reply = reply if reply and reply.channel == channel else None
        self._use_bot_token = use_bot_token and (not self._reply or self._reply.can_post)

    async def post(self, screen: Screen, *, once_as: str = "") -> int:
        """Post a message and give its id. For a few minutes, Discord makes no second one with the same `once_as`."""
        by_reply = self._reply.publish if self._reply and self._reply.alive else None
        nonce = hashlib.sha256(once_as.encode()).hexdigest()[:LONGEST_NONCE] if once_as else ""
        return int(await self._deliver(screen, by_reply, partial(self._post_as_bot, nonce=nonce)))

    async def edit(self, message: int, screen: Screen) -> None:
        by_reply = partial(self._reply.edit, message=message) if self._reply and self._reply.reaches(message) else None
        await self._deliver(screen, by_reply, partial(self._edit_as_bot, message))

    async def speak(self, words: str) -> None:
        """Send text-to-speech where that is allowed. It has one try, since one that seems to fail may be heard."""
        screen = Screen(text=words, spoken=True)
        reply = self._reply
        allowed = (
            reply.interaction.app_permissions if reply else access.permissions(self._client, self._guild, self._channel)
        )
        if allowed and allowed.send_tts_messages:
            with suppress(*FAILURES):
                if reply and reply.alive:
                    await reply.publish(screen)
                elif self._use_bot_token:
                    await self._post_as_bot(screen)

    async def _post_as_bot(self, screen: Screen, nonce: str = "") -> int:
        channel = self._client.get_partial_messageable(self._channel)
        once: dict[str, Any] = {"nonce": nonce} if nonce else {}  # else discord.py makes one up
        sending = send_with_plain_fallback(lambda each: channel.send(**each.to_send(), **once), screen, self._stand_ins)
        return (await sending).id

    async def _edit_as_bot(self, message: int, screen: Screen) -> None:
        old = self._client.get_partial_messageable(self._channel).get_partial_message(message)
        await send_with_plain_fallback(lambda each: old.edit(**each.to_edit()), screen, self._stand_ins)

    async def _deliver(self, screen: Screen, by_reply: Sender | None, as_bot: Sender) -> Any:
        errors: list[Exception] = []
        for route in filter(None, (by_reply, as_bot if self._use_bot_token else None)):
            try:
                return await route(screen)
            except FAILURES as error:
                errors.append(error)
                if getattr(error, "code", 0) in {*_CLOSED, _DELETED}:
                    break
        if errors:
            log.warning("A message to channel %d was not delivered: %r", self._channel, errors[-1])
        if self._reply:
            self._reply.undelivered = True
        raise Undelivered(errors)


class Deliveries:
    """Makes a Delivery for any channel."""

    def __init__(self, client: discord.Client, stand_ins: Mapping[str, str]) -> None:
        self._client = client
        self._stand_ins = stand_ins

    def can_post(self, guild: int, channel: int) -> bool:
        return access.can_post(self._client, guild, channel)

    def role_is_gone(self, guild: int, role: int) -> bool:
        return access.role_is_gone(self._client, guild, role)

    def to(self, guild: int, channel: int, reply: Reply | None = None, *, use_bot_token: bool = True) -> Delivery:
        """The bot's own token is used only where a reply, or else the gateway, says that it may post."""
        if not reply or reply.channel != channel:
            use_bot_token = use_bot_token and self.can_post(guild, channel)
        return Delivery(self._client, self._stand_ins, guild, channel, reply, use_bot_token=use_bot_token)
