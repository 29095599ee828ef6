"""Days, and the time of a weekly night."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.contest.night import Night, moved, next_after, read_time
from bot.contest.refusals import NotATime
from bot.table.calendar import Calendar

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
        calendar = calendar.moved_to(zone, now) if zone else calendar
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


def test_a_night_keeps_its_hour_through_daylight_saving():
    friday = Night(1, 4, 20 * 60, 1, 0)
    berlin = Calendar("Europe/Berlin")
    assert next_after(friday, berlin, at(2026, 3, 27, 18, 59)) == at(2026, 3, 27, 19)
    assert next_after(friday, berlin, at(2026, 3, 27, 19)) == at(2026, 4, 3, 18)


@pytest.mark.parametrize(
    "text", ["20:30", " 20.30 ", "2030", "20h30", "20:30 Uhr", "20.30 h", "20:30hs", "8:30 PM", "8.30p.m."]
)
def test_a_time_as_people_type_it(text):
    assert read_time(text) == 20 * 60 + 30


@pytest.mark.parametrize("text", ["", "24:00", "13pm", "8:61", "evening"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(NotATime):
        read_time(text)


@pytest.mark.parametrize(
    ("zone", "now", "due", "then"),
    [
        ("America/New_York", at(2026, 1, 2, 21, 30), at(2026, 1, 9, 20), at(2026, 1, 10, 1)),
        ("Asia/Tokyo", at(2026, 1, 2, 18, 30), at(2026, 1, 2, 20), at(2026, 1, 2, 20)),
    ],
)
def test_a_new_zone_neither_repeats_nor_skips_a_night(zone, now, due, then):
    assert moved(Night(1, 4, 20 * 60, 2, 0, due), Calendar(zone), now) == then
