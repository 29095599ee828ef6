"""What goes on beside a backup."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing

from bot.store import drafts, meta, opening


async def test_a_write_does_not_wait_for_a_scrub_that_a_backup_holds_up(tmp_path):
    async with opening.connected(str(tmp_path / "games.db"), create=True) as database:
        await opening.migrate(database)
        async with database.snapshot() as scan:
            assert [rows async for rows in scan("SELECT count(*) FROM meta")]
            scrub = asyncio.create_task(database.scrub())
            writes = 0
            while not scrub.done():
                await meta.write(database, "x", str(writes := writes + 1))
            assert writes > 3  # a scrub that held the writer would let through only those before and after it
            assert not scrub.result()
        assert await database.scrub()
        assert not (tmp_path / "games.db-wal").stat().st_size


def test_a_backup_removes_neither_one_under_way_nor_a_hosts_own_folder(tmp_path):
    (own := tmp_path / ".faarkle-archives").mkdir()
    with drafts.temporary_beside(tmp_path / "first.db") as first:
        first.touch()
        with drafts.temporary_beside(tmp_path / "second.db"):
            assert first.exists()
    assert list(tmp_path.iterdir()) == [own]


async def test_a_backup_is_whole_though_something_else_has_its_draft_open(tmp_path):
    def open_the_draft(_rows, _total):
        [draft] = tmp_path.glob(".faarkle-*/unfinished-backup")
        others.enter_context(closing(sqlite3.connect(draft))).execute("SELECT count(*) FROM meta").fetchall()

    async with opening.connected(str(tmp_path / "games.db"), create=True) as database:
        await opening.migrate(database)
        await meta.write(database, "x", "kept")
        with ExitStack() as others:
            await opening.backup(database, tmp_path / "copy.db", progress=open_the_draft)
    async with opening.connected(str(tmp_path / "copy.db"), create=True) as copy:
        assert await meta.read(copy, "x") == "kept"
