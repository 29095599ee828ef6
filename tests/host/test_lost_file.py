"""A SQLite file that is removed or replaced, while the bot runs or while it is stopped."""

import os
import shlex
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.store import meta, opening
from bot.store.database import StoreError
from tests.support.files import dot_backup, released
from tests.support.players import Pair
from tests.support.process import Bot, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody remove an open file")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def bot(fake, tmp_path, data):
    return Bot(fake, tmp_path, FARKLE_DATABASE=str(data / "games.db"))


async def in_mid_game(bot, data):
    """Start the bot, let it back its empty database up, and play a little. Give the players and the backup."""
    await bot.start()
    (backup,) = await until(lambda: list(data.glob("*.daily.*")))
    pair = Pair(bot.fake)
    await pair.begin(rules="quick", target=2000)
    await pair.step()
    return pair, backup


@pytest.mark.slow
@pytest.mark.parametrize(
    "mishap",
    [
        lambda data: (data / "games.db").unlink(),
        lambda data: (data / "games.db-wal").unlink(),
        lambda data: (data / "games.db").rename(data / "moved.db"),
        shutil.rmtree,
    ],
    ids=["removed", "its log removed", "moved", "its folder removed"],
)
async def test_every_move_that_was_shown_is_in_the_rescue_file(bot, data, mishap):
    pair, _ = await in_mid_game(bot, data)
    mishap(data)
    assert await bot.ended() == 1
    (rescued,) = data.glob("games.db.rescue.*")
    assert f"saved every game to {rescued}" in bot.output.splitlines()[-1]

    command = shlex.split(bot.output.splitlines()[-1].rpartition(": faarkle ")[2])
    assert await Bot(bot.fake, data, ("-m", "bot", *command), FARKLE_DATABASE="games.db").launch().ended() == 0
    async with bot:
        await pair.finish()
    assert not pair.rescues


@pytest.mark.slow
async def test_a_file_that_goes_just_before_a_stop_is_rescued_too(bot, data):
    await in_mid_game(bot, data)
    (data / "games.db").unlink()
    assert await bot.stop() == 1
    assert list(data.glob("games.db.rescue.*"))


@pytest.mark.slow
async def test_a_stop_does_not_cut_a_rescue_short(bot, data):
    await in_mid_game(bot, data)
    data.rename(data.with_name("moved"))
    data.touch()  # in the way of the rescue file's folder
    await until(lambda: "cannot be written yet" in bot.output)
    bot.process.terminate()
    data.unlink()
    assert await bot.ended() == 1
    assert list(data.glob("games.db.rescue.*"))


@pytest.mark.slow
@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile], ids=["renamed", "copied"])
async def test_a_backup_put_over_the_live_file_keeps_exactly_its_own_contents(bot, data, put):
    await in_mid_game(bot, data)
    backup = dot_backup(data / "games.db", data / "mine.db")
    contents = backup.read_bytes()
    put(backup, data / "games.db")
    assert await bot.ended() == 1
    assert (data / "games.db").read_bytes() == contents
    assert not (data / "games.db-wal").exists()


@pytest.mark.slow
async def test_a_backup_put_beside_a_killed_bots_log_does_not_take_it_on(bot, data):
    await bot.start()
    backup = dot_backup(data / "games.db", data / "mine.db")
    await Pair(bot.fake).begin()
    await bot.kill()
    (data / "games.db").rename(data / "away.db")
    shutil.copyfile(backup, data / "games.db")
    async with bot:
        with closing(sqlite3.connect(data / "games.db")) as restored:
            assert restored.execute("SELECT count(*) FROM games").fetchall() == [(0,)]
            assert restored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["daily.2026-03-01", "rescue.20260301-120000", "format-2.20260301-120000"])
async def test_a_start_with_a_copy_and_no_database_stops_and_names_the_newest(bot, data, kind):
    newest = released(data / f"games.db.{kind}")
    os.utime(newest, (0, 0))
    released(data / "games.db.daily.2026-02-28")
    assert await bot.launch().ended() == 1
    [sentence] = bot.output.splitlines()
    assert sentence.endswith(f"faarkle restore {newest}")
    assert "To start empty" in sentence
    assert not (data / "games.db").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [("doctor",), ("restore",), ("backup", "copy.db"), ("copy", "faarkle.db", "copy.db")]
)
async def test_no_other_command_makes_a_database(fake, tmp_path, command):
    await Bot(fake, tmp_path, ("-m", "bot", *command)).launch().ended()
    assert not list(tmp_path.glob("*.db"))


async def test_no_later_connection_makes_a_database(data):
    async with opening.connected(str(data / "games.db"), create=True) as database:
        await opening.migrate(database)
        (data / "games.db").unlink()
        with pytest.raises(StoreError):
            await opening.backup(database, data / "copy.db")
    assert not list(data.glob("*.db"))


async def test_a_path_may_hold_what_a_uri_would_read(data):
    async with opening.connected(str(data / "what?#%20.db"), create=True) as database:
        await opening.migrate(database)
        await meta.write(database, "x", "kept")
    assert [file.name for file in data.iterdir()] == ["what?#%20.db"]
