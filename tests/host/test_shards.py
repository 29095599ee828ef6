"""Two processes on one PostgreSQL, through a kill, a database restart and a change of shard count."""

import asyncio

import pytest

from tests.support import load, messages
from tests.support.players import Pair
from tests.support.process import Bot, until
from tests.support.trials import Witness, keep_playing

pytestmark = pytest.mark.slow

SHORT_TIMER = """
from bot.cli import main
from bot.table import clock
clock.TIMER_SECONDS["fast"] = {seconds}
main(["run"])
"""


def halves(fake, folder, address, count):
    shares = (range(count // 2), range(count // 2, count))
    settings = {"FARKLE_DATABASE": address, "DISCORD_SHARD_COUNT": str(count)}
    timer = round(load.stretch(25))  # four shards take 15 s to identify, in which no second turn may time out
    command = "-c", SHORT_TIMER.format(seconds=timer)
    return [Bot(fake, folder, command, DISCORD_SHARD_IDS=",".join(map(str, share)), **settings) for share in shares]


async def test_no_move_is_lost_or_doubled_and_no_timer_fires_twice(fake, tmp_path, postgres):
    address = postgres.create()
    witness = Witness(fake)
    pairs = [Pair(fake, guild, guild, patience=0.5, pause=0.1) for guild in range(8, 16)]
    idlers = [Pair(fake, guild) for guild in range(16, 24)]
    bots = halves(fake, tmp_path, address, 4)
    stop = asyncio.get_running_loop().create_future()
    playing = asyncio.gather(*(keep_playing(pair, stop, rules="quick", timer="day") for pair in pairs))
    try:
        async with load.timeout(400):
            await asyncio.gather(*(bot.start() for bot in bots))
            assert fake.calls["PUT applications/*/commands"] == 1
            assert len(fake.emojis) == 36
            await bots[0].kill()
            await bots[0].start()
            await asyncio.to_thread(postgres.stop)
            await asyncio.sleep(1)
            await asyncio.to_thread(postgres.start)
            await asyncio.sleep(2)
            assert [await bot.stop() for bot in bots] == [0, 0]
            bots += (later := halves(fake, tmp_path, address, 8))
            await asyncio.gather(*(bot.start() for bot in later))
            stop.set_result(None)
            await playing
            await witness.check(address, pairs)
            await asyncio.gather(*(pair.begin(timer="fast") for pair in idlers))
            await later[1].kill()
            await later[1].start()
            await until(lambda: all(timeouts(pair) for pair in idlers), 90)
    finally:
        playing.cancel()
        for bot in bots:
            await bot.kill()
    assert [timeouts(pair) for pair in idlers] == [1] * 8
    for bot in bots:
        assert "Traceback" not in bot.output, bot.output


def timeouts(pair):
    return sum("ran out of time" in messages.text(message) for message in pair.channel.messages.values())


async def test_a_deletion_through_one_process_is_shown_by_the_one_that_serves_the_table(fake, tmp_path, postgres):
    address = postgres.create()
    first, second = halves(fake, tmp_path, address, 2)
    async with first, second, load.timeout(120):
        pair = Pair(fake, guild=1)
        await pair.open()
        for user in (pair.guest, 3):
            await pair.press(user, "Join")
        await pair.press(pair.host, "Start")
        leaver = pair.mover
        asked = await fake.slash(fake.channel(guild=2), leaver, "privacy")
        (notice,) = await until(lambda: asked.whispers)
        for label in ("Delete my data", "Yes"):
            await fake.click(leaver, notice, await until(lambda label=label: messages.find(notice, label)))
        await until(lambda: pair.board and pair.mover != leaver)
    assert "time runs out" in pair.text
    assert "I cannot post here" not in pair.text
