"""What each release stored opens whole, and the buttons that it posted still work."""

import shutil
from pathlib import Path

import pytest

from bot.game import PRESETS
from bot.game.replay import replay
from bot.store import boards, games, opening, servers
from tests.support.fake import Channel, FakeDiscord
from tests.support.process import Bot, until

FORMATS = Path(__file__).with_name("formats")
# Every file holds one finished game, and one in which Bob has tapped a 1 and a 5 of 1-5-5-5-2-3.
GUILD, CHANNEL, BOB = 1456074443980800010, 1456074443980800013, 1456074443980800015
THIRD_DIE = {1: "f1:1a556e4004b31c79:3:keep:2"}


@pytest.fixture(params=range(1, len(opening.MIGRATIONS) + 1))
def released(request, tmp_path):
    shutil.copy(FORMATS / f"{request.param}.sqlite", tmp_path / "faarkle.db")
    return request.param


async def test_it_opens_whole(released, tmp_path):
    async with opening.connected(str(tmp_path / "faarkle.db")) as database:
        await opening.migrate(database)
        table = await games.live(database, CHANNEL)
        assert (table.game.turn.dice, table.held, table.game.seats[0].score) == ((1, 5, 5, 5, 2, 3), (0, 1), 600)
        assert replay(await games.events(database, table.id)) == table.game
        assert (await servers.load(database, GUILD)).saved == {"Gran": PRESETS["zilch"]}
        best = (await boards.page(database, GUILD, "rating", "all", "", 0, BOB)).standings[0].total
        assert (best.name, best.wins, best.rating) == ("Bob", 1, 1105)


async def test_an_old_button_plays_on(released, tmp_path):
    async with FakeDiscord() as fake:
        fake.channels[str(CHANNEL)] = channel = Channel(CHANNEL, GUILD)
        async with Bot(fake, tmp_path):
            await fake.slash(channel, BOB, "board")
            board = await until(lambda: next(iter(channel.messages.values()), None))
            await fake.click(BOB, board, {"type": 2, "custom_id": THIRD_DIE[released]})
            assert await until(lambda: "a 1 + two 5s = **200**" in str(channel.messages))
