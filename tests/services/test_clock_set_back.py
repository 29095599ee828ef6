"""What a clock that was 40 days ahead had scheduled comes back once it is put right."""

from dataclasses import replace
from datetime import timedelta

import discord
import pytest

from bot.chat.time import now
from bot.store import nights
from tests.support.club import said, text
from tests.support.contests import daily, finish_daily

DAY = 86_400


@pytest.fixture
def error(club):
    """The seconds by which the wall clock is ahead. SimCord's own clock moves the monotonic one with it."""
    seconds = [40 * DAY]
    real = discord.utils.utcnow
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(discord.utils, "utcnow", lambda: real() + timedelta(seconds=seconds[0]))
        yield seconds


@pytest.fixture(params=["restarted", "running"])
def put_right(request, error):
    async def set_back(club):
        error[0] = 0
        if request.param == "restarted":
            await club.restart()
        await club.slash(club.cleo, "rules")

    return set_back


def time_in(club):
    with club.env.time_context():
        return now()


async def test_the_night_comes_back(club, put_right):
    await club.admin("night", weekday=4, time="20:00")
    await put_right(club)
    assert (await nights.load(club.bot.database, club.guild.id)).due <= time_in(club) + 7 * DAY


async def test_the_morning_post_comes_back(club, put_right):
    await club.admin("settings", morning=club.channel)
    await put_right(club)
    await club.env.advance_time(DAY + 60)
    assert "dice are ready" in club.transcript


async def test_backups_come_back(club, tmp_path, put_right):
    club.settings = replace(club.settings, backup_days=3)
    await club.restart()
    await put_right(club)
    assert len(list(tmp_path.glob("*.daily.*"))) == 2


async def test_a_turn_times_out_again(club, put_right):
    await club.start(club.alice, club.bob)
    await put_right(club)
    await club.env.advance_time(125)
    assert await club.mover() is club.bob


async def test_a_race_ends_again(club, put_right):
    await club.slash(club.alice, "race")
    await put_right(club)
    await club.env.advance_time(605)
    assert not await club.bot.parts.contests.open_in(club.channel.id)


async def test_a_daily_played_in_the_future_does_not_stand_in_for_todays(club, put_right):
    over = text(await finish_daily(club, club.alice, "666234"))
    await put_right(club)
    assert "Roll" in said(await club.slash(club.alice, "daily")) != over


async def test_a_month_that_was_settled_early_is_opened_again(club, error, put_right):
    error[0] = 0
    await finish_daily(club, club.alice, "666234")
    error[0] = 40 * DAY
    await club.env.advance_time(10 * 3600)
    assert await club.bot.database.fetch("SELECT 1 FROM seasons")
    await put_right(club)
    await club.env.advance_time(DAY)
    await daily(club, club.bob)
    await club.env.advance_time(DAY + 60)
    assert not await club.bot.database.fetch("SELECT 1 FROM seasons")
