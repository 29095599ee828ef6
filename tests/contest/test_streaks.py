"""Runs of days, and outages."""

import pytest

from bot.contest.streaks import day_before, days_down, streak_before
from bot.table.calendar import Calendar

TOKYO = Calendar("Asia/Tokyo")
DAY = TOKYO.day_at(1_800_000_000)
LONG = 86_400


@pytest.mark.parametrize(
    ("began", "ended", "down"), [(-1, LONG, {1}), (1, 2 * LONG - 1, set()), (-1, 2 * LONG + 5, {1, 2})]
)
def test_only_a_whole_day_in_the_servers_zone_counts_as_down(began, ended, down):
    assert days_down(TOKYO, [(DAY.ends + began, DAY.ends + ended)]) == {DAY.number + each for each in down}


def test_the_day_before_passes_over_those():
    assert day_before(10, {9, 8, 6}) == 7


@pytest.mark.parametrize(("down", "days"), [(set(), 2), ({7}, 4)])
def test_a_day_that_was_down_breaks_no_run_and_adds_nothing(down, days):
    assert streak_before({5, 6, 8, 9}, 10, down) == days
