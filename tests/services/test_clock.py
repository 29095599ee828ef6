"""A player's clock runs only while they can play, and no timeout is played unseen."""

import signal
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store import retention
from tests.support import load, messages
from tests.support.club import whispered
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import AHEAD, Bot, until

HOUR = 3600
DAY = 86_400


def left(club, table):
    return table.deadline - round(club.env.now().timestamp())


@pytest.mark.slow
async def test_play_is_normal_on_a_clock_that_is_twenty_minutes_fast(tmp_path):
    (tmp_path / "ahead").write_text("1200")
    async with FakeDiscord() as fake, Bot(fake, tmp_path, ("-c", AHEAD)), load.timeout(60):
        await Pair(fake).play(rules="quick", target=500)
    assert not [call for call in fake.calls if "channels" in call]


async def test_a_crash_in_a_day_game_gives_back_what_was_lost(club):
    await club.start(club.alice, club.bob, timer="day")
    await club.env.advance_time(11 * HOUR)
    await club.crash(down=2 * HOUR)
    assert 13 * HOUR <= left(club, await club.table()) <= 13 * HOUR + 300


@pytest.mark.parametrize(("timer", "used", "remains"), [("normal", 100, 120), ("day", 20 * HOUR, 4 * HOUR)])
async def test_a_suspended_process_gives_the_time_back_once(club, timer, used, remains):
    await club.start(club.alice, club.bob, timer=timer)
    await club.env.advance_time(used)
    club.env.backend.advance_clock(30 * HOUR)  # and no timer fires meanwhile
    await club.env.advance_time(30)
    assert await club.mover() is club.alice
    assert remains - 30 <= left(club, await club.table()) <= remains + 300


@pytest.mark.logs_errors
async def test_time_in_which_the_database_refused_the_movers_clicks_is_given_back(club):
    await club.start(club.alice, club.bob)
    await club.env.advance_time(105)
    with closing(sqlite3.connect(club.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "not made" in whispered(await club.press(club.alice, "Roll"))
    await club.env.advance_time(100)
    assert await club.mover() is club.alice


async def test_the_clock_starts_when_a_board_that_was_held_up_is_shown(club):
    await club.start(club.alice, club.bob, timer="fast")
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", route, status=429, times=3)
    await club.turn(club.alice, "666234")
    while not club.button("Roll"):
        await club.env.advance_time(1)
    assert await club.mover() == club.bob
    assert "ran out" not in club.transcript
    assert left(club, table := await club.table()) >= 43
    assert f"<t:{table.deadline}:R>" in club.text


@pytest.mark.slow
async def test_a_throw_whose_edit_hangs_gets_its_whole_time(tmp_path):
    (tmp_path / "ahead").write_text("0")
    async with FakeDiscord() as fake, Bot(fake, tmp_path, ("-c", AHEAD)):
        await (pair := Pair(fake)).begin(rules="zilch")
        deadline = lambda: int(pair.text.split("<t:")[1].split(":")[0])  # noqa: E731
        before = deadline()
        delays = [1]
        fake.delay = lambda *_: delays.pop() if delays else 0
        await pair.click(pair.mover, pair.board, pair.button("Roll"))
        await until(lambda: not delays)
        (tmp_path / "ahead").write_text("60")
        await until(lambda: messages.dice(pair.board) and deadline() >= before + 60, 10)


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_where_the_bot_cannot_post_only_another_players_press_plays_a_timeout(club, permission):
    denied = {club.guild.me: discord.PermissionOverwrite(**{permission: False})}
    club.channel = club.guild.create_text_channel("closed", overwrites=denied)
    await club.start(club.alice, club.bob, computers=1)
    await club.turn(club.alice, "666234")
    await club.turn(club.bob, "666234")
    assert "any other player's press plays the timeout" in club.text
    assert "not your turn" in whispered(await club.press(club.bob, "Roll"))
    await club.env.advance_time(DAY)
    await club.restart(down=HOUR)
    assert "not in this game" in whispered(await club.press(club.cleo, "Roll"))
    assert await club.mover() is club.alice
    await club.press(club.bob, "Roll")
    assert "**Alice** ran out of time" in club.transcript
    assert f"<@{club.bob.id}>" in club.text
    assert not [request for request in club.env.http_requests if request.path.startswith("/channels")]


async def test_a_late_mover_may_still_play_and_an_abandoned_game_gives_way(club):
    club.channel = club.guild.create_text_channel(
        "c", overwrites={club.guild.me: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.start(club.alice, club.bob)
    await club.env.advance_time(200)
    await club.turn(club.alice, "666234")
    assert "already has a game" in whispered(await club.slash(club.cleo, "start"))
    await club.env.advance_time(421)
    await club.slash(club.cleo, "start")
    await club.press(club.cleo, "Leave")
    assert "lobby has closed" in club.transcript


async def test_a_refusal_that_no_permission_foretold_plays_no_timeout(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    earlier = len(club.env.http_requests)
    await club.env.advance_time(HOUR)
    assert await club.mover() is club.alice
    assert len([request for request in club.env.http_requests[earlier:] if request.path.startswith("/channels")]) == 1
    await club.press(club.bob, "Roll")
    assert "any other player's press plays the timeout" in club.text
    assert await club.mover() is club.bob


@pytest.mark.slow
async def test_a_server_with_the_commands_but_not_the_bot_plays_by_clicks_through_a_restart(tmp_path):
    async with FakeDiscord() as fake, Bot(fake, tmp_path) as bot, load.timeout(60):
        (pair := Pair(fake)).channel.has_bot = False
        await pair.begin(rules="quick", target=1000)
        assert "any other player's press" in pair.text
        bot.process.send_signal(signal.SIGKILL)
        await bot.ended()
        await bot.start()
        await pair.finish()
    assert not [call for call in fake.calls if "channels" in call]


async def test_data_in_use_is_never_purged(club):
    await club.start(club.alice, club.bob)
    now = int(club.env.now().timestamp())
    await club.bot.database.write(retention.mark_removed(club.guild.id, now - 90 * DAY))
    assert await retention.purge(club.bot.database, now + 29 * DAY) == []
    assert await retention.purge(club.bot.database, now + 31 * DAY) == [club.guild.id]


async def test_a_gap_of_a_few_seconds_rewrites_no_game_that_has_hours_left(club):
    await club.start(club.alice, club.bob, timer="day")
    await club.env.advance_time(HOUR)
    before = await club.table()
    await club.restart(down=5)
    assert await club.table() == before


async def test_a_gap_of_a_few_seconds_is_given_back_to_a_throw(club):
    await club.start(club.alice, club.bob)
    before = await club.table()
    await club.restart(down=5)
    assert (await club.table()).deadline == before.deadline + 5
