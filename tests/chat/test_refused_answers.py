"""Discord refuses an answer, or holds a call up."""

import pytest

from bot.store import opening, servers
from bot.store.database import statement
from bot.table.server import Server
from tests.support import load
from tests.support.club import said, whispered
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import Bot


async def test_a_private_reply_falls_back_to_keycaps_and_never_claims_success(club):
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "5\ufe0f\u20e3" in whispered(await club.slash(club.alice, "score", dice="155"))
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035, times=2)
    assert "would not take my answer" in whispered(await club.slash(club.alice, "score", dice="155"))


async def test_a_lobby_that_could_not_be_posted_is_not_called_done(club):
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    club.env.inject_error("POST", "/channels/*", status=400, code=200000)
    assert "would not take my message" in whispered(await club.slash(club.alice, "start"))


async def test_statistics_go_without_a_chart_that_is_refused(club):
    await club.win(club.alice, club.bob)
    club.env.inject_error("POST", "/interactions/*", status=413, code=40005)
    result = await club.slash(club.alice, "stats")
    assert "Rating" in said(result)
    assert result.response.message.attachments == []


async def test_a_farkle_is_spoken_once_however_often_its_board_is_retried(club):
    await club.start(club.alice, club.bob)
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", route, status=500, times=3)
    await club.turn(club.alice, "223466")
    await club.env.advance_time(100)
    assert f"<@{club.bob.id}>" in club.text
    assert sum(bool(body.get("tts")) for body in club.sent()) == 1


async def test_damaged_settings_are_named_stop_no_game_and_can_be_reset(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.bot.database.write(statement("UPDATE servers SET settings = '{\"timer\": 7'"))
    await club.restart()
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, "223466")
    assert "Alice wins" in club.text
    assert "settings are damaged" in whispered(await club.slash(club.alice, "start"))
    assert "back to the defaults" in whispered(await club.admin("settings"))
    await club.slash(club.alice, "start")
    assert await club.table()


@pytest.mark.slow
async def test_a_game_is_played_in_the_channel_when_its_thread_is_held_up(tmp_path):
    async with opening.connected(str(tmp_path / "faarkle.db"), create=True) as database:
        await opening.migrate(database)
        await database.write(servers.save(1 << 22, Server(threads=True)))
    async with FakeDiscord() as fake, Bot(fake, tmp_path), load.timeout(20):
        fake.delay = lambda method, path: 200 if path.endswith("/threads") else 0
        await Pair(fake).begin()
    assert fake.calls["POST channels/*/threads"] == 1
