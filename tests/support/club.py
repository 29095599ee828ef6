"""The real bot on SimCord, with one server, a few members and dice that a test may load."""

import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing
from dataclasses import replace

import discord
import simcord

from bot.client import create_bot
from bot.game import dice
from bot.settings import Settings
from bot.store import games
from bot.store.address import is_postgres
from bot.table import lobby
from tests.support import command_cache, messages, warm
from tests.support.virtual_time import Env


def payload(message):
    """Give a discord.py message as Discord's JSON."""
    message = getattr(message, "message", message)
    return {"content": message.content, "components": [part.to_dict() for part in message.components]}


def labels(message):
    return [button["label"] for button in messages.buttons(payload(message))]


def text(message):
    return messages.text(payload(message))


def said(result):
    """Give all that an interaction was told in reply."""
    return "\n".join(text(message) for message in (result.response, *result.followups) if message)


def whispered(result):
    """Give what an interaction was told privately."""
    told = (message for message in (result.response, *result.followups) if message)
    return "\n".join(text(message) for message in told if message.ephemeral)


async def board(club, member=None, **options):
    return said(await club.slash(member or club.alice, "leaderboard", **options))


async def attached(club, result):
    told = (each.message for each in (result.response, *result.followups) if each)
    return await club.read(next(file for message in told for file in message.attachments))


def _shown(menu):
    """Return the values that a menu shows as chosen."""
    options = {option["value"] for option in menu.get("options", ()) if option.get("default")}
    return options | {str(default["id"]) for default in menu.get("default_values", ())}


