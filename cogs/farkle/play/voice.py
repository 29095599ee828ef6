"""Yelling in a voice channel. It only listens to the game, so nothing here can delay a click."""

import asyncio
import random

import discord
from discord.ext import commands

from bot.chat.background import Work
from bot.chat.voice import Voice
from bot.services.announcements import Announcements
from bot.services.servers import Servers
from bot.sounds import yells
from bot.table import highlights, modes, pages
from bot.table.table import Change, Table

LEAVE_DELAY_SECONDS = 6  # after a game ends, so that a final bust is heard


class VoiceYells(commands.Cog):
    def __init__(self, client: discord.Client, voice: Voice, servers: Servers, announcements: Announcements) -> None:
        self._client = client
        self._voice = voice
        self._servers = servers
        announcements.table_changed.listen(self._on_table_changed)

    async def cog_unload(self) -> None:
        await self._voice.close()

    @commands.Cog.listener()
    async def on_voice_state_update(
        self, member: discord.Member, before: discord.VoiceState, after: discord.VoiceState
    ) -> None:
        await self._voice.on_voice_state_update(member, before, after)

    def _on_table_changed(self, before: Table | None, change: Change) -> Work | None:
        news = change.events or change.table.on_break
        server = self._client.get_guild(change.table.venue.guild)
        return self._follow_game(before, change.table, server) if news and server and server.voice_channels else None

    async def _follow_game(self, before: Table | None, table: Table, server: discord.Guild) -> None:
        """Join or leave the voice channel as the game requires, and yell if this change was a bust."""
        guild = server.id
        stopped = table.over or table.on_break
        if not (await self._servers.get_or_default(guild)).voice:
            self._voice.leave(guild, table.id)
            return
        if not stopped and (channel := _channel_for(table, server)):
            self._voice.join(guild, channel, table.id)
        ended = (record for records in pages.ended_since(before, table) for record in records)
        bust = highlights.worst_bust(filter(modes.of(table).is_spoken, ended))
        if bust:
            self._voice.play(guild, table.id, random.choice(yells(highlights.loudness(bust))))
        if stopped:
            delay = LEAVE_DELAY_SECONDS if bust else 0
            asyncio.get_running_loop().call_later(delay, self._voice.leave, guild, table.id)


def _channel_for(table: Table, server: discord.Guild) -> int | None:
    """Return the id of the voice channel that the game is in, or else the one that its host is in, or None."""
    if isinstance(server.get_channel(table.venue.channel), discord.VoiceChannel):
        return table.venue.channel
    return next((channel.id for channel in server.voice_channels if table.host in channel.voice_states), None)
