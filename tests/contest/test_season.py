"""A season's points and its champion."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.contest.contest import new_daily
from bot.contest.entries import Entry
from bot.contest.season import champions, first_date, month_of, points
from bot.table.calendar import Day
from bot.table.table import Venue

DAILY = new_daily(1, Venue(1, 1), Day(1, 1, 1), "")


def field(*scores):
    return [Entry(1, user, user, 1, "daily", 1, 1, "", "", score=score, started=1) for user, score in enumerate(scores)]


def test_months_are_numbered_without_a_gap_over_the_new_year():
    december = month_of(date(2025, 12, 31).toordinal())
    assert first_date(december + 1) == date(2026, 1, 1).toordinal()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"par": 3500}, [5, 2, 2, 1]),
        ({"par": 4000}, [4, 2, 2, 1]),
        ({"kind": "night"}, [8, 4, 4, 2]),
        ({"kind": "race"}, [0] * 4),
    ],
)
def test_a_point_for_playing_and_one_for_each_rival_beaten(changes, expected):
    assert list(points(replace(DAILY, **changes), field(4000, 3000, 3000, 0)).values()) == expected


def test_someone_who_never_threw_has_not_played_and_is_no_rival():
    one, other = field(100, 0)
    assert points(DAILY, [one, replace(other, started=0)]) == {0: 1}


@given(st.lists(st.integers(0, 5), min_size=2), st.integers(0, 5))
def test_the_points_always_follow_the_podium(scores, par):
    given = points(replace(DAILY, par=par), field(*scores))
    assert all((given[0] > given[other]) == (scores[0] > scores[other]) for other in given)


@pytest.mark.parametrize(
    ("totals", "passed_over", "expected"),
    [({1: 5, 2: 10}, (), [2]), ({1: 10, 2: 10, 3: 7}, (), [1, 2]), ({1: 10}, (), []), ({1: 10, 2: 7}, {1}, [2])],
)
def test_most_points_is_champion_where_two_have_any(totals, passed_over, expected):
    assert champions(totals, passed_over) == expected
