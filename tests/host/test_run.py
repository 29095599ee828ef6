"""faarkle run, doctor and backup, as real processes."""

import asyncio
import re
import signal
import sqlite3
from contextlib import closing

import aiohttp
import discord
import pytest

from bot.chat import voice
from tests.support import messages
from tests.support.fake import TOKEN
from tests.support.players import Pair
from tests.support.postgres import free_port
from tests.support.process import Bot, until

pytestmark = pytest.mark.slow


async def command(fake, folder, *arguments, **environment):
    bot = Bot(fake, folder, ("-m", "bot", *arguments), **environment).launch()
    return await bot.ended(), bot.output


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_syncs_invites_and_stops_cleanly(fake, tmp_path, stop):
    (tmp_path / ".env").write_text(f'\ufeffDISCORD_TOKEN = "{TOKEN}"\r\n', "utf-8")
    bot = await Bot(fake, tmp_path, ("-m", "bot"), fresh=True, DISCORD_TOKEN="").start()
    await Pair(fake).begin()
    bot.process.send_signal(stop)
    assert await bot.ended() == 0
    assert fake.intents == discord.Intents(guilds=True, voice_states=voice.installed()).value
    assert [each["name"] for each in fake.commands[()]] == ["farkle", "farkle-admin"]
    assert [each["name"] for each in fake.emojis[:6]] == [f"die_{face}" for face in range(1, 7)]
    _, _, link = bot.output.splitlines()
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", link)[1]))
    assert sum(granted for _, granted in asked) == 9
    assert asked.create_events
    assert not asked & discord.Permissions.elevated()


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN"),
        ({"FARKLE_PACE": "fast"}, "FARKLE_PACE must be"),
        ({"FARKLE_DATABASE": "no/such/folder.db"}, "folder.db cannot be written"),
        ({"FARKLE_DATABASE": "junk"}, "junk is damaged"),
        ({"FARKLE_DATABASE": "newer.db"}, "from a newer FAARKLE"),
        ({"FARKLE_DATABASE": "postgresql://me:hunter2@127.0.0.1:{port}/x"}, "PostgreSQL database cannot be used"),
        ({"DISCORD_SHARD_COUNT": "2", "DISCORD_SHARD_IDS": "1"}, "cannot share a SQLite file"),
    ],
)
async def test_a_failed_start_is_one_sentence_and_spends_no_identify(fake, tmp_path, environment, named):
    (tmp_path / "junk").write_text("not a database " * 100)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    status, output = await command(
        fake, tmp_path, "run", **{k: v.format(port=free_port()) for k, v in environment.items()}
    )
    assert (status, len(output.splitlines()), fake.calls["identify"]) == (1, 1, 0), output
    assert named in output
    assert "hunter2" not in output


async def test_a_second_process_on_the_same_database_is_refused(fake, tmp_path):
    async with Bot(fake, tmp_path):
        status, output = await command(fake, tmp_path, "run")
        assert status == 1
        assert "already running" in output
        await Pair(fake).begin()


async def test_it_waits_while_few_identifies_are_left(fake, tmp_path):
    fake.limit |= {"remaining": 99, "reset_after": 500}
    bot = Bot(fake, tmp_path).launch()
    await until(lambda: bot.output.count("Only 99 identifies") == 2)
    assert not fake.calls["identify"]
    fake.limit["remaining"] = 1000
    await until(lambda: fake.sockets)
    assert await bot.stop() == 0


async def test_commands_are_listed_once_through_a_test_server_and_back(fake, tmp_path):
    for guild in ("", "77", ""):
        async with Bot(fake, tmp_path, DISCORD_GUILD_ID=guild):
            assert [where for where, listed in fake.commands.items() if listed] == [("guilds", guild) if guild else ()]


async def test_play_goes_on_when_the_gateway_drops_and_resumes(fake, tmp_path):
    async with Bot(fake, tmp_path):
        await (pair := Pair(fake)).begin(rules="quick", target=500)
        await fake.sockets[0].close(code=4000)
        await until(lambda: fake.calls["resume"])
        await pair.finish()
    assert fake.calls["identify"] == 1


async def test_health_and_metrics_and_no_secret_in_the_log(fake, tmp_path):
    port = free_port()
    async with (
        Bot(fake, tmp_path, FARKLE_METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web,
    ):
        faults = ["reset", (404, 10062)]
        await (pair := Pair(fake)).begin()
        fake.fault = lambda method, path: faults.pop() if faults else None
        await pair.step()
        assert (await web.get("/health")).status == 200
        figures = dict(line.rsplit(" ", 1) for line in (await (await web.get("/metrics")).text()).splitlines())
        assert float(figures["faarkle_clicks_total"]) == pair.clicks
        assert float(figures["faarkle_answer_seconds_count"]) >= 3
        assert figures["faarkle_live_games"] == figures['faarkle_discord_errors_total{status="404"}'] == "1.0"
        assert "faarkle_event_loop_lag_seconds" in figures
        status, output = await command(fake, tmp_path, "run", FARKLE_METRICS_PORT=str(port), FARKLE_DATABASE="other.db")
        assert status == 1
        assert "FARKLE_METRICS_PORT" in output
        fake.gateway_open = False
        await fake.sockets[0].close(code=4000)
        await asyncio.sleep(0.2)
        assert (await web.get("/health")).status == 503
    assert "not delivered" in bot.output
    assert TOKEN not in bot.output
    assert "secret" not in bot.output


async def test_doctor_passes_a_good_installation_and_names_each_mistake(fake, tmp_path):
    assert (await command(fake, tmp_path, "doctor"))[0] == 0
    assert not (tmp_path / "faarkle.db").exists()
    async with Bot(fake, tmp_path):
        await Pair(fake).begin()
    with (tmp_path / "faarkle.db").open("r+b") as file:
        file.seek(4096 * 5)
        file.write(b"damage" * 600)
    fake.application |= {"interactions_endpoint_url": "https://a.example", "bot_require_code_grant": True}
    fake.limit["remaining"] = 5
    status, output = await command(fake, tmp_path, "doctor", DISCORD_GUILD_ID="77")
    assert status == 1
    assert fake.calls["identify"] == 1
    for mend in ("faarkle restore", "clear Interactions Endpoint URL", "Code Grant", "Only 5", "DISCORD_GUILD_ID"):
        assert re.search(f"^FIX .*{mend}", output, re.MULTILINE)


async def test_a_backup_taken_in_mid_turn_restores_and_plays_on(fake, tmp_path):
    async with Bot(fake, tmp_path):
        await (pair := Pair(fake)).begin(rules="quick", target=1000)
        while not messages.dice(pair.board):
            await pair.step()
        assert (await command(fake, tmp_path, "backup", "copy.db", DISCORD_TOKEN=""))[0] == 0
        assert "already exists" in (await command(fake, tmp_path, "backup", "copy.db"))[1]
    (restored := tmp_path / "restored").mkdir()
    (tmp_path / "copy.db").rename(restored / "faarkle.db")
    async with Bot(fake, restored):
        await pair.finish()
    assert not pair.rescues
