"""Discord and the disk fail."""

import gc
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.store import games
from bot.store.database import statement
from bot.table.table import Table
from tests.support.club import text, whispered

POSTS = (("POST", "/webhooks/*"), ("POST", "/channels/*/messages"))


async def test_a_deleted_board_returns_at_the_next_timeout_or_on_request(club):
    await club.start(club.alice, club.bob)
    await club.mod.delete(club.board)
    await club.slash(club.alice, "board")
    await club.mod.delete(club.board)
    await club.env.advance_time(121)
    assert "ran out of time" in club.transcript
    await club.turn(club.bob, "666234")
    assert "600` Bob" in club.text


@pytest.mark.parametrize("fate", ["channel deleted", "thread deleted", "thread locked", "bot removed"])
async def test_a_place_that_is_gone_closes_its_game(club, fate):
    if "thread" in fate:
        await club.bot.get_channel(club.channel.id).create_thread(name="t", type=discord.ChannelType.public_thread)
        club.channel = club.channel.threads[0]
    await club.start(club.alice, club.bob)
    venue = club.bot.get_channel(club.channel.id)
    await (venue.guild.leave() if "bot" in fate else venue.edit(locked=True) if "locked" in fate else venue.delete())
    await club.env.settle()
    assert not await games.unfinished(club.bot.database)
    calls = len(club.env.http_requests)
    await club.env.advance_time(3600)
    assert len(club.env.http_requests) == calls


async def test_a_channel_deleted_unnoticed_closes_at_the_next_timeout(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("PATCH", "/channels/*", status=404, code=10003)
    await club.env.advance_time(121)
    assert not await games.unfinished(club.bot.database)


async def test_an_archived_thread_gets_a_new_message(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=2)
    await club.env.advance_time(121)
    assert "ran out of time" in text(club.history[-2])
    assert [user.id for user in club.board.mentions] == [club.bob.id]


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (429, 0), (500, 0)])
async def test_a_failed_answer_is_made_good_with_the_bots_own_token(club, status, code):
    await club.start(club.alice, club.bob)
    club.load("666234")
    for label, expected in (("Roll", "three 6s"), ("Bank", f"<@{club.bob.id}>")):
        club.env.inject_error("POST", "/interactions/*", status=status, code=code)
        await club.press(club.alice, label)
        assert expected in club.text


@pytest.mark.parametrize("mend", ["button", "waiting"])
async def test_if_the_next_board_cannot_be_posted_the_old_message_offers_it(club, mend):
    await club.start(club.alice, club.bob)
    for route in POSTS:
        club.env.inject_error(*route, status=500)
    await club.turn(club.alice, "666234")
    assert "banked **600**" in club.text
    await (club.press(club.cleo, "Show the board") if mend == "button" else club.env.advance_time(11))
    assert f"<@{club.bob.id}>" in club.text
    assert "could not post" not in club.transcript
    assert club.transcript.count("banked **600**") == 1


async def test_a_rejected_emoji_falls_back_to_keycaps(club):
    await club.start(club.alice)
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    club.load("155234")
    await club.press(club.alice, "Roll")
    assert club.dice[0]["emoji"]["name"] == "1\ufe0f\u20e3"


async def test_emojis_and_commands_are_published_once_and_keycaps_stand_in(club):
    await club.restart()
    writes = [(request.method, request.path.split("/")[-1]) for request in club.env.http_requests]
    assert writes.count(("POST", "emojis")) == 36
    assert writes.count(("PUT", "commands")) == 1
    club.env.inject_error("GET", "/applications/*/emojis", status=500)
    await club.restart()
    assert "6\ufe0f\u20e3" in whispered(await club.slash(club.alice, "score", dice="16"))


@pytest.mark.logs_errors
async def test_a_locked_database_refuses_the_move_and_loses_nothing(club):
    await club.start(club.alice, club.bob)
    club.load("666234")
    await club.press(club.alice, "Roll")
    with closing(sqlite3.connect(club.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "move was not made" in whispered(await club.press(club.alice, "Bank"))
        await club.env.advance_time(121)
    await club.env.advance_time(30)  # the timer failed too, and gives the time back
    await club.press(club.alice, "Bank 600")
    assert "600` Alice" in club.text


@pytest.mark.logs_errors
async def test_a_full_disk_refuses_the_move(club):
    await club.start(club.alice, club.bob)
    async with club.bot.database.transaction() as connection:
        await connection.executescript("PRAGMA max_page_count = 1")
    for _ in range(300):
        before = await club.table()
        club.load("223466")
        if told := whispered(await club.press(await club.mover(), "Roll")):
            break
    assert "move was not made" in told
    assert (await club.table()).game == before.game


@pytest.mark.logs_errors
async def test_an_unreadable_game_is_set_aside_and_the_others_go_on(club):
    channels = [club.channel, club.guild.create_text_channel("other")]
    for club.channel in channels:
        await club.start(club.alice, club.bob)
    await club.bot.database.write(statement("UPDATE games SET snapshot = '{' WHERE channel_id = ?1", club.channel.id))
    assert "set aside" in whispered(await club.slash(club.alice, "board"))
    assert "/farkle start" in whispered(await club.press(club.alice, "Roll"))
    await club.restart()
    await club.start(club.cleo)
    club.channel = channels[0]
    await club.turn(club.alice, "666234")
    assert "600` Alice" in club.text


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_apologised_for_and_logged_with_the_game(club, caplog):
    await club.start(club.alice)
    club.load("1")  # the wrong number of dice, which makes the test's thrower raise
    assert "Sorry" in whispered(await club.press(club.alice, "Roll"))
    assert "Traceback" in caplog.text
    assert f"game {(await club.table()).id}" in caplog.text


async def test_finished_games_leave_nothing_in_memory(club):
    def kept():
        gc.collect()
        return sum(isinstance(each, Table | discord.ui.LayoutView) for each in gc.get_objects())

    await club.win(club.alice, club.bob)
    before = kept()
    for _ in range(3):
        await club.win(club.alice, club.bob)
    assert kept() <= before
    assert not club.bot.parts.deadlines


async def test_a_refusal_that_did_not_arrive_is_sent_again(club):
    await club.start(club.alice, club.bob)
    club.env.inject_error("POST", "/interactions/*", status=503)
    assert "Only the host" in whispered(await club.slash(club.bob, "end"))


@pytest.mark.logs_errors
async def test_a_result_is_shown_even_if_it_cannot_be_summed_up(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "666666")
    async with club.bot.database.transaction() as connection:
        await connection.executescript("CREATE TRIGGER no BEFORE UPDATE ON results BEGIN SELECT RAISE(FAIL, 'no'); END")
    await club.turn(club.bob, "223466")
    assert "Alice wins" in club.text
