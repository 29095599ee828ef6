"""What the services make of showing that is slow, refused or cannot be noted."""

import discord
import pytest

from bot.store import games
from tests.support.club import text, whispered
from tests.support.contests import finish_daily

DAY = 86_400
HOUR = 3600


def edits(club):
    return sum(request.method == "PATCH" and "/channels" in request.path for request in club.env.http_requests)


async def test_a_board_that_can_never_be_shown_is_tried_ever_less_and_changes_nothing(club):
    await club.start(club.alice, club.bob)
    before = await club.table()
    club.env.inject_error("PATCH", "/channels/*", status=503, times=1000)
    await club.env.advance_time(2 * HOUR)
    tried = edits(club)
    await club.env.advance_time(5 * HOUR)
    assert edits(club) - tried == 5
    assert await club.table() == before


async def test_a_board_that_comes_back_gives_its_player_time_before_the_timeout(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("PATCH", "/channels/*", status=503)
    await club.env.advance_time(120 + 10 + 100)
    assert await club.mover() is club.alice
    await club.env.advance_time(30)
    assert await club.mover() is club.bob


async def test_a_board_that_was_posted_late_has_its_whole_time(club):
    await club.start(club.alice, club.bob)
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", route, status=500)
    await club.turn(club.alice, "666234")
    await club.env.advance_time(10)
    assert f"<t:{int(club.env.now().timestamp()) + 120}:R>" in club.text


async def test_a_result_that_could_not_be_posted_is_posted_once_after_a_restart(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "666666")
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", route, status=500, times=2)
    await club.turn(club.bob, "223466")
    for _ in range(3):
        await club.restart(down=5)
    assert club.transcript.count("Alice wins") == 1
    assert not await games.unfinished(club.bot.database)
    assert not await club.bot.database.fetch("SELECT 1 FROM messages WHERE kind = 'table'")


async def until_a_champion_is_due(club):
    await club.admin("settings", morning=club.channel)
    for member, first in ((club.alice, "666234"), (club.bob, "555234"), (club.cleo, "444236")):
        await finish_daily(club, member, first)
    await club.restart(down=31 * DAY)


async def let_post(club, allowed):
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(send_messages=allowed))
    await club.env.settle()


def champions(club):
    return sum("is champion of" in text(message) for message in club.history)


@pytest.mark.parametrize(("days", "posted"), [(3, 1), (29, 0)])
async def test_a_champion_is_posted_once_the_bot_may_within_that_month(club, days, posted):
    await until_a_champion_is_due(club)
    await let_post(club, False)
    await club.env.advance_time(10 * HOUR)
    await club.restart(down=days * DAY)
    await let_post(club, True)
    assert champions(club) == posted


@pytest.mark.logs_errors
async def test_a_champion_is_posted_once_though_that_cannot_be_noted(club):
    await until_a_champion_is_due(club)
    full = "CREATE TRIGGER {0} BEFORE {1} BEGIN SELECT RAISE(FAIL, 'full'); END;"
    async with club.bot.database.transaction() as connection:
        await connection.executescript(full.format("a", "INSERT ON messages") + full.format("b", "UPDATE ON seasons"))
    await club.env.advance_time(9 * HOUR + 600)
    async with club.bot.database.transaction() as connection:
        await connection.executescript("DROP TRIGGER a; DROP TRIGGER b")
    await club.env.advance_time(120)
    await club.restart()
    assert champions(club) == 1


async def test_setup_in_a_thread_asks_for_the_threads_permission(club):
    parent = club.bot.get_channel(club.channel.id)
    await parent.create_thread(name="t", type=discord.ChannelType.public_thread)
    await parent.set_permissions(parent.guild.me, send_messages_in_threads=False)
    club.channel = club.channel.threads[0]
    assert "I lack Send Messages in Threads." in whispered(await club.admin("setup", timezone="UTC"))
