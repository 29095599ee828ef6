"""/farkle-admin check."""

import discord

from tests.support.club import whispered


async def test_everything_works_and_nothing_is_left_behind(club):
    report = whispered(await club.admin("check"))
    assert "❌" not in report
    assert report.count("✅ A board") == 2
    assert club.history == []
    assert not await club.table()
    edits = {request.path.split("/")[1] for request in club.env.http_requests if request.method == "PATCH"}
    assert edits == {"webhooks", "channels"}


async def test_a_refusal_is_named_with_the_permission_that_mends_it(club):
    denied = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("closed", overwrites=denied)
    by_click, unasked = whispered(await club.admin("check")).split("Unasked")
    assert "✅ A board" in by_click
    assert "❌ A board: Discord refused to send it, with code 50013. Give me Send Messages." in unasked
    assert not club.history
