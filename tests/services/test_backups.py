"""FARKLE_BACKUP_DAYS."""

import sqlite3
from contextlib import closing

from tests.support.club import running, said

DAY = 86_400


def backups(folder):
    return sorted(folder.glob("*.daily.2*"))


async def test_there_are_no_backups_by_default(club, tmp_path):
    assert "Backups" not in said(await club.slash(club.alice, "privacy"))
    assert not backups(tmp_path)


async def test_a_backup_is_made_each_day_and_only_old_ones_are_removed(tmp_path, solved):
    others = [
        tmp_path / "games.db.daily.mine",
        tmp_path / "games.db.format-1.20200101",
        tmp_path / "b.daily.1999-01-01",
    ]
    for file in others:
        file.touch()
    async with running(tmp_path / "games.db", backup_days=2) as club:
        await club.env.settle()
        [first] = backups(tmp_path)
        await club.win(club.alice, club.bob)
        await club.env.advance_time(DAY + 3600)
        assert first.exists()
        await club.env.advance_time(DAY)
    assert not first.exists()
    assert len(backups(tmp_path)) == 2
    assert all(file.exists() for file in others)
    with closing(sqlite3.connect(backups(tmp_path)[-1])) as copy:
        assert copy.execute("SELECT count(*) FROM games").fetchone() == (1,)


async def test_the_privacy_screen_says_how_long_backups_are_kept(tmp_path):
    async with running(tmp_path / "games.db", backup_days=7) as club:
        assert "one is made daily and kept for 7 days" in said(await club.slash(club.alice, "privacy"))


async def test_a_failed_backup_spares_the_last_good_one_and_is_tried_again(tmp_path, caplog):
    folder = tmp_path / "data"
    folder.mkdir()
    async with running(folder / "games.db", backup_days=1) as club:
        await club.env.settle()
        [last] = backups(folder)
        with closing(sqlite3.connect(folder / "games.db", isolation_level=None)) as live:
            live.execute("ALTER TABLE moves RENAME TO mislaid")
            await club.env.advance_time(DAY + 3600)
            assert "will be tried again in an hour" in caplog.text
            assert backups(folder) == [last]
            live.execute("ALTER TABLE mislaid RENAME TO moves")
        await club.env.advance_time(3600)
        [newer] = backups(folder)
        assert newer > last
