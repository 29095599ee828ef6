"""FARKLE_BACKUP_DAYS."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.store import copies, opening
from bot.store.schema import MIGRATIONS
from tests.support.club import running, said
from tests.support.files import damage_index, execute, released, zero_header

DAY = 86_400


def backups(folder):
    return sorted(folder.glob("*.daily.2*"))


async def test_three_backups_are_kept_by_default(tmp_path):
    async with running(tmp_path / "games.db", backup_days=None) as club:
        for _ in range(5):
            await club.env.advance_time(DAY)
    assert len(backups(tmp_path)) == 3


async def test_zero_turns_backups_off(tmp_path):
    async with running(tmp_path / "games.db", backup_days=0) as club:
        assert "Backups" not in said(await club.slash(club.alice, "privacy"))
    assert not backups(tmp_path)


def old_backups(folder, *dates):
    made = [folder / f"games.db.daily.{date}" for date in dates]
    for file in made:
        file.write_bytes(bytes(1000))
    return made


async def test_backups_are_removed_by_count_however_old_they_are(tmp_path):
    _, *kept = old_backups(tmp_path, "2001-01-01", "2002-01-01", "2003-01-01")
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
    assert backups(tmp_path)[:-1] == kept


@pytest.mark.parametrize(("free", "kept"), [(10**12, 3), (5_000_000, 9)], ids=["by count", "for room"])
async def test_unsound_backups_go_first_and_todays_is_made_again(tmp_path, monkeypatch, free, kept):
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
    [today] = backups(tmp_path)
    os.truncate(today, 0)
    sound = [released(tmp_path / f"games.db.daily.200{year}-01-01") for year in (1, 2)]
    [broken] = old_backups(tmp_path, "2003-01-01")
    os.truncate(broken, 30_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    async with running(tmp_path / "games.db", backup_days=kept) as club:
        await club.env.settle()
    assert backups(tmp_path) == [*sound, today]
    assert all(copy.is_sound() for copy in copies.find(tmp_path / "games.db"))


async def test_orphan_rows_do_not_stop_the_daily_backup(tmp_path):
    execute(released(tmp_path / "games.db"), "DELETE FROM games")
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
    [backup] = backups(tmp_path)
    assert execute(backup, "PRAGMA foreign_key_check")


async def test_backups_that_a_wrong_clock_dated_do_not_push_out_todays(tmp_path):
    wrong = old_backups(tmp_path, "2901-01-01", "2902-01-01")
    async with running(tmp_path / "games.db", backup_days=2) as club:
        await club.env.advance_time(DAY + 3600)
    assert len(backups(tmp_path)) == 2
    assert not set(wrong) & set(backups(tmp_path))


async def test_short_of_space_a_backup_is_skipped_with_one_line_and_the_old_ones_stay(tmp_path, monkeypatch, caplog):
    old = old_backups(tmp_path, "2001-01-01", "2002-01-01")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.advance_time(60)
    assert backups(tmp_path) == old
    assert caplog.text.count("backup is skipped") == 1


async def test_the_oldest_backup_makes_room_for_a_new_one(tmp_path, monkeypatch):
    oldest, newest = old_backups(tmp_path, "2001-01-01", "2002-01-01")
    os.truncate(oldest, 30_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
    assert [file == newest for file in backups(tmp_path)] == [True, False]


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


async def test_the_privacy_screen_says_how_many_backups_are_kept(tmp_path):
    async with running(tmp_path / "games.db", backup_days=7) as club:
        assert "one is made daily, and 7 are kept" in said(await club.slash(club.alice, "privacy"))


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


@pytest.mark.parametrize("free", [5_000_000, 10**12], ids=["short of space", "with room"])
async def test_a_damaged_database_is_reported_once_and_displaces_no_backup(tmp_path, monkeypatch, caplog, free):
    async with opening.connected(str(released(tmp_path / "games.db", 4))) as database:
        await database.apply(";".join(MIGRATIONS[4:]), len(MIGRATIONS))  # an upgrade would stop at the damage
    damage_index(tmp_path / "games.db")
    old = [released(tmp_path / f"games.db.daily.200{year}-01-01") for year in (1, 2)]
    os.truncate(old[0], 30_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    async with running(tmp_path / "games.db", backup_days=1) as club:
        await club.env.advance_time(DAY + 3600)
    assert backups(tmp_path) == old
    [report] = [message for message in caplog.messages if "is damaged" in message]
    assert report.endswith(copies.restore_command(tmp_path / "games.db"))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
async def test_backups_go_beside_a_links_file_and_earlier_ones_are_still_counted(tmp_path):
    (volume := tmp_path / "volume").mkdir()
    (tmp_path / "games.db").symlink_to(volume / "real.db")
    _, newer = old_backups(tmp_path, "2001-01-01", "2002-01-01")
    async with running(tmp_path / "games.db", backup_days=2) as club:
        await club.env.settle()
    assert backups(tmp_path) == [newer]
    assert len(list(volume.glob("real.db.daily.*"))) == 1


def upgrade_copy(folder, days_old):
    made = copies.find(folder / "games.db")[0].made - timedelta(days=days_old)
    return released(folder / f"games.db.format-1.{made:%Y%m%d-%H%M%S}", 1)


async def test_the_copy_made_before_an_upgrade_goes_after_30_days(tmp_path, caplog):
    caplog.set_level("INFO", "bot.services.backups")
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
        old, recent = upgrade_copy(tmp_path, 30), upgrade_copy(tmp_path, 28)
        await club.env.advance_time(DAY + 3600)
        assert "removed after 30 days" in said(await club.slash(club.alice, "privacy"))
    assert (old.exists(), recent.exists()) == (False, True)
    assert f"Removed {old}" in caplog.text


async def test_the_copy_made_before_an_upgrade_stays_while_no_newer_backup_is_sound(tmp_path, monkeypatch):
    released(tmp_path / "games.db.daily.2001-01-01")
    async with running(tmp_path / "games.db", backup_days=3) as club:
        await club.env.settle()
        old = upgrade_copy(tmp_path, 40)
        zero_header(backups(tmp_path)[-1])
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
        await club.env.advance_time(DAY + 3600)
    assert old.exists()
