"""`Voice` in a real process, against the loopback fakes. The tests share the process, and each has its own server."""

import asyncio
import io
import itertools
import logging
import re
import time
from pathlib import Path

import av
import discord
import pytest
import pytest_asyncio
import simcord
from discord.ext import commands

from bot.chat.voice import Voice, installed
from bot.sounds import yells
from tests.support.fake import EVERYTHING, FakeDiscord
from tests.support.process import Bot, until
from tests.support.voice import BOT, MOVE_MEMBERS, FakeVoice

pytestmark = pytest.mark.asyncio(loop_scope="module")
GAME = 1
OTHER_GAME = 2
ANN = 11
BEN = 12
NUMBERS = itertools.count(1)


def packets(clip):
    with av.open(io.BytesIO(clip)) as file:
        return [bytes(packet) for packet in file.demux() if packet.size]


def excerpt(clip):
    """A fifth of a second of a clip, to keep the tests quick."""
    result = io.BytesIO()
    with av.open(io.BytesIO(clip)) as source, av.open(result, "w", format="ogg") as target:
        stream = target.add_stream_from_template(source.streams[0])
        for packet in itertools.islice(source.demux(), 10):
            packet.stream = stream
            target.mux(packet)
    return result.getvalue()


WHOLE = yells(0)[0]
SHORT = excerpt(yells(1)[0])
OTHER = excerpt(yells(2)[0])


class Server:
    """One server, with Ann in its voice channel."""

    def __init__(self, bot, voice, number, room):
        self.bot = bot
        self.voice = voice
        self.number = number
        self.room = room
        self._start = len(bot.output)

    async def order(self, method, *arguments):
        """Call a method in the bot, and return the seconds that it took."""
        number = next(NUMBERS)
        await self.voice.fake.dispatch(self.room.guild, "ORDER", [number, self.room.guild, method, arguments])
        return float((await until(lambda: re.search(rf"order {number} took (\S+) s", self.bot.output), 10))[1])

    async def join(self, owner=GAME, room=None):
        return await self.order("join", (room or self.room).id, owner)

    async def play(self, clip, owner=GAME):
        return await self.order("play", owner, clip.hex())

    async def connect(self, owner=GAME, room=None):
        await self.join(owner, room)
        await until(lambda: (room or self.room).encrypted, 10)

    async def keep_joining(self, condition):
        deadline = time.monotonic() + 10
        while not condition():
            assert time.monotonic() < deadline
            await self.join()

    async def heard(self):
        await until(lambda: self.room.frames and not self.room.speaking, 10)
        return self.room.frames

    async def left(self):
        await until(lambda: not self.room.has_bot and not self.room.socket, 10)

    @property
    def log(self):
        return [line for line in self.bot.output[self._start :].splitlines() if not line.startswith("order")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voice")
    script = Path(__file__).with_name("speaker.py")
    async with FakeDiscord() as fake, FakeVoice(fake, folder) as voice, Bot(fake, folder, [script], fresh=True) as bot:
        await until(lambda: "ready" in bot.output)
        yield bot, voice


@pytest_asyncio.fixture(loop_scope="module")
async def server(running):
    bot, voice = running
    number = next(NUMBERS)
    server = Server(bot, voice, number, await voice.room(number, people=[ANN]))
    await server.order("new", {})
    yield server
    await server.order("close")
    assert not server.room.exposed
    assert all("WARNING" in line and "bot.chat.voice" in line for line in server.log), server.log


async def a_moment():
    """Long enough for what must not happen to show."""
    await asyncio.sleep(0.2)


@pytest.mark.slow
async def test_it_joins_deaf_and_a_clip_arrives_whole_encrypted_and_in_time(server):
    await server.join()
    await server.join()
    start = time.monotonic()
    await server.play(WHOLE)
    assert await server.heard() == packets(WHOLE)
    assert time.monotonic() - start > 0.02 * len(packets(WHOLE))
    assert server.room.deaf
    assert server.room.attempts == 1
    assert server.log == []


@pytest.mark.slow
async def test_a_clip_waits_for_encryption_and_none_queues_behind_it(server):
    server.room.welcoming.clear()
    await server.join()
    await server.play(SHORT)
    await server.play(OTHER)
    await a_moment()
    server.room.welcoming.set()
    await server.heard()
    await a_moment()
    assert server.room.frames == packets(SHORT)
    await server.play(OTHER)
    await until(lambda: server.room.frames == packets(SHORT) + packets(OTHER), 10)


@pytest.mark.slow
async def test_a_clip_that_waits_too_long_is_dropped(server):
    await server.order("new", {"play_within": 2})  # the second clip has as long, on a busy machine too
    server.room.welcoming.clear()
    await server.join()
    await server.play(SHORT)
    await until(lambda: server.log, 10)
    server.room.welcoming.set()
    await until(lambda: server.room.encrypted, 10)
    await server.play(OTHER)
    assert await server.heard() == packets(OTHER)


async def start_a_long_clip(server):
    await server.connect()
    await server.play(yells(3)[0])
    await until(lambda: server.room.frames, 10)


@pytest.mark.slow
async def test_a_clip_stops_when_encryption_does(server):
    await start_a_long_clip(server)
    await server.voice.downgrade(server.room)
    assert len(await server.heard()) < len(packets(yells(3)[0]))


@pytest.mark.slow
async def test_a_broken_clip_costs_one_line(server):
    await server.connect()
    await server.play(b"not a clip")
    await server.play(SHORT)
    assert await server.heard() == packets(SHORT)
    assert len(server.log) == 1


@pytest.mark.slow
async def test_it_survives_a_drop_in_the_middle_of_a_clip(server):
    await start_a_long_clip(server)
    await server.voice.drop(server.room)
    await server.left()
    await server.keep_joining(lambda: server.room.encrypted)
    server.room.frames.clear()
    await server.play(SHORT)
    assert await server.heard() == packets(SHORT)
    assert server.room.attempts == 2
    assert len(server.log) == 1


@pytest.mark.slow
async def test_refusals_are_retried_ever_more_slowly(server):
    server.room.fault = "refuse"
    start = time.monotonic()
    await server.keep_joining(lambda: len(server.log) == 2)
    server.room.fault = None
    await server.keep_joining(lambda: server.room.encrypted)
    assert time.monotonic() - start > 1 + 2
    assert server.room.attempts == 3
    assert len(server.log) == 2


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["stall", "ignore"])
async def test_silence_holds_up_no_caller_and_is_given_up_on(server, fault):
    await server.order("new", {"connect_within": 0.3})
    server.room.fault = fault
    assert await server.join() + await server.play(SHORT) < 0.2
    await until(lambda: any("TimeoutError" in line for line in server.log), 10)
    await server.left()
    assert sum("TimeoutError" in line for line in server.log) == 1


