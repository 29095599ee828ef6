"""The bot starts, and its other processes end, whatever Discord or the host does."""

import shutil

import psutil
import pytest

from tests.support import messages
from tests.support.players import Pair
from tests.support.postgres import free_port
from tests.support.process import ROOT, Bot, until

pytestmark = pytest.mark.slow


async def test_a_start_that_discord_fails_at_each_call_is_tried_again(fake, tmp_path):
    faults = {"users/@me": (503, 0), "oauth2/applications/@me": (503, 0), "gateway/bot": (503, 0)}
    fake.fault = lambda method, path: faults.pop(path, None)
    async with Bot(fake, tmp_path) as bot:
        await Pair(fake).begin()
    assert bot.output.count("Discord failed at login (HTTP 503)") == 3
    assert "ERROR" not in bot.output


async def test_the_bot_plays_while_discord_holds_up_the_eleventh_emoji_for_an_hour(fake, tmp_path):
    fake.fault = lambda method, path: (429, 0, 3000) if path.endswith("emojis") and len(fake.emojis) == 10 else None
    async with Bot(fake, tmp_path) as bot:
        assert fake.commands[()]
        await Pair(fake).play(rules="quick", target=500)
    assert len(fake.emojis) == 10
    assert bot.process.returncode == 0
    assert "Traceback" not in bot.output


async def test_an_upload_goes_on_after_its_rate_limit_and_uses_what_another_process_uploaded(fake, tmp_path):
    def limited_then_taken(method, path):
        if method == "POST" and path.endswith("emojis") and not fake.emojis:
            if not fake.sockets:
                return 429, 0, 4
            fake.emojis.append({"id": "1" * 18, "name": "die_1"})
            return 400, 50035
        return None

    fake.fault = limited_then_taken
    async with Bot(fake, tmp_path):
        await until(lambda: len(fake.emojis) == 36)
        command = await fake.slash(fake.channel(), 1, "score", dice="15")
        await until(lambda: command.whispers)
    assert f"<:die_1:{'1' * 18}>" in messages.text(command.whispers[0])
    assert "<:die_5:" in messages.text(command.whispers[0])


async def test_a_misspelt_setting_is_named_first(fake, tmp_path):
    async with Bot(fake, tmp_path, FAARKLE_DATABASE="club.db") as bot:
        assert bot.output.splitlines()[0].endswith("did you mean FARKLE_DATABASE?")


# A start that dies as it begins to check its backup.
KILLED = """
import os, sys
from bot.cli import main
drafts = []
def count(event, given):
    if event == "sqlite3.connect" and ".faarkle-" in str(given[0]):
        drafts.append(given[0])
        if len(drafts) == 4:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
main(["run"])
"""


async def test_an_upgrade_says_where_its_backup_is_and_removes_what_a_killed_one_left(fake, tmp_path):
    shutil.copy(ROOT / "tests/store/formats/1.sqlite", tmp_path / "faarkle.db")
    await Bot(fake, tmp_path, ("-c", KILLED)).launch().ended()
    (leftover,) = tmp_path.glob(".faarkle-*")
    async with Bot(fake, tmp_path) as bot:
        (backup,) = tmp_path.glob("faarkle.db.format-1.*")
    assert f"backed up to {backup}" in bot.output
    assert "Upgrading the database to format" in bot.output
    assert not leftover.exists()


# A parent with a solve under way, and a worker in the middle of a job.
BUSY = """
import asyncio, functools, pathlib
from bot.game import PRESETS
from bot.services.analysis.solve_queue import SolveQueue
from bot.services.analysis.worker import Worker
SolveQueue().request(PRESETS["classic"], user=1)
job = f"import time; open({str(pathlib.Path('busy').absolute())!r}, 'w'); time.sleep(100)"
asyncio.run(Worker().run(functools.partial(exec, job)))
"""


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_the_solver_and_a_busy_worker_end_with_a_parent_that_is_killed(fake, tmp_path):
    parent = Bot(fake, tmp_path, ("-c", BUSY), XDG_CACHE_HOME=str(tmp_path / "cache")).launch()
    try:
        await until((tmp_path / "busy").exists)
        children = psutil.Process(parent.process.pid).children()
    finally:
        await parent.kill()
    assert len(children) == 2
    await until(lambda: all(map(_has_ended, children)))
    assert not list(tmp_path.glob("cache/*/*.npz"))


async def test_a_start_before_the_network_is_up_says_so_and_keeps_trying(fake, tmp_path):
    port = free_port()
    bot = Bot(fake, tmp_path, DISCORD_API_URL=f"http://127.0.0.1:{port}/api/v10").launch()
    try:
        await until(lambda: "could not be reached" in bot.output)
        await fake.listen_on(port)
        await until(lambda: fake.sockets)
    finally:
        assert await bot.stop() == 0


async def test_an_activitys_launch_command_is_kept_beside_ours(fake, tmp_path):
    launch = {"id": "1", "application_id": "4000", "type": 4, "name": "launch", "description": "", "handler": 2}
    fake.commands[()] = [launch]
    methods = []
    fake.on_request = lambda method, path, body: methods.append(method)
    for _ in range(2):
        async with Bot(fake, tmp_path):
            assert [each["name"] for each in fake.commands[()]] == ["farkle", "farkle-admin", "launch"]
    assert methods.count("PUT") == 1
    assert launch in fake.commands[()]
