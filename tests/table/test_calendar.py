"""A server's days."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.table.calendar import MAX_EARLIER_ZONES, Calendar

ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/New_York", "America/Santiago", "Asia/Kathmandu"]
HOUR = 3600


def at(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


@given(st.integers(0, 365), st.lists(st.none() | st.none() | st.sampled_from(ZONES), min_size=60, max_size=60))
def test_days_run_on_without_a_gap_or_a_reopening_whatever_the_zones(start, moves):
    calendar = Calendar()
    now = at(2026, 1, 1) + start * 24 * HOUR
    day = calendar.day_at(now)
    for zone in moves:
        calendar = calendar.with_zone_from_tomorrow(zone, now) if zone else calendar
        assert calendar.day_at(now) == calendar.day_at(day.ends - 1) == day
        now = min(now + 7 * HOUR, day.ends)
        if now == day.ends:
            before = day
            day = calendar.day_at(now)
            assert day.number == before.number + 1
            assert day.date > before.date
            assert day.ends > now


def test_a_day_ends_at_local_midnight_through_daylight_saving():
    berlin = Calendar("Europe/Berlin")
    ends = [berlin.day_at(at(2026, 3, day, 12)).ends for day in (28, 29)]
    assert ends == [at(2026, 3, 28, 23), at(2026, 3, 29, 22)]


def test_a_new_zone_sets_the_end_of_the_next_day():
    calendar = Calendar().with_zone_from_tomorrow("Europe/Berlin", at(2026, 1, 1, 12))
    assert calendar.day_at(at(2026, 1, 2)).ends == at(2026, 1, 2, 23)


def test_choosing_the_same_zone_changes_nothing():
    assert Calendar().with_zone_from_tomorrow("UTC", at(2026, 1, 1, 12)) == Calendar()


def test_a_zone_to_the_west_that_applies_at_once_has_its_own_date_and_midnight():
    evening = at(2026, 1, 2, 2)
    today = Calendar().with_zone_from_now("America/Los_Angeles", evening).day_at(evening)
    assert date.fromordinal(today.date) == date(2026, 1, 1)
    assert today.ends == at(2026, 1, 2, 8)


@given(st.sampled_from(ZONES), st.sampled_from(ZONES), st.integers(0, 365 * 24))
def test_a_zone_that_applies_at_once_skips_no_number_and_runs_on_by_its_own_clock(old, new, hours):
    now = at(2026, 1, 1) + hours * HOUR
    calendar = Calendar(old).with_zone_from_now(new, now)
    today = calendar.day_at(now)
    assert today.date == Calendar(new).day_at(now).date
    assert today.ends == Calendar(new).day_at(now).ends
    assert today.number <= Calendar(old).day_at(now).number
    assert calendar.day_at(today.ends).number == today.number + 1


@pytest.mark.parametrize("change", [Calendar.with_zone_from_now, Calendar.with_zone_from_tomorrow])
def test_changes_of_zone_leave_the_days_before_them_as_they_were(change):
    day = 86_400
    first = Calendar("America/Chicago")
    second = change(first, "Asia/Tokyo", 100 * day)
    third = change(second, "Europe/Paris", 110 * day)
    assert third.day_at(90 * day) == first.day_at(90 * day)
    assert third.day_at(105 * day) == second.day_at(105 * day)


def test_only_the_latest_zones_are_remembered():
    calendar = Calendar()
    for number in range(MAX_EARLIER_ZONES + 2):
        calendar = calendar.with_zone_from_now(f"Etc/GMT-{number + 1}", number * 86_400)
    assert len(calendar.earlier) == MAX_EARLIER_ZONES
