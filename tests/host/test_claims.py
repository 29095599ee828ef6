"""Two real processes that are given the same shards, on a real PostgreSQL behind PgBouncer."""

import asyncio
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import aiohttp
import psycopg
import pytest

from bot.store import opening
from bot.store.claims import Claim, ClaimLost
from tests.support.players import Pair
from tests.support.postgres import free_port
from tests.support.process import Bot, until
from tests.support.proxies import pgbouncer

WAITS = "waits to take over"


@pytest.fixture
async def url(postgres):
    async with pgbouncer(postgres) as url:
        yield url


def let_the_lease_run_out(url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("UPDATE claims SET until = clock_timestamp()")


@pytest.fixture
async def overlap(fake, tmp_path, url):
    """A first process with a game under way, and a second that waits."""
    first = await Bot(fake, tmp_path, FARKLE_DATABASE=url).start()
    second = Bot(fake, tmp_path, FARKLE_DATABASE=url, FARKLE_METRICS_PORT=str(free_port())).launch()
    try:
        pair = Pair(fake)
        await pair.begin(rules="quick", target=2000)
        await until(lambda: WAITS in second.output)
        yield first, second, pair
    finally:
        await first.kill()
        await second.kill()


async def taken_over(fake):
    await until(lambda: fake.calls["identify"] == 2 and fake.sockets)


@pytest.mark.slow
async def test_the_second_waits_and_takes_over_when_the_first_stops(fake, overlap):
    first, _, pair = overlap
    await pair.step()
    assert fake.calls["identify"] == 1
    assert await first.stop() == 0
    await taken_over(fake)
    await pair.finish()
    assert not pair.rescues


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["this", "another"])
async def test_it_takes_over_by_itself_from_one_that_was_killed(fake, overlap, url, machine):
    first, _, pair = overlap
    if machine == "another":  # so only the lease can tell
        with psycopg.connect(url) as connection:
            ((holder,),) = connection.execute("SELECT holder FROM claims")
        shutil.rmtree(Path(tempfile.gettempdir(), f"faarkle-{holder}"))
    await first.kill()
    if machine == "another":
        let_the_lease_run_out(url)
    await taken_over(fake)
    await pair.finish()


@pytest.mark.slow
async def test_one_that_waits_is_healthy_so_that_a_deploy_goes_on(overlap):
    address = f"http://127.0.0.1:{overlap[1].environment['FARKLE_METRICS_PORT']}/health"
    async with aiohttp.request("GET", address) as answer:
        assert answer.status == 200


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGSTOP")
async def test_one_that_has_lost_its_claim_stops_playing_and_waits(fake, overlap, url):
    first, _, pair = overlap
    old_socket = fake.sockets[0]
    first.process.send_signal(signal.SIGSTOP)
    let_the_lease_run_out(url)
    await taken_over(fake)
    first.process.send_signal(signal.SIGCONT)
    await until(lambda: WAITS in first.output and old_socket.closed)
    assert "lost its claim" in first.output
    await pair.finish()
    assert "Traceback" not in first.output


async def test_other_shards_are_not_in_the_way(postgres):
    async with opening.connected(postgres.create()) as database:
        claims = [Claim(database, "a", 4, (0, 1)), Claim(database, "b", 4, (2, 3))]
        for claim in claims:
            await claim.take()
        for claim in claims:
            claim.require_held()


@pytest.mark.parametrize(("count", "shards"), [(4, (1, 2)), (4, None), (2, (1,)), (None, None)])
async def test_shards_that_may_hold_the_same_servers_are_not_given_twice(postgres, count, shards):
    async with opening.connected(postgres.create()) as database:
        await Claim(database, "a", 4, (0, 2)).take()
        second = Claim(database, "b", count, shards)
        taking = asyncio.create_task(second.take())
        await until(lambda: second.standing_by)
        taking.cancel()
        with pytest.raises(ClaimLost):
            second.require_held()
