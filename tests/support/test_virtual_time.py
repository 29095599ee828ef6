"""The simulated clock, which only timers and tests move."""

import asyncio

import pytest


async def set_timer(club, seconds):
    fired = []
    with club.env._bot_scope():
        asyncio.get_running_loop().call_later(seconds, fired.append, True)
    return fired


async def test_real_time_fires_no_timer(club):
    before = club.env.now()
    fired = await set_timer(club, 0.01)
    await asyncio.sleep(0.05)
    assert not fired
    assert club.env.now() == before


@pytest.mark.parametrize(("seconds", "passed"), [(8, 8), (10, 0)])
async def test_settling_runs_only_the_short_timers(club, seconds, passed):
    before = club.env.now()
    fired = await set_timer(club, seconds)
    await club.env.settle()
    assert bool(fired) == bool(passed)
    assert (club.env.now() - before).total_seconds() == passed
