"""Contests, while Discord fails and clocks jump."""

import asyncio
import time
from collections import Counter

import pytest

from bot.contest.contest import DAILY_TURNS
from tests.support import load, messages, rush
from tests.support.club import said, whispered
from tests.support.contests import BUST, enter, turns
from tests.support.fake import FakeDiscord
from tests.support.players import Racer, open_race
from tests.support.process import AHEAD, Bot, until

HOUR = 3600


async def test_a_card_whose_edits_fail_has_one_retry_at_a_time_and_ever_fewer(club):
    await club.slash(club.alice, "race", minutes=60)
    card = club.history[-1]
    club.env.inject_error("PATCH", "/channels/*", status=503, times=1000)
    for member in (club.alice, club.bob, club.cleo):
        await enter(club, member, card, BUST)
        await club.env.advance_time(5)
    await club.env.advance_time(HOUR // 2)
    assert sum(request.method == "PATCH" and "/channels" in request.path for request in club.env.http_requests) == 8


@pytest.mark.logs_errors
async def test_a_saved_last_move_is_not_called_lost_when_its_contest_cannot_be_written(club):
    board = (await club.slash(club.alice, "daily")).response
    await turns(club, club.alice, board, *[BUST] * (DAILY_TURNS - 1))
    async with club.bot.database.transaction() as connection:
        await connection.executescript(
            "UPDATE contests SET snapshot = json_remove(snapshot, '$.par');"
            "CREATE TRIGGER broken BEFORE UPDATE ON contests BEGIN SELECT no_such_function(); END"
        )
    await club.restart()
    club.load(BUST)
    assert "not made" not in said(await club.press(club.alice, "Roll", board))


@pytest.fixture
async def jumping(tmp_path):
    """A real process, with a function that sets its wall clock so many hours ahead, with no date to check it by."""
    (tmp_path / "ahead").write_text("0")
    fake = FakeDiscord()
    fake.headers["Date"] = ""
    async with fake, Bot(fake, tmp_path, ("-c", AHEAD)), load.timeout(60):
        yield fake, lambda hours: (tmp_path / "ahead").write_text(str(hours * HOUR))


async def whisper(asking):
    interaction = await asking
    return await until(lambda: next((each for each in interaction.whispers if messages.text(each)), None))


@pytest.mark.slow
async def test_nobody_moves_after_the_close_though_its_alarm_is_late(jumping):
    fake, jump = jumping
    racer = Racer(fake, await open_race(fake, fake.channel()), 1)
    await racer.step()
    jump(30)
    await racer.step()
    assert "You scored **0**.\nYou did not finish" in messages.text(racer.board)


@pytest.mark.slow
async def test_yesterdays_unfinished_daily_gives_way_to_todays(jumping):
    fake, jump = jumping
    channel = fake.channel()
    yesterday = await whisper(fake.slash(channel, 1, "daily"))
    jump(30)
    today = await whisper(fake.slash(channel, 1, "daily"))
    assert messages.find(today, "Roll")["custom_id"] != messages.find(yesterday, "Roll")["custom_id"]


@pytest.mark.slow
async def test_once_a_dailys_key_has_been_shown_no_move_is_possible(jumping):
    fake, jump = jumping
    channel = fake.channel()
    finisher = Racer(fake, None, 1)
    finisher.board = await whisper(fake.slash(channel, 1, "daily"))
    await finisher.finish()
    slow = Racer(fake, None, 2)
    slow.board = await whisper(fake.slash(channel, 2, "daily"))
    jump(30)
    assert "Here is your score sheet" in messages.text(await whisper(fake.slash(channel, 1, "sheet", game="last")))
    jump(0)
    await slow.step()
    assert "You did not finish" in messages.text(slow.board)


@pytest.mark.slow
async def test_where_the_bot_cannot_post_a_crowds_boards_are_first_answers(tmp_path):
    async with FakeDiscord() as fake, Bot(fake, tmp_path), load.timeout(60):
        card = await open_race(fake, fake.chat(installer=1))
        fake.limited = True
        fake.delay = lambda *_: 0.15
        racers = [Racer(fake, card, number) for number in range(1, 101)]
        for start in range(0, 100, 10):  # in waves, since a starved bot would rightly defer some of 100 at once
            await asyncio.gather(*(racer.step() for racer in racers[start : start + 10]))
        await until(lambda: "100 playing" in messages.text(card))
    assert all(racer.board for racer in racers)
    assert not fake.calls["POST webhooks/*/*"]


@pytest.mark.slow
async def test_a_morning_post_goes_up_once_whatever_its_first_try_meets(tmp_path):
    async with FakeDiscord() as fake:
        faults = {fake.channel(guild).id: each for guild, each in enumerate([(429, 0), (503, 0), "reset", "lost"], 1)}
        channels = list(fake.channels.values())
        await rush.install(fake, channels)
        await rush.plan(str(tmp_path / "faarkle.db"), [], channels, int(time.time()))
        tries = Counter()

        def fault(_method, path):
            if not path.startswith("channels"):
                return None
            tries[channel := int(path.split("/")[1])] += 1
            return faults.pop(channel, None)

        fake.fault = fault
        async with Bot(fake, tmp_path):
            await until(lambda: all(tries[channel.id] == 2 for channel in channels))
    assert [len(channel.messages) for channel in channels] == [1] * 4


@pytest.mark.logs_errors
async def test_an_unrelated_integrity_error_fails_the_daily_at_once(club):
    async with club.bot.database.transaction() as connection:
        await connection.executescript(
            "CREATE TRIGGER no BEFORE INSERT ON contests BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
    assert "could not use my database" in whispered(await club.slash(club.alice, "daily"))


@pytest.mark.logs_errors
async def test_a_morning_post_that_cannot_be_stored_waits_and_comes_once_after_a_restart(club):
    await club.admin("settings", morning=club.channel, timezone="UTC")
    async with club.bot.database.transaction() as connection:
        await connection.executescript(
            "CREATE TRIGGER no BEFORE INSERT ON messages BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
    await club.env.advance_time(9 * 3600 + 60)
    assert not club.history
    async with club.bot.database.transaction() as connection:
        await connection.executescript("DROP TRIGGER no")
    await club.restart(down=1800)
    await club.restart(down=1800)
    assert len(club.history) == 1
