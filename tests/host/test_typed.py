"""What a host really types, in settings and on the command line."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.host.redaction import redact
from bot.settings import SettingsError, load
from tests.support.process import ROOT, Bot

RELEASED = ROOT / "tests/store/formats/1.sqlite"


@pytest.fixture(autouse=True)
def _old_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED, "old.db")


def refusal(capsys, *arguments):
    assert main(list(arguments)) == 1
    return capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("path", "told"),
    [
        ("games.db # keep this", '"games.db # keep this" holds a comment'),
        ("${HOME}/games.db", '"${HOME}/games.db" holds an unexpanded variable'),
        ("$NAME.db", "unexpanded variable"),
        ("%APPDATA%\\games.db", "unexpanded variable"),
        ("~nosuchuser/games.db", "unknown home folder"),
        ("postgres:me:hunter2@db", "must be a file's path"),
        ("me:hunter2@db", "must be a file's path"),
        ("jdbc:postgresql://db/games?password=hunter2", "must be a file's path"),
    ],
)
def test_a_mistaken_path_makes_no_database(capsys, path, told):
    for command in (("copy", "old.db", path), ("backup", path)):
        said = refusal(capsys, *command)
        assert told in said
        assert "hunter2" not in said
    assert not [file for file in Path().iterdir() if not file.name.startswith("old.db")]


def test_a_backup_is_never_named_after_a_connection_string(capsys):
    assert "A backup is a file" in refusal(capsys, "backup", "dbname=games password=hunter2")


@pytest.mark.parametrize("name", ["games.db # keep this", "$NAME.db", "a=b.db"])
def test_an_odd_name_that_exists_is_still_used(name, monkeypatch):
    Path("old.db").rename(name)
    Path("disk #2").mkdir()
    monkeypatch.setenv("FARKLE_DATABASE", name)
    assert main(["backup", "disk #2/copy.db"]) == 0


@pytest.mark.parametrize("version", [0, 1])
def test_another_programs_file_is_refused_untouched(capsys, version):
    with closing(sqlite3.connect("theirs.db")) as theirs:
        theirs.executescript(f"CREATE TABLE recipes (name TEXT); PRAGMA user_version = {version}")
    before = Path("theirs.db").read_bytes()
    assert "theirs.db is another program's" in refusal(capsys, "copy", "old.db", "theirs.db")
    assert Path("theirs.db").read_bytes() == before


@pytest.mark.parametrize("damage", ["a page", "some text"])
def test_a_damaged_source_is_named(capsys, damage):
    with closing(sqlite3.connect("old.db", isolation_level=None)) as old:
        ((page, size),) = old.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'games'"
        )
        if damage == "some text":
            old.execute("UPDATE games SET snapshot = CAST(x'ff' AS TEXT)")
    if damage == "a page":
        with Path("old.db").open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(b"damage" * 100)
    said = refusal(capsys, "copy", "old.db", "new.db")
    assert "old.db" in said
    assert "new.db" not in said


@pytest.mark.parametrize(
    "setting",
    [
        "FARKLE_METRICS_PORT=99999",
        "DISCORD_API_URL=http://127.0.0.1:99999/api/v10",
        "DISCORD_GATEWAY_URL=ws://127.0.0.1:99999",
    ],
)
def test_port_99999_in_a_setting(setting):
    name, value = setting.split("=")
    with pytest.raises(SettingsError, match=f"{name}.*port from 1 to 65535"):
        load({name: value})


@pytest.mark.slow
async def test_port_99999_for_the_demo(fake, tmp_path):
    demo = Bot(fake, tmp_path, ("-m", "bot", "demo", "--no-browser", "--port", "99999")).launch()
    assert await demo.ended() == 1
    assert demo.output == "--port must be a port from 1 to 65535: leave it out to use any free one.\n"


@pytest.mark.parametrize("quotes", ["", '"'])
def test_a_quoted_password_keeps_its_quotes(quotes):
    pairs = "dbname=games password='two words'"
    assert load({"FARKLE_DATABASE": f"{quotes}{pairs}{quotes}"}).database == pairs


def test_passwords_are_hidden_in_logs_and_in_stray_arguments(capsys):
    assert "hunter" not in redact("postgresql://me:a/hunter@db/x?password=hunter and password = 'a \\' hunter'")
    with pytest.raises(SystemExit):
        main(["copy", "old.db", "dbname=games", "password=hunter2"])
    assert "password=[hidden]" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("command", [("sheet", "--output", "得点.pdf"), ("backup", "得点.db")])
def test_a_cp1252_console_takes_any_name(command):
    console = {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT), "FARKLE_DATABASE": "old.db"}
    done = subprocess.run([sys.executable, "-m", "bot", *command], env=os.environ | console, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert Path(command[-1]).exists()
