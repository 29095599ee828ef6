"""An upgrade that fails, and is tried again."""

import shutil
from types import SimpleNamespace

import pytest

from bot.store import copies, meta, opening
from bot.store.database import StoreError
from tests.support.files import execute, released

FAILING = [*opening.MIGRATIONS, "SELECT nonsense"]


@pytest.fixture
async def database(tmp_path):
    async with opening.connected(str(released(tmp_path / "games.db", 1))) as database:
        yield database


async def fail_to_upgrade(database):
    with pytest.raises(StoreError, match="nonsense"):
        await opening.migrate(database, FAILING)


async def test_however_often_an_upgrade_fails_there_is_one_copy(database, caplog):
    caplog.set_level("INFO")
    for _ in range(3):
        await fail_to_upgrade(database)
    await opening.migrate(database)
    [copy] = copies.find(database.base_path)
    assert copy.kind == "format-1"
    assert "removes that backup after 30 days" in caplog.messages[-1]
    assert "To go back, stop the bot and run this" in caplog.messages[-1]
    assert caplog.messages[-1].endswith(copies.restore_command(copy.path))


async def test_a_copy_is_not_reused_once_there_has_been_more_play(database):
    await fail_to_upgrade(database)
    await meta.write(database, "move", "later")
    await opening.migrate(database)
    assert execute(copies.find(database.base_path)[0].path, "SELECT value FROM meta WHERE name = 'move'") == [
        ("later",)
    ]


async def test_short_of_space_an_upgrade_says_what_it_needs_and_does_not_begin(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100_000))
    with pytest.raises(StoreError, match=r"needs 1 MB free in .* There are 0 MB"):
        await opening.migrate(database)
    assert not copies.find(database.base_path)
    assert await database.version() == 1


async def test_the_way_back_from_postgresql_begins_with_an_empty_database(postgres, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level("INFO")
    async with opening.connected(postgres.create()) as database:
        await opening.migrate(database, opening.MIGRATIONS[:-1])
        await opening.migrate(database)
    assert "set FARKLE_DATABASE to a new, empty database" in caplog.messages[-1]
