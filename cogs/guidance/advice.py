"""Advice on what a user can do next, chosen to fit their situation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.chat.buttons import Button
from bot.chat.components import BLUE, Part, Style, button, card, row
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.services.tables.sessions import Sessions
from bot.table import checks, clock, lobby
from bot.table.server import Server
from bot.table.table import Playing, Table
from bot.words.language import Language, mark
from bot.words.markup import channel_link, spaced
from cogs.guidance import refusals, sentences, start_buttons
from cogs.guidance.buttons import SeatChoice
from cogs.guidance.start_buttons import FinishRace, PlayRace

MAX_LINKS = 5


class _Step(NamedTuple):
    words: str
    buttons: Sequence[Part] = ()


def allowed_channels(server: Server, reply: Reply) -> list[int]:
    """Return the existing channels to which the server limits games. An empty list means any channel."""
    guild = reply.interaction.client.get_guild(reply.guild)
    return [each for each in server.channels if not (guild and guild.channels) or guild.get_channel(each)]


def start_channels_elsewhere(server: Server, reply: Reply) -> list[int]:
    """Return the channels where games may start, or an empty list if they may start here."""
    allowed = allowed_channels(server, reply)
    here = {reply.channel, getattr(reply.interaction.channel, "parent_id", None)}
    return allowed if here.isdisjoint(allowed) else []


def cannot_post(channel: int, reply: Reply) -> Refusal:
    """Return the refusal for a channel where the bot cannot post, or for a server that it has not joined."""
    if reply.bot_is_missing:
        return refusals.WordedRefusal(
            mark("Only my commands were added to this server. Add me with the link that my host has.")
        )
    return refusals.CannotPostThere(channel)


def _where_to_start(server: Server, reply: Reply) -> str | None:
    channels = start_channels_elsewhere(server, reply)
    return sentences.explain(refusals.StartsElsewhere(channels), reply.say) if channels else None


@dataclass
class Advice:
    sessions: Sessions
    servers: Servers
    contests: ContestService

    async def with_next_step(
        self, fact: str, reply: Reply, *, wants_new_game: bool = False, in_thread: Button | None = None
    ) -> Screen | str:
        """Return `fact`, which says what went wrong, followed by advice and buttons for what to do next."""
        server = await self.servers.get_or_default(reply.guild)
        say = reply.say
        with suppress(Refusal):
            table = await self.sessions.in_channel(reply.channel)
            await self.sessions.record_presence(table, reply.user)
            step = _step_at_table(table, server, reply)
            if wants_new_game and table.game and list(table.seated) == [reply.user]:
                step = _Step(say("To start afresh, put it by or end it first."), _break_and_end_buttons(table, say))
            thread = row(button(say("Start in a thread"), in_thread, Style.PRIMARY)) if in_thread else None
            words = spaced(fact, step.words if step.buttons or not thread else None)
            return Screen([card(BLUE, words, row(*step.buttons) if step.buttons else None, thread)])
        threads = await self.sessions.in_threads(reply.channel)
        if own := [table for table in threads if reply.user in table.seated]:
            return spaced(fact, say("Go to your game's thread: {threads}", threads=_links(own, reply)))
        if others := [table for table in threads if checks.may_join(table, reply.user)]:
            fact = spaced(fact, say("Use /farkle join in {threads}.", threads=_links(others, reply)))
        if where := _where_to_start(server, reply):
            return spaced(fact, where)
        return Screen([await self.ways_to_play(spaced(fact, say("Use /farkle start for a new game.")), reply)])

    async def race_offer(self, reply: Reply) -> Screen | None:
        """Return a card with Play for this channel's open race, or None if there is none.

        It answers a command that needs a table, in a channel that has only a race.
        """
        if not (races := await self.contests.open_in(reply.channel)):
            return None
        say = reply.say
        race = races[0]
        finishes = race.taking_entries(now()) and await self.contests.may_finish(race, reply)
        choices = row(
            button(say("Play"), PlayRace(race.id), Style.PRIMARY),
            button(say("Finish"), FinishRace(race.id)) if finishes else None,
        )
        return Screen([card(BLUE, say("That is for a game at a table, and this channel has only a race."), choices)])

    async def ways_to_play(self, words: str, reply: Reply) -> Part:
        """Return a card with these words, and a button for each kind of game that can start here."""
        where = _where_to_start(await self.servers.get_or_default(reply.guild), reply)
        return card(
            BLUE,
            words,
            where,
            start_buttons.buttons(reply.say, table=not where, race=not where and reply.others_can_see),
        )


def _links(tables: list[Table], reply: Reply) -> str:
    return reply.say.either(channel_link(table.venue.channel) for table in tables[:MAX_LINKS])


def offer_to_leave(fact: str, table: Table, reply: Reply) -> Screen | str:
    """Return `fact`, and for a seated player the cost of leaving, with buttons to leave or take a break."""
    say = reply.say
    if reply.user not in table.seated:
        return fact
    choices = row(
        button(say("Take a break"), SeatChoice(table.id, "break")) if isinstance(table.phase, Playing) else None,
        button(say("Leave"), SeatChoice(table.id, "leave")),
    )
    words = spaced(fact, say("You can give up your seat."), sentences.cost_of_leaving(table, say))
    return Screen([card(BLUE, words, choices)])


def _break_and_end_buttons(table: Table, say: Language) -> list[Part]:
    return [button(say("Take a break"), SeatChoice(table.id, "break")), button(say("End"), SeatChoice(table.id, "end"))]


def _step_at_table(table: Table, server: Server, reply: Reply) -> _Step:
    """Return the caller's next step in a channel that has a table.

    This also makes the reply quote button names in the table's language.
    """
    reply.quote_buttons_in(table.venue.language)
    say = reply.say
    if reply.user in table.seated:
        return _step_for_player(table, reply.user, say)
    if checks.may_join(table, reply.user):
        join = button(say("Join"), SeatChoice(table.id, "join"), Style.SUCCESS)
        return _Step(say("There is a seat for you in the game here."), [join])
    if clock.is_replaceable(table, now()) and not start_channels_elsewhere(server, reply):
        return _Step(say("The game here is idle, so you can start a new one."), [start_buttons.new_game(say)])
    return _Step(_somewhere_else(server, reply))


def _step_for_player(table: Table, user: int, say: Language) -> _Step:
    if table.game and table.seated[user] in table.game.away:
        back = button(say("I'm back"), SeatChoice(table.id, "back"), Style.SUCCESS)
        return _Step(say("You are away from your game."), [back])
    if table.game:
        return _Step(
            say("You have a seat in the game here."), [button(say("Show the board"), SeatChoice(table.id, "board"))]
        )
    show = button(say("Show the lobby"), SeatChoice(table.id, "board"))
    start = button(say("Start"), SeatChoice(table.id, "start"), Style.PRIMARY)
    if user == table.host:
        return _Step(say("Your lobby is open."), [start, show])
    if lobby.may_start(table, user, now()):
        return _Step(say("The host is idle, so you can start the game."), [start, show])
    return _Step(say("You have a seat, and the host starts the game."), [show])


def _somewhere_else(server: Server, reply: Reply) -> str:
    """Return a sentence that suggests another place to start a game."""
    say = reply.say
    others = [channel for channel in allowed_channels(server, reply) if channel != reply.channel]
    if others:
        return say("Use /farkle start in {channels}.", channels=say.either(map(channel_link, others)))
    if reply.interaction.guild and not allowed_channels(server, reply):
        return say("Use /farkle start in another channel.")
    if isinstance(reply.interaction.channel, discord.TextChannel):
        return say("Make a thread here and use /farkle start in it, or wait for the next game.")
    return say("Wait for the next game, or play me in a direct message.")