@pytest.mark.slow
async def test_a_second_owner_is_ignored_until_the_first_leaves(server):
    other = await server.voice.room(server.number, people=[BEN])
    await server.connect()
    await server.join(OTHER_GAME, other)
    await server.play(OTHER, OTHER_GAME)
    await server.order("leave", OTHER_GAME)
    await server.play(SHORT)
    assert await server.heard() == packets(SHORT)
    assert other.attempts == 0
    await server.order("leave", GAME)
    await server.left()
    await server.connect(OTHER_GAME, other)


@pytest.mark.slow
async def test_its_owner_can_move_it(server):
    other = await server.voice.room(server.number, people=[BEN])
    await server.connect()
    await server.connect(room=other)
    await server.left()
    assert other.has_bot
    assert server.log == []


@pytest.mark.slow
async def test_it_leaves_with_the_last_person_and_frees_the_server(server):
    await server.voice.enter(server.room, BEN)
    await server.voice.enter(server.room, 99, bot=True)
    await server.connect()
    await server.voice.exit(server.room, ANN)
    await a_moment()
    assert server.room.has_bot
    await server.voice.exit(server.room, BEN)
    await server.left()
    await server.voice.enter(server.room, ANN)
    await server.connect(OTHER_GAME)


@pytest.mark.slow
async def test_it_stays_out_of_channels_that_are_empty_forbidden_or_unknown(server):
    rooms = [await server.voice.room(server.number)]
    for who, permission in enumerate(["connect", "speak"], start=20):
        permissions = int(EVERYTHING) - discord.Permissions(**{permission: True}).value
        rooms.append(await server.voice.room(server.number, [who], permissions))
    for room in rooms:
        await server.join(room=room)
    await server.order("join", 404, GAME)
    await server.connect(OTHER_GAME)
    assert [room.attempts for room in rooms] == [0, 0, 0]


@pytest.mark.slow
async def test_it_does_not_try_a_full_channel_unless_it_may_move_members(server):
    full = await server.voice.room(server.number, [20], int(EVERYTHING) - MOVE_MEMBERS, limit=1)
    await server.join(room=full)
    await server.connect(OTHER_GAME, await server.voice.room(server.number, [21], limit=1))
    assert full.attempts == 0


@pytest.mark.slow
async def test_after_a_moderator_disconnects_it_only_a_new_owner_brings_it_back(server):
    await server.connect()
    await server.voice.kick(server.room)
    await asyncio.sleep(1.2)  # longer than the pause after a drop
    await server.join()
    await a_moment()
    assert server.room.attempts == 1
    assert server.log == []
    await server.order("leave", GAME)
    await server.connect(OTHER_GAME)


@pytest.mark.slow
async def test_dragged_to_an_empty_channel_it_leaves_and_stays_away(server):
    empty = await server.voice.room(server.number)
    await server.connect()
    await server.voice.enter(empty, BOT)
    await until(lambda: not empty.has_bot, 10)
    await server.join()
    await a_moment()
    assert server.room.attempts == 1


@pytest.mark.slow
async def test_closing_leaves_for_good(server):
    await server.connect()
    await server.order("close")
    await server.left()
    await server.join()
    await a_moment()
    assert server.room.attempts == 1


@pytest.mark.slow
@pytest.mark.parametrize("connected", [False, True])
async def test_closing_is_quick_when_discord_is_silent(server, connected):
    if connected:
        await server.connect()
    server.room.fault = "ignore"
    await server.join()
    await until(lambda: server.room.attempts, 10)
    assert await server.order("close") < 2


async def test_under_simcord_joining_is_only_a_warning(caplog):
    assert installed()
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True, voice_states=True))
    voice = Voice(bot)

    @bot.listen()
    async def on_voice_state_update(member, before, after):
        voice.join(member.guild.id, after.channel.id, GAME)
        voice.play(member.guild.id, GAME, SHORT)

    async with simcord.run(bot) as env:
        guild = env.create_guild()
        await guild.add_member(env.create_user("Ann")).join_voice(guild.create_voice_channel("voice"))
        assert not env.errors
    logged = [(record.name, record.levelname) for record in caplog.records if record.levelno >= logging.WARNING]
    assert logged == [("bot.chat.voice", "WARNING")]
