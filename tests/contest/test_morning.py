"""When a morning comes, and whether it brings a post."""

from datetime import UTC, date, datetime

import pytest

from bot.contest.morning import Morning, is_inactive, last_day_done, next_due
from bot.table.calendar import Calendar

NINE = 9 * 60


def at(day, hour, minute=0):
    return int(datetime(2026, 3, day, hour, minute, tzinfo=UTC).timestamp())


def done_on(day):
    return Morning(1, date(2026, 3, day).toordinal())


@pytest.mark.parametrize(("now", "first"), [(at(10, 8, 59), at(10, 9)), (at(10, 9), at(11, 9))])
def test_a_new_morning_post_begins_with_the_next_to_come(now, first):
    morning = Morning(1, last_day_done(Calendar(), NINE, now))
    assert next_due(morning, Calendar(), NINE, now) == first


def test_a_morning_waits_for_yesterdays_daily_to_close():
    assert next_due(done_on(10), Calendar(), 0, at(10, 12)) == at(11, 0, 30)


def test_a_later_time_brings_no_second_morning_that_day():
    assert next_due(done_on(10), Calendar(), 18 * 60, at(10, 12)) == at(11, 18)


def test_after_an_outage_only_todays_morning_is_due():
    assert next_due(done_on(5), Calendar(), NINE, at(10, 12)) == at(10, 9)


def test_a_morning_keeps_its_hour_through_daylight_saving():
    berlin = Calendar("Europe/Berlin")
    assert next_due(done_on(27), berlin, NINE, at(27, 12)) == at(28, 8)
    assert next_due(done_on(28), berlin, NINE, at(28, 12)) == at(29, 7)


def test_the_post_rests_after_seven_days_without_a_player():
    assert not is_inactive(107, last_played=100, turned_on=1)
    assert is_inactive(108, last_played=100, turned_on=1)


def test_a_post_that_is_turned_on_has_seven_days_of_its_own():
    assert not is_inactive(106, last_played=0, turned_on=100)
    assert is_inactive(107, last_played=0, turned_on=100)
