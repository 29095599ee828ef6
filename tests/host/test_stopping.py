"""The process stops when told, and says when it is ill."""

import asyncio
import re

import aiohttp
import psutil
import pytest

from bot.host.loop import run_until_first_completes
from bot.store import games, opening
from tests.support.players import Pair
from tests.support.postgres import free_port
from tests.support.process import Bot, until
from tests.support.proxies import Proxy


async def stops(bot):
    """Keep telling it to stop, as an impatient host would, and give its status."""
    try:
        await until(lambda: bot.process.terminate() or bot.process.poll() is not None, 15)
    finally:
        bot.process.kill()
    assert "Traceback" not in bot.output
    return bot.process.returncode


@pytest.mark.slow
@pytest.mark.parametrize("module", ["argparse", "discord"])
async def test_sigterm_during_the_imports(fake, tmp_path, module):
    program = f"""if True:
        import os, sys
        sys.addaudithook(lambda event, of: event == "import" and of[0] == "{module}" and os.kill(os.getpid(), 15))
        from bot.cli import main
        raise SystemExit(main(["run"]))"""
    bot = Bot(fake, tmp_path, ("-c", program), fresh=True, DISCORD_TOKEN="").launch()
    assert await bot.ended() == 0
    assert bot.output == ""


async def test_work_that_swallows_a_cancellation_is_stopped_before_the_clean_up():
    happened = []

    async def stubborn():
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            happened.append("swallowed")
        try:
            await asyncio.sleep(60)
        finally:
            happened.append("stopped")

    with pytest.raises(TimeoutError):
        await asyncio.wait_for(run_until_first_completes(stubborn()), 0.05)
    assert happened == ["swallowed", "stopped"]


@pytest.mark.slow
async def test_sigterm_at_the_gateways_hello(fake, tmp_path):
    bot = Bot(fake, tmp_path, fresh=True).launch()
    fake.on_packet = lambda packet: bot.process.terminate()
    await until(lambda: fake.calls["identify"])
    assert await stops(bot) == 0
    assert "without waiting" not in bot.output
    assert f"Opened the new database {tmp_path / 'faarkle.db'}." in bot.output


@pytest.mark.slow
async def test_a_stopping_bot_takes_nothing_new_and_answers_what_it_took(fake, tmp_path):
    def refused_while_connected(method, path):
        if path.endswith("callback") and fake.sockets:
            bot.process.terminate()
            return 500, 0  # discord.py tries again a second later
        return None

    async with Bot(fake, tmp_path, fresh=True) as bot:
        fake.fault = refused_while_connected
        command = await fake.slash(fake.channel(), 1, "unknown")
        assert await bot.ended() == 0
    assert "Try again in a moment" in command.whispers[0]["content"]
    assert "Traceback" not in bot.output


@pytest.mark.slow
async def test_players_are_told_of_a_silent_database_which_does_not_block_sigterm(fake, tmp_path, postgres):
    async with (
        Proxy(postgres) as proxy,
        Bot(fake, tmp_path, fresh=True, FARKLE_DATABASE=proxy.url(postgres.create())) as bot,
    ):
        await (pair := Pair(fake)).begin()
        proxy.silent_at = b"INSERT INTO moves"
        click = await pair.click(pair.mover, pair.board, pair.button("Roll"))
        await until(lambda: click.whispers, 20)
        assert "not made" in click.whispers[0]["content"]
        assert await pair.press(pair.mover, "Roll")
        proxy.accepting = False
        proxy.held = 0
        proxy.silence()
        await fake.slash(fake.channel(), pair.host, "start")
        await until(lambda: proxy.held)
        assert await stops(bot) == 0


@pytest.mark.slow
async def test_a_move_whose_commit_is_answered_late_is_not_called_lost_and_counts_once(fake, tmp_path, postgres):
    url = postgres.create()
    async with Proxy(postgres) as proxy, Bot(fake, tmp_path, FARKLE_DATABASE=proxy.url(url)):
        await (pair := Pair(fake)).begin()
        proxy.silent_after = [b"INSERT INTO moves", b"COMMIT"]
        roll = pair.button("Roll")
        first = await pair.click(pair.mover, pair.board, roll)
        await until(lambda: first.whispers, 20)
        assert "cannot tell whether that was saved" in first.whispers[0]["content"]
        async with opening.connected(url, create=True) as database:
            saved = await games.live(database, pair.channel.id)
            assert saved.game.thrown == 1
            again = await pair.click(pair.mover, pair.board, roll)
            await until(lambda: again.dropped or again.answered.is_set())
            assert (await games.live(database, pair.channel.id)).game == saved.game


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="a running process's files cannot be limited here")
async def test_health_fails_with_the_cause_and_recovers(fake, tmp_path):
    port = free_port()
    async with (
        Bot(fake, tmp_path, FARKLE_METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web,
    ):

        async def health():
            return [(await web.get("/health")).status for _ in range(2)]

        await Pair(fake).begin()
        process = psutil.Process(bot.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        # No file can grow.
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "faarkle.db-wal").stat().st_size, usual[1]))
        assert await health() == [503, 503]
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert await health() == [200, 200]
    assert [bot.output.count(told) for told in ("health check fails", "can be used again")] == [1, 1]
    assert re.search("health check fails.*disk", bot.output)
