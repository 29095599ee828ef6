"""The channels that have refused the bot, which are left alone until a click or the gateway shows a change."""

from collections.abc import Callable
from dataclasses import dataclass

import discord
from cachetools import FIFOCache
from discord.ext import commands

from bot.chat import access
from bot.chat.reply import Reply
from bot.chat.time import now

RETRY_AFTER_SECONDS = 86_400  # in case the change is of a kind that shows nowhere
CACHE_SIZE = 10_000


@dataclass
class _Refusal:
    guild: int
    until: int
    by_gateway: discord.Permissions | None  # what the bot seemed to be allowed


class ClosedChannels(commands.Cog):
    def __init__(self, client: discord.Client) -> None:
        self.listeners: list[Callable[[int], None]] = []  # each is told of a server in which something has changed
        self._client = client
        self._refusals: dict[int, _Refusal] = {}
        self._by_click: FIFOCache[int, int] = FIFOCache(CACHE_SIZE)  # by channel: what the last click said was allowed

    def add(self, guild: int, channel: int) -> None:
        self._refusals = {each: old for each, old in self._refusals.items() if old.until > now()}
        self._refusals[channel] = _Refusal(
            guild, now() + RETRY_AFTER_SECONDS, access.permissions(self._client, guild, channel)
        )

    def __contains__(self, channel: int) -> bool:
        refusal = self._refusals.get(channel)
        if not refusal or refusal.until <= now():
            return False
        return refusal.by_gateway == access.permissions(self._client, refusal.guild, channel)

    def record_click(self, reply: Reply) -> None:
        """Reopen a click's channel if the bot's permissions there differ from those at the last click."""
        allowed = reply.interaction.app_permissions.value
        before = self._by_click.get(reply.channel)
        if allowed != before:
            self._by_click[reply.channel] = allowed
            if before is not None:
                self._reopen(reply.guild, reply.channel)

    def _reopen(self, guild: int, channel: int = 0) -> None:
        self._refusals.pop(channel, None)
        for listener in self.listeners:
            listener(guild)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_thread_update")
    async def on_channel_changed(self, before: object, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        self._reopen(channel.guild.id, channel.id)

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_changed(self, before: object, changed: discord.Role | discord.Member) -> None:
        self._reopen(changed.guild.id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        self._reopen(guild.id)
