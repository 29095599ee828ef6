"""The version, a container's volume, and daily backups of PostgreSQL, in real processes."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot import __version__
from bot.cli import main
from bot.host import volume
from bot.host.version import VERSION
from bot.settings import Settings
from tests.support.process import Bot, until

# Whatever is needed is imported first, since another user may not be able to read this Python.
AS_THE_IMAGES_USER = """
import os, encodings.utf_8_sig, bot.cli.run, bot.cli.arguments, bot.words.refusals
from bot.cli import main
os.setuid(10001)
raise SystemExit(main(["run"]))
"""


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.startswith(f"FAARKLE {__version__} on Python 3.")


async def test_the_first_log_line_and_doctor_repeat_the_version(fake, tmp_path):
    doctor = Bot(fake, tmp_path, ("-m", "bot", "doctor")).launch()
    async with Bot(fake, tmp_path) as bot:
        await doctor.ended()
    assert VERSION in bot.output.splitlines()[0]
    assert VERSION in doctor.output.splitlines()[0]


async def test_a_volume_that_is_not_mounted_gets_a_warning(fake, tmp_path):
    async with Bot(fake, tmp_path, FARKLE_VOLUME=str(tmp_path)) as bot:
        assert f"{tmp_path} is not a mounted volume, so every game is lost" in bot.output


@pytest.mark.parametrize(
    "settings",
    [
        Settings("", database="/games.db", volume="/"),
        Settings("", database="/elsewhere/games.db", volume="/data"),
        Settings("", database="postgresql://", volume="/data"),
        Settings("", database="/data/games.db"),
    ],
    ids=["mounted", "not in the volume", "on PostgreSQL", "not in a container"],
)
def test_no_warning_where_nothing_would_be_lost(settings, caplog):
    volume.warn_unless_mounted(settings)
    assert not caplog.records


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="only root can make a folder of root's")
async def test_a_volume_that_belongs_to_root_gets_the_cure(fake):
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # noqa: ASYNC240
        bot = Bot(fake, folder, ("-c", AS_THE_IMAGES_USER), FARKLE_VOLUME=folder).launch()
        assert await bot.ended() == 1
        [sentence] = bot.output.splitlines()
    assert "belongs to root" in sentence
    assert "chown -R 10001" in sentence


async def test_postgresql_is_backed_up_to_a_sqlite_file_in_the_working_directory(fake, tmp_path, postgres):
    async with Bot(fake, tmp_path, FARKLE_DATABASE=postgres.create(), FARKLE_BACKUP_DAYS="3") as bot:
        await until(lambda: "and verified them" in bot.output)
    [backup] = tmp_path.glob("faarkle.db.daily.*")
    assert backup.read_bytes().startswith(b"SQLite format 3")
