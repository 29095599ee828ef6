"""A thread for each game, and its notice in the channel."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.background import BackgroundTasks
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.game.rules import Named
from bot.services.tables.sessions import Sessions
from bot.table.table import Table
from bot.words import permissions, players
from bot.words.catalogues import Languages
from bot.words.language import Language
from bot.words.markup import channel_link
from bot.words.rules import display_name
from bot.words.truncation import truncate
from cogs.guidance import refusals

MAX_GAMES = 5  # live games that one person may have a seat in and still open a thread
CREATE_TIMEOUT_SECONDS = 2  # Discord can hold a new thread for minutes
MAX_NAME_LENGTH = 100
REQUIRED_PERMISSIONS = ("view_channel", "create_public_threads", "send_messages_in_threads")


@dataclass
class Threads:
    """Creates a thread for a game. `available` is False in the demo, whose page cannot open one."""

    client: discord.Client
    sessions: Sessions
    background: BackgroundTasks
    languages: Languages
    available: bool

    def can_make(self, reply: Reply) -> bool:
        missing = permissions.lacking(reply.interaction.app_permissions, REQUIRED_PERMISSIONS)
        allowed = not missing and not reply.bot_is_missing
        return self.available and allowed and isinstance(reply.interaction.channel, discord.TextChannel)

    async def make(self, reply: Reply, origin: Named, language: str) -> discord.Thread | None:
        """Create and return a thread for a game, or return None if this is not a text channel.

        Raise NoThread if it cannot be created in time, and TooManyThreads if the caller is in too many games.
        """
        channel = reply.interaction.channel
        if not isinstance(channel, discord.TextChannel):
            return None
        if not self.available:
            raise refusals.NoThreadInDemo
        if lacking := permissions.lacking(reply.interaction.app_permissions, REQUIRED_PERMISSIONS):
            raise refusals.ThreadNeedsPermissions(lacking)
        held = await self.sessions.of_person(reply.user, reply.guild)
        seated = [table for table in held if reply.user in table.seated]
        if len(seated) >= MAX_GAMES:
            raise refusals.TooManyThreads([table.venue.channel for table in seated])
        if not self.client.get_guild(reply.guild):
            raise refusals.NoThread
        making = asyncio.create_task(_create(channel, _name(reply.name, origin, self.languages(language))))
        self.background.track(making)
        await asyncio.wait([making], timeout=CREATE_TIMEOUT_SECONDS)  # cancelling it could stop discord.py for good
        if not making.done():
            self.background.start(_remove_when_made(making))
        elif thread := making.result():
            return thread
        raise refusals.NoThread


async def _create(channel: discord.TextChannel, name: str) -> discord.Thread | None:
    """Create a public thread in the channel, or return None if the request fails."""
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    with suppress(*FAILURES):
        return await channel.create_thread(name=name, type=kind)
    return None


async def _remove_when_made(making: Awaitable[discord.Thread | None]) -> None:
    if thread := await making:
        await remove(thread)


async def remove(thread: discord.Thread) -> None:
    """Delete a thread, or archive it if the bot lacks Manage Threads. Failures are ignored."""
    with suppress(*FAILURES):
        try:
            await thread.delete()
        except discord.Forbidden:
            await thread.edit(archived=True)


def _name(host: str, origin: Named, say: Language) -> str:
    rules = display_name(origin.name, say, str) or say("house rules")
    return truncate(say("🎲 {host}'s Farkle · {rules}", host=host, rules=rules), MAX_NAME_LENGTH)


def notice(table: Table, say: Language) -> Screen:
    """Return the message in the parent channel that links to a game's thread and says how the game stands."""
    game = table.game
    thread = channel_link(table.venue.channel)
    if game and game.winner is not None and not game.practice:
        words = say(
            "🏆 {name} won a game of Farkle in {thread}.", name=players.name(table, game.winner, say), thread=thread
        )
    elif table.over:
        words = say("🎲 The game of Farkle in {thread} is over.", thread=thread)
    elif table.on_break:
        words = say("☕ The game of Farkle in {thread} is on a break.", thread=thread)
    elif game:
        words = say("🎲 A game of Farkle is under way in {thread}.", thread=thread)
    else:
        words = say("🎲 A game of Farkle is starting in {thread}. Press **{Join}** there!", thread=thread)
    return Screen(text=words)
