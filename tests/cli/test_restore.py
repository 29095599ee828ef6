"""faarkle restore, and the starts that send a host to it."""

import asyncio
import itertools
import os
import shlex
import shutil
import signal
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from bot.cli import main
from bot.host import guards, recovery
from bot.settings import Settings
from bot.store import copies, meta, opening
from bot.store.database import StoreError
from tests.support.files import contents, damage_index, dot_backup, dump, execute, released, zero_header
from tests.support.process import ROOT

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, links or a POSIX shell")

KILLED = """
import asyncio, os, signal, sqlite3, sys
from bot.store import meta, opening

async def play(path):
    database = await opening.connect(path)
    await opening.migrate(database)
    await meta.write(database, "move", "early")
    sqlite3.connect(path).backup(copy := sqlite3.connect(sys.argv[2]))
    copy.close()
    await meta.write(database, "move", "last")
    os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(play(sys.argv[1]))
"""

# It forks for each step, so that the imports are paid for once.
KILLED_AT_EACH_STEP = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from bot.store import restoring

def die_at(step, steps=itertools.count()):
    def hook(event, arguments):
        if event in ("open", "os.rename", "os.remove", "sqlite3.connect") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(hook)

for step in itertools.count():
    folder = Path(shutil.copytree(sys.argv[1], f"step-{step}"))
    if not os.fork():
        die_at(step)
        restoring.replace_file(folder / "games.db", folder / "copy.db")
        os._exit(0)
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(bool(status))
"""


def python(script, *arguments):
    return subprocess.call([sys.executable, "-c", script, *arguments], env=os.environ | {"PYTHONPATH": str(ROOT)})


@pytest.fixture
def database(tmp_path, monkeypatch):
    (folder := tmp_path / "Ann's data").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FARKLE_DATABASE", str(folder / "games.db"))
    return folder / "games.db"


@pytest.fixture(scope="module")
def crash(tmp_path_factory):
    """Make the folder that a kill leaves, with cold.db from before that run and hot.db from `.backup` during it."""
    if sys.platform == "win32":
        pytest.skip("needs SIGKILL")
    folder = tmp_path_factory.mktemp("crash")
    start(released(folder / "games.db"))
    shutil.copy(folder / "games.db", folder / "cold.db")
    assert python(KILLED, folder / "games.db", folder / "hot.db") == -signal.SIGKILL
    for copy in copies.find(folder / "games.db"):
        copy.path.unlink()
    return folder


@pytest.fixture
def killed(crash, database):
    shutil.copytree(crash, database.parent, dirs_exist_ok=True)
    return database


def start(path):
    """Open the database as `faarkle run` does, and return the last move."""

    async def open_it():
        await recovery.check_database(Settings(token="", database=str(path)))
        async with opening.connected(str(path), create=True) as opened:
            await opening.migrate(opened)
            assert not await opened.integrity_errors()
            return await meta.read(opened, "move")

    return asyncio.run(open_it())


def refused_start(path):
    with pytest.raises(StoreError) as refusal:
        start(path)
    return str(refusal.value)


def paste(message):
    """Run the command that ends a message."""
    return main(["restore", *shlex.split(message.rpartition("faarkle restore ")[2])])


def beside(database, suffix, number=4):
    return released(Path(f"{database}.{suffix}"), number)


@pytest.mark.slow
def test_the_list_gives_each_copys_date_kind_and_games_and_changes_nothing(killed, capsys):
    beside(killed, "format-1.20260102-030405", 1)
    damage_index(beside(killed, "daily.2026-03-01"))
    before = contents(killed.parent)
    assert main(["restore"]) == 0
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:-1]]
    assert rows[0] == f"2026-03-01 daily backup (damaged) {killed}.daily.2026-03-01"
    assert rows[1] == f"2026-01-02 03:04 before an upgrade 2 games {killed}.format-1.20260102-030405"
    assert {Path(row).name for row in rows[2:] if "your own" in row} == {"cold.db", "hot.db"}
    assert contents(killed.parent) == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cold.db", "hot.db", "old.db"])
def test_any_sound_copy_is_restored_and_the_undo_brings_back_the_last_move(killed, capsys, name):
    released(killed.with_name("old.db"), 1)
    before = contents(killed.parent)[name]
    assert main(["restore", name]) == 0
    assert contents(killed.parent)[name] == before
    assert dump(killed) == dump(killed.with_name(name))
    assert paste(capsys.readouterr().out) == 0
    assert start(killed) == "last"


@pytest.mark.slow
def test_a_copy_is_restored_with_its_own_log(crash, database):
    assert main(["restore", str(crash / "games.db")]) == 0
    assert start(database) == "last"


@pytest.mark.slow
def test_a_damaged_database_is_set_aside_with_its_log_byte_for_byte(killed):
    zero_header(killed)
    before = contents(killed.parent)
    assert main(["restore", "hot.db"]) == 0
    [aside] = copies.find(killed)
    after = contents(killed.parent)
    assert after[aside.path.name] == before["games.db"]
    assert after[f"{aside.path.name}-wal"] == before["games.db-wal"]
    assert start(killed) == "early"


def make_foreign(path):
    execute(path, "DROP TABLE meta")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (zero_header, "is damaged"),
        (damage_index, "is damaged"),
        (lambda path: os.truncate(path, 20_000), "is damaged"),
        (lambda path: os.truncate(path, 0), "empty"),
        (make_foreign, "another program's"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer FAARKLE"),
        (Path.unlink, "There is no file"),
    ],
)
def test_a_bad_copy_is_refused_and_nothing_is_touched(killed, capsys, spoil, told):
    spoil(copy := released(killed.with_name("bad.db")))
    before = contents(killed.parent)
    assert main(["restore", str(copy)]) == 1
    assert told in capsys.readouterr().err
    assert contents(killed.parent) == before


def test_another_programs_database_is_not_replaced(database, capsys):
    make_foreign(released(database))
    assert main(["restore", str(released("copy.db"))]) == 1
    assert "check FARKLE_DATABASE" in capsys.readouterr().err
    assert not copies.find(database)


@pytest.mark.slow
def test_it_refuses_while_the_bot_holds_the_database(killed, capsys):
    before = contents(killed.parent)
    with guards.lock_database_file(Settings(token="", database=str(killed))):
        assert main(["restore", "hot.db"]) == 1
    assert "stop that one first" in capsys.readouterr().err
    assert contents(killed.parent) == before


@pytest.mark.slow
@posix_only
def test_a_private_database_stays_private(killed):
    killed.chmod(0o600)
    assert main(["restore", "hot.db"]) == 0
    assert killed.stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_killed_at_any_step_it_loses_neither_file(killed, tmp_path):
    copy = killed.with_name("hot.db").rename(killed.with_name("copy.db")).read_bytes()
    assert python(KILLED_AT_EACH_STEP, killed.parent) == 0
    outcomes = []
    for step in range(len(list(tmp_path.glob("step-*")))):
        path = tmp_path / f"step-{step}/games.db"
        assert path.with_name("copy.db").read_bytes() == copy
        aside = [each.path for each in copies.find(path)]
        if not path.exists():
            assert refused_start(path).endswith(copies.restore_command(aside[0]))
        outcomes.append([start(file) for file in (path, *aside) if file.exists()] + [bool(aside)])
    in_order = [outcome for outcome, _ in itertools.groupby(outcomes)]
    assert in_order == [["last", False], ["last", True], ["early", "last", True]]


def test_postgres_is_restored_only_when_empty(postgres, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FARKLE_DATABASE", address := postgres.create())
    released("faarkle.db.daily.2026-03-01", 1)
    with pytest.raises(StoreError, match="is empty") as refusal:
        asyncio.run(recovery.check_database(Settings(token="", database=address, backup_days=3)))
    assert paste(str(refusal.value)) == 0
    assert "Restored 2 games" in capsys.readouterr().out
    assert paste(str(refusal.value)) == 1
    assert "is not empty" in capsys.readouterr().err
    assert main(["backup", "back.db"]) == 0
    assert execute("back.db", "SELECT count(*) FROM games") == [(2,)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "move"), [("hot.db", "early"), ("cold.db", "")])
def test_a_copy_put_beside_a_killed_bots_log_starts_with_exactly_its_own_contents(killed, name, move):
    log = Path(f"{killed}-wal").read_bytes()
    killed.rename(killed.with_name("away.db"))
    shutil.copy(killed.with_name(name), killed)
    assert start(killed) == move
    assert dump(killed) == dump(killed.with_name(name))
    assert [file.read_bytes() for file in killed.parent.glob("*.old-wal.*")] == [log]


@pytest.mark.slow
@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("release", ["2.0.0", "this one"])
def test_a_folder_carried_whole_after_a_kill_starts_with_every_move(killed, tmp_path, carry, release):
    if release == "2.0.0":
        Path(f"{killed}-wal-owner").unlink()
    assert start(Path(carry(killed.parent, tmp_path / "new"), "games.db")) == "last"


async def test_a_vacuum_while_the_bot_runs_does_not_disown_the_log(database, tmp_path):
    async with opening.connected(str(database), create=True) as live:
        await opening.migrate(live)
        execute(database, "VACUUM")
        await live.checkpoint()
        await meta.write(live, "move", "last")
        shutil.copytree(database.parent, tmp_path / "crashed")
    assert await asyncio.to_thread(start, tmp_path / "crashed/games.db") == "last"


def vacuum_nothing(path):
    path.unlink()
    execute(path, "VACUUM")


@posix_only
@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (Path.unlink, "is missing or empty"),
        (lambda path: os.truncate(path, 0), "is missing or empty"),
        (vacuum_nothing, "is missing or empty"),
        (zero_header, "is damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 99"), "from a newer FAARKLE"),
    ],
)
def test_a_start_that_cannot_use_the_file_gives_a_command_that_restores_the_newest_sound_copy(database, mishap, told):
    mishap(released(database))
    damage_index(beside(database, "daily.2026-03-03"))
    newest = beside(database, "daily.2026-03-02")
    for later_on_disk in ("daily.2025-11-01", "rescue.20260301-235959", "format-1.20250101-000000", "daily.2901-01-01"):
        os.utime(beside(database, later_on_disk, 1), (2**31, 2**31))
    message = refused_start(database)
    assert told in message
    assert paste(message) == 0
    assert dump(database) == dump(newest)


@pytest.mark.slow
def test_every_start_after_a_crash_finds_a_damaged_index(killed):
    pristine = released(killed.with_name("pristine.db"))
    for suffix in ("", "-wal"):  # asking where the index is would move the log into the file
        shutil.copy(f"{killed}{suffix}", f"{pristine}{suffix}")
    damage_index(pristine)
    pristine.replace(killed)
    beside(killed, "daily.2026-03-01")
    for _ in range(2):
        assert refused_start(killed).endswith(copies.restore_command(killed))
    assert paste(refused_start(killed)) == 0
    assert start(killed) == "last"


def test_an_empty_copy_is_listed_as_empty(database, capsys):
    Path(f"{database}.daily.2026-03-01").touch()
    assert main(["restore"]) == 0
    assert "(empty)" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["replaced", "format-1", "rescue"])
@pytest.mark.parametrize(("hour", "daily_wins"), [("09", False), ("11", True)])
def test_copies_of_one_day_are_ranked_by_when_they_were_made(database, kind, hour, daily_wins):
    other = beside(database, f"{kind}.20260301-100000")
    daily = beside(database, "daily.2026-03-01")
    made = datetime.fromisoformat(f"2026-03-01T{hour}:00Z").timestamp()
    os.utime(daily, (made, made))
    assert refused_start(database).endswith(copies.restore_command(daily if daily_wins else other))


@pytest.mark.parametrize("mishap", [vacuum_nothing, zero_header])
def test_a_copy_made_by_hand_is_offered(database, mishap):
    mishap(released(database))
    mine = beside(database, "bak")
    assert refused_start(database).endswith(copies.restore_command(mine))


def test_a_second_bot_starts_empty_in_the_same_folder(database):
    released(database.with_name("first.db"))
    assert start(database) == ""


@pytest.mark.slow
def test_orphan_rows_do_not_refuse_a_start_after_a_crash(killed):
    execute(killed, "DELETE FROM games")
    Path(f"{killed}-wal-owner").touch()
    assert start(killed) == "last"


def test_a_copy_to_postgres_gives_the_sql_that_removes_orphan_rows(postgres, database, capsys):
    address = postgres.create()
    execute(released(database), "DELETE FROM games")
    assert main(["copy", str(database), address]) == 1
    for statement in capsys.readouterr().err.rpartition("try again: ")[2].split(";"):
        execute(database, statement)
    assert main(["copy", str(database), address]) == 0


@pytest.mark.slow
@pytest.mark.parametrize("swapped", [False, True])
def test_doctor_changes_nothing_after_a_kill(killed, capsys, monkeypatch, swapped):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    if swapped:
        killed.with_name("hot.db").replace(killed)
    before = contents(killed.parent)
    with pytest.raises(SystemExit):
        main(["doctor"])
    assert contents(killed.parent) == before
    said = capsys.readouterr().out
    assert "The database is sound" in said
    assert ("earlier database" in said) == swapped


@pytest.mark.slow
def test_a_log_that_was_set_aside_rejoins_its_database_as_the_message_says(killed, caplog):
    old = killed.rename(killed.with_name("OLD.db"))
    shutil.copy(killed.with_name("hot.db"), killed)
    start(killed)
    assert "rename this log to OLD.db-wal" in caplog.text
    [log] = killed.parent.glob("*.old-wal.*")
    log.rename(f"{old}-wal")
    assert main(["restore", str(old)]) == 0
    assert start(killed) == "last"


def test_doctor_and_backup_find_a_damaged_index(database, capsys, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    damage_index(released(database))
    beside(database, "daily.2026-03-01")
    with pytest.raises(SystemExit):
        main(["doctor"])
    assert main(["backup", "new.db"]) == 1
    for said in capsys.readouterr():  # doctor's on stdout, and backup's on stderr
        assert said.count("is damaged") == 1
        assert copies.restore_command(database) in said
    assert not Path("new.db").exists()


@posix_only
def test_through_a_link_the_file_is_replaced_and_copies_beside_the_link_are_found(database, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    database.symlink_to(volume / "real.db")
    earlier = beside(database, "daily.2026-03-01")
    assert paste(refused_start(database)) == 0
    assert main(["restore", str(dot_backup(database, tmp_path / "mine.db"))]) == 0
    assert database.is_symlink()
    assert [copy.path.parent for copy in copies.find(database)][:1] == [volume]
    assert dump(volume / "real.db") == dump(earlier)
