"""Short, seeded versions of the trials."""

import pytest

from tests.support import load, trials
from tests.support.rush import Size, rush

pytestmark = pytest.mark.slow


async def test_no_shown_move_is_lost_or_doubled_by_kill_9(tmp_path):
    async with load.timeout(300):
        tally = await trials.crash(tmp_path, at_once=10, kills=5)
    assert tally["games"] >= 10
    assert tally["games all at once"] >= 2
    assert tally["moves"] > 100


async def test_every_game_ends_though_discord_fails_and_players_fumble(tmp_path):
    async with load.timeout(300):
        tally = await trials.chaos(tmp_path, count=30, at_once=30, rules="quick", target=500)
    assert tally["games"] == 30
    assert tally["games all at once"] == 6
    assert tally["failed calls"] > 10
    assert tally["presses dropped"] > 0  # late and doubled ones, on one person's board
    assert tally["presses dropped on a round's card, by someone who had a move"] == 0


async def test_each_press_of_ten_people_who_lag_and_double_tap_counts_once(tmp_path):
    async with load.timeout(300):
        tally = await trials.presses(tmp_path, size=10, lag=0.25, count=2, target=1000)
    assert tally["meant"] > 60
    assert tally["dropped"] == 0
    assert tally["ignored"] == 0


async def test_a_crowd_races_through_a_kill_and_failing_calls(tmp_path):
    async with load.timeout(300):
        tally = await trials.crowd(tmp_path, entrants=40, turns=3)
    assert tally["moves"] > 200


async def test_a_rush_of_nights_and_posts_stays_under_the_global_limit(tmp_path):
    async with load.timeout(300):
        tally = await rush(tmp_path, Size(nights=60, posts=120, games=10, clicks=25, lead=6, at_least=0))
    assert tally["clicks"] > 50
