"""/farkle-admin check: send and edit each kind of message here, by both routes, and say what Discord made of it."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from bot.chat.components import BLUE, GOLD, card, picture
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import new_race
from bot.game import PRESETS
from bot.pictures import letters
from bot.pictures.dice import die
from bot.services.servers import Servers
from bot.table import lobby, play
from bot.table.keys import OwnKey
from bot.table.server import Server
from bot.table.table import Lobby, Player, Playing, Table, Venue
from bot.words import permissions
from bot.words.dice import Emojis
from bot.words.markup import lines, spaced
from cogs.admin import warnings
from cogs.farkle.contest import card as race_card
from cogs.farkle.lobby import screen as lobby_screen
from cogs.farkle.play import board, turns

Send = Callable[..., Awaitable[Any]]


class Sample(NamedTuple):
    name: str
    screen: Screen
    needs: str | None = None  # the permission that it takes, beyond posting


class CheckCommand:
    def __init__(self, emojis: Emojis, servers: Servers) -> None:
        self._emojis = emojis
        self._servers = servers

    async def run(self, reply: Reply) -> None:
        interaction = reply.interaction
        say = reply.say
        await reply.private(say("Checking. A few messages will come and go."))
        channel = interaction.client.get_partial_messageable(reply.channel)
        server = await self._servers.get_or_default(reply.guild)
        kinds = list(self._kinds(reply))
        by_click = [await _try(kind, interaction.followup.send, reply) for kind in kinds]
        if interaction.client.get_guild(reply.guild):
            unasked = [await _try(kind, channel.send, reply) for kind in kinds]
        else:
            unasked = [say("❌ Only my commands were added to this server. Add me with the link that my host has.")]
        report = lines(
            say("## 🩺 What works in this channel"),
            say("**In answer to a click**"),
            *by_click,
            say("**Unasked, as turn timers do**"),
            *unasked,
            *self._others(reply),
            *(f"❌ {warning}" for warning in await warnings.about(server, reply)),
        )
        await reply.private(Screen([card(GOLD if "❌" in report else BLUE, report)]))

    def _kinds(self, reply: Reply) -> Iterator[Sample]:
        say = reply.say
        emojis = self._emojis
        user = reply.user
        phase = Lobby(PRESETS["classic"])
        table = Table(0, Venue(reply.guild, reply.channel), user, (Player(user, reply.name),), OwnKey("00" * 32), phase)
        yield Sample(say("A lobby"), lobby_screen.screen(table, phase, say))
        table = lobby.start(table, user, "", 0).table
        table = play.roll(table, user, 0, lambda *_: (1, 2, 3, 5, 5, 5)).table
        if isinstance(table.phase, Playing):
            yield Sample(say("A board"), Screen(board.screen(table, table.phase, say, emojis).cards))
        table = play.roll(table, user, 1, lambda *_: (3, 4)).table
        yield Sample(say("A FAARKLE"), Screen(turns.cards(table, table.records, say, emojis)))
        race = new_race(0, table.venue, Server(), Server().default, now(), 0)
        yield Sample(say("A race"), race_card.screen(race, [], now(), say))
        shown = card(BLUE, picture("check.png", say("A die")))
        yield Sample(say("A picture"), Screen([shown], files={"check.png": die(1)}), "attach_files")
        shown = card(BLUE, picture("check.gif", say("A letter")))
        yield Sample(
            say("An animation"),
            Screen([shown], files={"check.gif": letters.PICTURES[letters.word(3)[0]]()}),
            "attach_files",
        )
        yield Sample(say("Text-to-speech"), Screen(text=say("Testing!"), spoken=True), "send_tts_messages")

    def _others(self, reply: Reply) -> Iterator[str]:
        say = reply.say
        allowed = reply.interaction.app_permissions
        if not letters.PICTURES.keys() <= self._emojis.keys():  # they are uploaded last
            yield say("❌ Some of my emojis could not be uploaded, so plain ones stand in. My host's log says why.")
        missing = permissions.missing(allowed, ["create_public_threads", "send_messages_in_threads"], say)
        if missing and isinstance(reply.interaction.channel, discord.TextChannel):
            yield say("-# A thread per game would need {permissions}.", permissions=missing)


async def _try(kind: Sample, send: Send, reply: Reply) -> str:
    say = reply.say
    message = None
    problem = None
    try:
        message = await send(**kind.screen.to_send() | {"silent": not kind.screen.spoken})
        if kind.screen.spoken and not message.tts:
            problem = say("❌ {kind}: it was sent, but not spoken.", kind=kind.name)
        await message.edit(**kind.screen.to_edit())
    except discord.HTTPException as error:
        refused = {"kind": kind.name, "code": str(error.code)}
        if message:
            problem = say("❌ {kind}: Discord refused to edit it, with code {code}.", **refused)
        else:
            problem = say("❌ {kind}: Discord refused to send it, with code {code}.", **refused)
    except FAILURES:
        problem = say("❌ {kind}: Discord did not answer. Try again.", kind=kind.name)
    if message:
        with suppress(*FAILURES):
            await message.delete()
    return spaced(problem, _cure(kind, reply)) if problem else f"✅ {kind.name}"


def _cure(kind: Sample, reply: Reply) -> str:
    say = reply.say
    channel = reply.interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages", kind.needs]
    if missing := permissions.missing(reply.interaction.app_permissions, filter(None, needed), say):
        return say("Give me {permissions}.", permissions=missing)
    if isinstance(channel, discord.Thread) and channel.is_private():
        return say("Mention me here, to add me to this private thread.")
    return ""
