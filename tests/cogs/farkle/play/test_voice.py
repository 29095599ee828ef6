"""The real bot yells in a voice channel."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.chat.voice import frames
from bot.sounds import yells
from bot.store import opening, servers
from bot.table.server import Server
from tests.support import messages
from tests.support.club import whispered
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import loaded, until
from tests.support.voice import FakeVoice


@pytest.mark.slow
async def test_it_joins_the_host_yells_encrypted_survives_a_drop_and_leaves(tmp_path):
    async with opening.connected(str(tmp_path / "faarkle.db"), create=True) as database:
        await opening.migrate(database)
        await database.write(servers.save(1 << 22, Server(voice=True)))
    async with (
        FakeDiscord() as fake,
        FakeVoice(fake, tmp_path) as voice,
        loaded(fake, tmp_path, (2, 2, 3, 4, 6, 6), fresh=True),
    ):
        pair = Pair(fake)
        room = await voice.room(guild=1, people=[pair.host])
        await pair.begin()
        for latecomer in (7, 8):
            await until(lambda: room.encrypted, 20)
            room.frames.clear()
            await pair.press(pair.mover, "Roll")
            await until(lambda: any(room.frames[: len(frames(clip))] == frames(clip) for clip in yells(0)), 20)
            await voice.drop(room)
            await until(lambda: not room.has_bot, 20)
            await asyncio.sleep(2.2)  # the pause before it tries again
            await fake.slash(pair.channel, latecomer, "join")  # any move brings it back
        await until(lambda: room.encrypted, 20)
        for player in (7, 8, pair.guest):
            question = await fake.slash(pair.channel, player, "leave")
            await until(lambda question=question: question.whispers)
            await pair.click(player, question.whispers[0], messages.find(question.whispers[0], "Leave"))
        await until(lambda: not room.has_bot, 20)
    assert room.deaf
    assert not bool(room.exposed)


async def test_it_is_off_by_default_and_turning_it_on_says_what_is_missing(club):
    room = club.guild.create_voice_channel("lounge")
    club.env.backend.set_overwrite(room.id, Overwrite(club.guild.id, 0, 0, discord.Permissions(speak=True).value))
    await club.env.settle()
    assert "voice channels: **off**" in whispered(await club.admin("settings"))
    assert f"To yell in <#{room.id}>, I need Speak there." in whispered(await club.admin("settings", voice=True))
