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
from tests.support.players import Pair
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


@pytest.mark.slow
async def test_the_first_log_line_and_doctor_repeat_the_version(fake, tmp_path):
    doctor = Bot(fake, tmp_path, ("-m", "bot", "doctor")).launch()
    async with Bot(fake, tmp_path) as bot:
        await doctor.ended()
    assert VERSION in bot.output.splitlines()[0]
    assert VERSION in doctor.output.splitlines()[0]


@pytest.mark.slow
@pytest.mark.skipif(not volume.MOUNTS.exists(), reason="containers are Linux")
async def test_a_container_with_no_volume_refuses_to_start(fake, tmp_path):
    bot = Bot(fake, tmp_path, FARKLE_VOLUME="/data", FARKLE_DATABASE="/no-such-mount/games.db").launch()
    assert await bot.ended() == 1
    [sentence] = bot.output.splitlines()
    assert "mount a volume there" in sentence
    assert "FARKLE_VOLUME=none" in sentence


@pytest.mark.slow
async def test_a_throwaway_run_needs_no_volume(fake, tmp_path):
    async with Bot(fake, tmp_path, FARKLE_VOLUME="None") as bot:
        assert "volume" not in bot.output.replace(str(tmp_path), "")


@pytest.mark.slow
async def test_postgresql_without_backups_needs_no_volume(fake, tmp_path, postgres):
    async with Bot(fake, tmp_path, FARKLE_VOLUME="/data", FARKLE_DATABASE=postgres.create()):
        await Pair(fake).begin()
    assert not list(tmp_path.glob("faarkle.db*"))


MOUNTS = r"""1 0 0:1 / / rw - overlay overlay rw
2 1 8:1 /volumes/games /data rw shared:1 - ext4 /dev/sda1 rw
3 2 0:2 / /data/scratch rw - tmpfs tmpfs rw
4 1 0:3 /games /my\040games rw - tmpfs tmpfs rw"""


@pytest.mark.parametrize(
    ("folder", "lasts"),
    [("/data", True), ("/data/db", True), ("/my games", True), ("/database", False), ("/data/scratch", False)],
)
def test_only_a_folder_that_is_mounted_from_outside_outlasts_the_container(folder, lasts):
    assert volume.outlasts_container(Path(folder), MOUNTS) == lasts


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="only root can make a folder of root's")
async def test_a_volume_that_belongs_to_root_gets_the_cure(fake):
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # noqa: ASYNC240
        bot = Bot(fake, folder, ("-c", AS_THE_IMAGES_USER), FARKLE_VOLUME=folder).launch()
        assert await bot.ended() == 1
        [sentence] = bot.output.splitlines()
    assert "belongs to root" in sentence
    assert "chown -R 10001" in sentence


@pytest.mark.slow
async def test_postgresql_is_backed_up_to_a_sqlite_file_in_the_working_directory(fake, tmp_path, postgres):
    async with Bot(fake, tmp_path, FARKLE_DATABASE=postgres.create(), FARKLE_BACKUP_DAYS="3") as bot:
        await until(lambda: "and verified them" in bot.output)
    [backup] = tmp_path.glob("faarkle.db.daily.*")
    assert backup.read_bytes().startswith(b"SQLite format 3")
