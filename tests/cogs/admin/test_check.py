"""/farkle-admin check. tests/host/test_check.py has what needs real HTTP."""

import re

import discord
from simcord.backend.models import Overwrite

from bot import __version__
from bot.chat import voice
from tests.support import messages
from tests.support.club import whispered

KEPT = "✅ After a burst of edits, Discord kept the last"


def block(report):
    return re.search(r"```\n([^`]+)\n```\Z", report)[1]


async def check_with_voice(club):
    await club.admin("settings", voice=True)
    return whispered(await club.admin("check"))


async def test_everything_works_and_nothing_is_left_behind(club):
    report = whispered(await club.admin("check"))
    assert "❌" not in report
    assert report.count("A board") == 2
    assert KEPT in report
    assert club.history == []
    assert not await club.table()
    edits = {request.path.split("/")[1] for request in club.env.http_requests if request.method == "PATCH"}
    assert edits == {"webhooks", "channels"}


async def test_the_round_card_is_edited_to_four_new_states_and_read_back_with_the_token(club):
    await club.admin("check")
    cards = [messages.text(body) for body in club.sent() if "Bob" in messages.text(body)]
    assert len(set(cards)) == len(cards) == 5
    reads = [each.path for each in club.env.http_requests if each.method == "GET" and "/messages" in each.path]
    assert [path.split("/")[1] for path in reads] == ["webhooks"]


async def test_no_sample_pings_anyone(club):
    await club.admin("check")
    assert {tuple(filter(None, body["allowed_mentions"].values())) for body in club.sent()} == {()}


async def test_a_refusal_is_named_with_the_permission_that_mends_it(club):
    denied = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("closed", overwrites=denied)
    report = whispered(await club.admin("check"))
    by_click, unasked = report.split("Unasked")
    assert re.search("✅ .*A board", by_click)
    assert re.search("❌ .*A board.*: Discord refused to send it, with code 50013.\nGive me Send Messages", unasked)
    assert "unasked FAILED send (HTTP 403, code 50013): lobby, board" in block(report)
    assert not club.history


async def test_the_report_ends_with_versions_and_results(club):
    pasted = block(whispered(await club.admin("check")))
    assert f"faarkle {__version__}\n" in pasted
    assert f"discord.py {discord.__version__}" in pasted
    assert "click ok: all-at-once, lobby" in pasted


async def test_voice_is_left_out_where_it_is_off(club):
    assert "Voice" not in whispered(await club.admin("check"))


async def test_voice_should_work_in_the_channels_where_the_bot_may_speak(club):
    room = club.guild.create_voice_channel("open")
    mute = club.guild.create_voice_channel("mute")
    backend = club.env.backend
    backend.set_overwrite(mute.id, Overwrite(club.guild.id, 0, deny=discord.Permissions(speak=True).value))
    await club.env.settle()
    report = await check_with_voice(club)
    assert f"✅ Voice should work in <#{room.id}>." in report
    assert f"❌ To yell in <#{mute.id}>, I need Speak" in report
    assert "intent=on, channels=1/2" in block(report)


async def test_voice_needs_a_voice_channel(club):
    assert "I see no voice channel" in await check_with_voice(club)


async def test_voice_needs_its_packages(club, monkeypatch):
    club.guild.create_voice_channel("open")
    monkeypatch.setattr(voice, "find_spec", lambda name: None)
    report = await check_with_voice(club)
    assert "❌ Voice cannot work yet" in report
    assert "must install the `voice` extra" in report


async def test_voice_needs_a_restart_if_its_packages_came_after_the_start(club, monkeypatch):
    club.guild.create_voice_channel("open")
    with monkeypatch.context() as patch:
        patch.setattr(voice, "find_spec", lambda name: None)
        await club.restart()
    report = await check_with_voice(club)
    assert "❌ Voice cannot work yet" in report
    assert "whoever hosts me must restart me" in report