class Club:
    def __init__(self, database, make=create_bot, **settings):
        self.settings = Settings(token="test", database=str(database), **{"pace": 0.0, "backup_days": 0} | settings)
        self.loaded = deque()
        self.throws = 0
        self.thrower = self._throw
        self.members = {}
        self.make = make
        self.bot = make(self.settings, throw=self.thrower)

    def _throw(self, key, number, count):
        self.throws += 1
        if not self.loaded:
            return dice.throw(b"the same dice in every run", self.throws, count)
        faces = self.loaded.popleft()
        assert len(faces) == count
        return faces

    def load(self, *throws):
        self.loaded.extend(tuple(map(int, throw)) for throw in throws)

    def furnish(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.cleo = map(self.member, ("Alice", "Bob", "Cleo"))
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        self.mod = self.member("Mod", roles=[self.guild.create_role("Mods", permissions=powers)])

    def member(self, name, **details):
        member = self.guild.add_member(self.env.create_user(name), **details)
        self.members[member.id] = member
        return member

    async def restart(self, *, down=0):
        warm.take_back_worker(self.bot)
        with self.env.time_context():
            await self.bot.close()
        self.bot = self.make(self.settings, throw=self.thrower)
        warm.lend_worker(self.bot)
        if down:
            await self.env.advance_time(down)
        await self.open_pool()
        await self.env.restart_bot(self.bot)

    async def open_pool(self):
        """SimCord waits for every task that the bot starts to end, and the tasks of PostgreSQL's pool never do."""
        if is_postgres(self.settings.database):
            await self.bot.open_database()

    async def crash(self, *, down=0):
        """Restart from the database as it is now, so that nothing which stopping would write is there."""
        path = f"{self.settings.database}.crashed"
        with closing(sqlite3.connect(self.settings.database)) as live, closing(sqlite3.connect(path)) as copy:
            live.backup(copy)
        self.settings = replace(self.settings, database=path)
        await self.restart(down=down)

    async def read(self, attachment):
        with self.env.time_context():
            return await attachment.read()

    @property
    def history(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def latest(self, wanted):
        """Give the last public message whose payload is wanted. Going by `history` would copy all the others too."""
        for stored in reversed(self.env.backend.messages[self.channel.id].values()):
            if not stored.flags & messages.EPHEMERAL and wanted({"components": stored.components}):
                return simcord.ResponseMessage(self.env, stored).message
        raise AssertionError("no such message")

    @property
    def board(self):
        """The latest message with a game's buttons."""
        return self.latest(
            lambda each: messages.find(
                each, ("Roll", "Bank", "Start", "Rematch", "Show the board", "I'm back", "Resume")
            )
        )

    @property
    def text(self):
        return text(self.board)

    @property
    def transcript(self):
        return "\n".join(map(text, self.history))

    def button(self, label):
        return messages.find(payload(self.board), label)

    @property
    def dice(self):
        return messages.dice(payload(self.board))

    async def table(self):
        return await games.live(self.bot.database, self.channel.id)

    async def slash(self, member, command, **options):
        return await member.slash(self.channel, f"farkle {command}", **options)

    async def admin(self, command, **options):
        return await self.mod.slash(self.channel, f"farkle-admin {command}", **options)

    async def press(self, member, label, message=None):
        message = getattr(message, "message", message) or self.board
        return await member.click(message, custom_id=messages.find(payload(message), label)["custom_id"])

    async def tap(self, member, *positions):
        for position in positions:
            await member.click(self.board, custom_id=self.dice[position]["custom_id"])

    async def confirm(self, member, command):
        """Use /farkle leave or end, and answer yes if it asks."""
        result = await self.slash(member, command)
        if result.response and messages.find(payload(result.response), "Play on"):
            return await self.press(member, command.title(), result.response)
        return result

    async def options(self, member):
        """Open the lobby's Options, and give that private message."""
        result = await self.press(member, "Options")
        return next(each for each in (*result.followups, result.response) if each and each.ephemeral)

    async def option(self, member, label):
        """Press a button under Options."""
        return await self.press(member, label, await self.options(member))

    async def editor(self, member):
        """Open the rules editor, and give that private message."""
        options = await self.options(member)
        await self.press(member, "Change rules", options)
        return options

    async def choose(self, member, action, value, message=None):
        """Pick from a menu: on this message, or else under the lobby's Options."""
        message = message or await self.options(member)
        message = getattr(message, "message", message)
        menu = next(menu for menu in messages.menus(payload(message)) if f":{action}:" in menu["custom_id"] + ":")
        return await self.pick(member, message, [value], menu)

    async def pick(self, member, message, values, menu=None):
        """Use a menu, by default the message's first, and fail where Discord's client would let a person down.

        The client sends nothing for what a menu already shows, and it shows a pick until the message is edited.
        """
        message = getattr(message, "message", message)
        custom_id = (menu or messages.menus(payload(message))[0])["custom_id"]
        stored = self.env.backend.messages[message.channel.id]
        before = stored[message.id].components
        shown = next(_shown(each) for each in messages.walk(before) if each.get("custom_id") == custom_id)
        picked = {str(getattr(value, "id", value)) for value in values}
        assert picked != shown, "the menu already shows this, so Discord would send nothing"
        result = await member.select(message, values, custom_id=custom_id)
        edited = message.id not in stored or stored[message.id].components is not before  # any edit makes a new list
        assert edited, "the menu was not reset, so it still shows this pick"
        return result

    async def start(self, host, *others, **options):
        """Start a game in which the host begins."""
        await self.slash(host, "start", **options)
        for member in others:
            await self.press(member, "Join")
        await self.choose(host, "first", str(host.id))
        await self.press(host, "Start")

    async def all_at_once(self, host, *others, **options):
        await self.slash(host, "start", **options)
        for member in others:
            await self.press(member, "Join")
        await (self.press if self.button("All at once") else self.option)(host, "All at once")

    async def speak(self, language):
        """Have the host choose the lobby's language."""
        table = await self.table()
        await self.bot.parts.sessions.change(table.id, lambda table: lobby.set_language(table, table.host, language))

    async def play(self, member, *throws):
        """In a round that is all at once: roll these throws, and bank unless the last was a farkle."""
        self.load(*throws)
        for _ in throws:
            await self.press(member, "Roll")
        table = await self.table()
        turn = table and table.game.turn_of(table.seated[member.id])
        if turn and turn.throws and not turn.end:
            await self.press(member, "Bank")

    async def turn(self, member, *throws):
        """Roll these throws, and bank unless the last was a farkle."""
        self.load(*throws)
        board = self.board.id
        for _ in throws:
            await self.press(member, "Roll")
        if self.board.id == board and self.dice:
            await self.press(member, "Bank")

    async def mover(self):
        table = await self.table()
        return self.members[table.players[table.game.turn.seat].user]

    async def play_out(self):
        """Bank whenever that is allowed, until the game ends."""
        while await self.table():
            await self.press(await self.mover(), "Roll" if self.button("Bank").get("disabled") else "Bank")

    async def win(self, winner, loser, **options):
        """Play a whole short game."""
        await self.start(winner, loser, **{"rules": "quick"} | options)
        await self.turn(winner, "666666")
        await self.turn(loser, "155234", "234")

    def sent(self):
        """Give the body of every message and edit that the bot has sent."""
        bodies = (request.json for request in self.env.http_requests if isinstance(request.json, dict))
        sent = (body.get("data") or body for body in bodies)
        return [data for data in sent if ("components" in data or "content" in data) and "title" not in data]


@asynccontextmanager
async def running(database, make=create_bot, kind=Club, **settings):
    club = kind(database, make, **settings)
    env = Env(club.bot)
    command_cache.install()
    warm.lend_worker(club.bot)
    try:
        await club.open_pool()
        await env.start()
        club.furnish(env)
        yield club
        warm.take_back_worker(club.bot)
        assert not env.errors
        for body in club.sent():
            messages.check_limits(body)
    finally:
        await env.shutdown()
        await club.bot.close()


def yells(words):
    """Count the FAARKLE cards."""
    return len(re.findall("^-?# FAARKLE!", words, re.MULTILINE))
