"""A real process whose clock is 40 days from the dates on the fake's answers."""

import sqlite3
from contextlib import closing

import pytest

from tests.support import messages
from tests.support.players import Pair, open_race
from tests.support.process import AHEAD, Bot, until

pytestmark = pytest.mark.slow

FORTY_DAYS = 40 * 86_400


@pytest.fixture
def bot(fake, tmp_path):
    set_ahead(tmp_path, 0)
    return Bot(fake, tmp_path, ("-c", AHEAD))


def set_ahead(folder, seconds):
    (folder / "ahead").write_text(str(seconds))


def stored(folder, sql):
    with closing(sqlite3.connect(folder / "faarkle.db")) as database:
        return database.execute(sql).fetchall()


@pytest.mark.parametrize(("seconds", "words"), [(FORTY_DAYS, "40.0 days ahead"), (-FORTY_DAYS, "40.0 days behind")])
async def test_a_start_says_so_and_waits_without_connecting(fake, bot, tmp_path, seconds, words):
    set_ahead(tmp_path, seconds)
    bot.launch()
    try:
        await until(lambda: words in bot.output)
        assert not fake.calls["identify"]
        set_ahead(tmp_path, 0)
        await until(lambda: fake.sockets)
    finally:
        await bot.stop()


async def test_without_a_date_the_bot_carries_on(fake, bot, tmp_path):
    fake.headers["Date"] = ""
    set_ahead(tmp_path, FORTY_DAYS)
    async with bot:
        await Pair(fake).begin()


async def test_while_running_nothing_is_closed_or_deleted_and_play_goes_on(fake, bot, tmp_path):
    async with bot:
        backups = await until(lambda: list(tmp_path.glob("*.daily.*")))
        await open_race(fake, fake.chat(installer=1))
        pair = Pair(fake)
        await pair.begin(rules="quick", target=2000)
        set_ahead(tmp_path, FORTY_DAYS)
        await until(lambda: "nothing is deleted, closed or settled" in bot.output)
        await pair.finish()
        set_ahead(tmp_path, 0)
        await until(lambda: "agrees with Discord's now" in bot.output)
    assert stored(tmp_path, "SELECT status FROM contests") == [("open",)]
    assert list(tmp_path.glob("*.daily.*")) == backups


async def test_after_a_sleep_what_is_due_rings_at_the_next_click(fake, bot, tmp_path):
    async with bot:
        card = await open_race(fake, fake.channel(), minutes=30)
        fake.ahead = 3600
        set_ahead(tmp_path, 3600)
        await fake.slash(fake.channel(), 2, "rules")
        await until(lambda: not messages.find(card, "Finish"))
