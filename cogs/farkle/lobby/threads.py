"""A thread for each game, and its notice in the channel."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.chat.failures import FAILURES
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.game.rules import Named
from bot.services.announcements import Announcements
from bot.services.tables.sessions import Sessions
from bot.table import display
from bot.table.table import Table
from bot.words import permissions, players
from bot.words.catalogues import Languages
from bot.words.language import Language
from bot.words.markup import channel_link
from bot.words.rules import shown
from cogs.guidance import refusals

log = logging.getLogger(__name__)
MOST_GAMES = 5  # live games that one person may have a seat in and still open a thread
PATIENCE = 2  # seconds; Discord can hold a new thread for minutes
LONGEST_NAME = 100


class Threads:
    """`available` is off in the demo, whose page cannot open a thread."""

    def __init__(
        self,
        client: discord.Client,
        sessions: Sessions,
        pacer: Pacer,
        announcements: Announcements,
        languages: Languages,
        *,
        available: bool,
    ) -> None:
        self._client = client
        self._sessions = sessions
        self._pacer = pacer
        self._languages = languages
        self._available = available
        announcements.phase_changed.listen(lambda table: self.redraw_notice(table) if table.display.notice else None)

    async def make(self, reply: Reply, origin: Named, language: str) -> int | None:
        """Make a thread, unless this is already one, or a place that has none."""
        channel = reply.interaction.channel
        if not isinstance(channel, discord.TextChannel):
            return None
        if not self._available:
            raise refusals.NoThreadInDemo
        needed = ["view_channel", "create_public_threads", "send_messages_in_threads"]
        if lacking := permissions.lacking(reply.interaction.app_permissions, needed):
            raise refusals.ThreadNeedsPermissions(lacking)
        held = await self._sessions.of_person(reply.user, reply.guild)
        if len(seated := [table for table in held if reply.user in table.seated]) >= MOST_GAMES:
            raise refusals.TooManyThreads([table.venue.channel for table in seated])
        name = _name(reply.name, origin, self._languages(language))
        if self._client.get_guild(reply.guild):
            with suppress(*FAILURES):
                async with asyncio.timeout(PATIENCE):
                    return (await channel.create_thread(name=name, type=discord.ChannelType.public_thread)).id
        raise refusals.NoThread

    async def announce(self, reply: Reply, table: Table) -> None:
        notice = await reply.publish(_notice(table, self._languages(table.venue.language)))
        await self._sessions.change(table.id, partial(display.announced, notice=notice))

    async def redraw_notice(self, table: Table) -> None:
        if not table.display.notice:
            return
        notice = self._client.get_partial_messageable(table.venue.parent).get_partial_message(table.display.notice)
        async with self._pacer.turn(Priority.REDRAW):
            table = await self._sessions.get(table.id)
            try:
                await notice.edit(**_notice(table, self._languages(table.venue.language)).to_edit())
            except FAILURES as error:
                log.info("The notice of game %d could not be edited: %r", table.id, error)


def _name(host: str, origin: Named, say: Language) -> str:
    rules = shown(origin.name, say, str) or say("house rules")
    return say("🎲 {host}'s Farkle · {rules}", host=host, rules=rules)[:LONGEST_NAME]


def _notice(table: Table, say: Language) -> Screen:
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
