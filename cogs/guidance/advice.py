"""What someone can do next, worked out from the state that they are in, so that following it works."""

from contextlib import suppress

import discord

from bot.chat.components import BLUE, Part, card
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.servers import Servers
from bot.services.tables.sessions import Sessions
from bot.table import checks, clock
from bot.table.server import Server
from bot.table.table import Table
from bot.words.markup import channel_link, message_link, spaced
from cogs.guidance import refusals, sentences, start_buttons

MOST_LINKS = 5


def link(table: Table) -> str:
    return message_link(table.place.guild, table.place.channel, table.display.message)


def allowed_channels(server: Server, reply: Reply) -> list[int]:
    """List the channels that games are limited to, without those that have been deleted. None means all."""
    guild = reply.interaction.client.get_guild(reply.guild)
    return [each for each in server.channels if not (guild and guild.channels) or guild.get_channel(each)]


def elsewhere(server: Server, reply: Reply) -> list[int]:
    """List the channels where games start, unless this is one."""
    allowed = allowed_channels(server, reply)
    here = {reply.channel, getattr(reply.interaction.channel, "parent_id", None)}
    return allowed if here.isdisjoint(allowed) else []


def _where_to_start(server: Server, reply: Reply) -> str | None:
    channels = elsewhere(server, reply)
    return sentences.explain(refusals.StartsElsewhere(channels), reply.say) if channels else None


class Advice:
    def __init__(self, sessions: Sessions, servers: Servers) -> None:
        self._sessions = sessions
        self._servers = servers

    async def after(self, fact: str, reply: Reply) -> Screen | str:
        """Follow what went wrong with the next step."""
        server = await self._servers.get_or_default(reply.guild)
        say = reply.say
        with suppress(Refusal):
            return spaced(fact, at_table(await self._sessions.in_channel(reply.channel), server, reply))
        threads = await self._sessions.in_threads(reply.channel)
        if own := [table for table in threads if reply.user in table.seated]:
            return spaced(fact, say("Go to your game's thread: {threads}", threads=_links(own, reply)))
        if others := [table for table in threads if checks.may_join(table, reply.user)]:
            fact = spaced(fact, say("Use /farkle join in {threads}.", threads=_links(others, reply)))
        if where := _where_to_start(server, reply):
            return spaced(fact, where)
        return Screen([await self.ways_to_play(spaced(fact, say("Use /farkle start for a new game.")), reply)])

    async def ways_to_play(self, words: str, reply: Reply) -> Part:
        """Make a card of some words, with a button for each kind of game that can start here."""
        where = _where_to_start(await self._servers.get_or_default(reply.guild), reply)
        return card(
            BLUE,
            words,
            where,
            start_buttons.buttons(reply.say, table=not where, race=not where and reply.others_can_see),
        )


def _links(tables: list[Table], reply: Reply) -> str:
    return reply.say.either(channel_link(table.place.channel) for table in tables[:MOST_LINKS])


def at_table(table: Table, server: Server, reply: Reply) -> str:
    reply.quote(table.place.language)
    say = reply.say
    if reply.user in table.seated:
        if table.game and table.seated[reply.user] in table.game.away:
            return say("You are away from your game. Press **{I'm back}** on its board: {link}", link=link(table))
        if table.game and not table.place.bot_can_post:
            return say(
                "Your game is here: {link}\nPress **{More}** on it, then **{show}**, to bring it back.",
                show=say("Show the board"),
                link=link(table),
            )
        if table.game:
            return say("Your game is here: {link}\nUse /farkle board to bring it back.", link=link(table))
        if reply.user == table.host:
            return say("Your lobby is open, so press **{Start}** when you are ready: {link}", link=link(table))
        return say("You have a seat, and the host starts the game: {link}", link=link(table))
    if checks.may_join(table, reply.user):
        return _how_to_join(table, reply)
    if clock.replaceable(table, now()) and not elsewhere(server, reply):
        return say("Use /farkle start for a new game.")
    others = [channel for channel in allowed_channels(server, reply) if channel != reply.channel]
    if others:
        return say("Use /farkle start in {channels}.", channels=say.either(map(channel_link, others)))
    if reply.interaction.guild and not allowed_channels(server, reply):
        return say("Use /farkle start in another channel.")
    if isinstance(reply.interaction.channel, discord.TextChannel):
        return say("Make a thread here and use /farkle start in it, or wait for the next game.")
    return say("Wait for the next game, or play me in a direct message.")


def _how_to_join(table: Table, reply: Reply) -> str:
    say = reply.say
    if table.place.bot_can_post:
        return say("Use /farkle join for a seat in the game here: {link}", link=link(table))
    if table.game:
        return say(
            "For a seat in the game here, press **{More}** on its board, then **{join}**: {link}",
            join=say("Join"),
            link=link(table),
        )
    return say("Press **{Join}** for a seat in the game here: {link}", link=link(table))
