"""Reading a night's time, and finding the next one."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from bot.contest.night import Night, due_in_new_zone, next_after, parse_time, possible_times
from bot.contest.refusals import NotATime
from bot.table.calendar import Calendar

FRIDAY = Night(1, 4, 20 * 60, 1, 0)


def at(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


def january(day, hour):
    return at(2026, 1, day, hour)  # the 2nd is a Friday


@pytest.mark.parametrize(
    ("text", "hour"), [("12am", 0), ("1am", 1), ("12pm", 12), ("1pm", 13), ("0", 0), ("23", 23), ("“８ＰＭ”", 20)]
)
def test_an_hour_alone_is_read_on_either_clock(text, hour):
    assert parse_time(text) == hour * 60


def test_the_twelve_hour_clock_has_no_zero():
    with pytest.raises(NotATime):
        parse_time("0am")


@pytest.mark.parametrize("day", range(3, 10))
def test_the_next_night_is_found_from_any_day_of_the_week(day):
    assert next_after(FRIDAY, Calendar(), january(day, 12)) == january(9, 20)


def test_a_zone_to_the_east_brings_the_coming_night_forward():
    assert due_in_new_zone(replace(FRIDAY, due=january(9, 20)), Calendar("Asia/Tokyo"), january(3, 0)) == january(9, 11)


def test_a_night_stays_put_if_the_new_zone_would_have_it_this_moment():
    assert due_in_new_zone(replace(FRIDAY, due=january(9, 20)), Calendar("Asia/Tokyo"), january(9, 11)) == january(
        9, 20
    )


def test_a_night_keeps_its_hour_through_daylight_saving():
    friday = Night(1, 4, 20 * 60, 1, 0)
    berlin = Calendar("Europe/Berlin")
    assert next_after(friday, berlin, at(2026, 3, 27, 18, 59)) == at(2026, 3, 27, 19)
    assert next_after(friday, berlin, at(2026, 3, 27, 19)) == at(2026, 4, 3, 18)


@pytest.mark.parametrize(
    "text", ["20:30", " 20.30 ", "2030", "20h30", "20:30 Uhr", "20.30 h", "20:30hs", "8:30 PM", "8.30p.m."]
)
def test_a_time_as_people_type_it(text):
    assert parse_time(text) == 20 * 60 + 30


@pytest.mark.parametrize("text", ["", "24:00", "13pm", "8:61", "evening"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(NotATime):
        parse_time(text)


@pytest.mark.parametrize(
    ("zone", "now", "due", "then"),
    [
        ("America/New_York", at(2026, 1, 2, 21, 30), at(2026, 1, 9, 20), at(2026, 1, 10, 1)),
        ("Asia/Tokyo", at(2026, 1, 2, 18, 30), at(2026, 1, 2, 20), at(2026, 1, 2, 20)),
    ],
)
def test_a_new_zone_neither_repeats_nor_skips_a_night(zone, now, due, then):
    assert due_in_new_zone(Night(1, 4, 20 * 60, 2, 0, due), Calendar(zone), now) == then


@pytest.mark.parametrize(
    ("text", "hour"),
    [("21 horas", 21), ("20:00 hrs", 20), ("noon", 12), ("Midnight", 0), ("mediodía", 12), ("8 o’clock", 8)],
)
def test_an_hour_is_read_with_its_words(text, hour):
    assert parse_time(text) == hour * 60


@pytest.mark.parametrize("typed", ["19h30min", "19h 30 min", "19h30m", "19 horas 30 minutos"])
def test_minutes_may_be_named(typed):
    assert parse_time(typed) == 19 * 60 + 30


@pytest.mark.parametrize(("typed", "hour"), [("3:00", 3), (" 8 ", 8), ("8 Uhr", 8), ("11h", 11), ("12:00", 0)])
def test_an_hour_up_to_twelve_could_be_before_or_after_noon(typed, hour):
    assert possible_times(typed) == [hour * 60, (hour + 12) * 60]


@pytest.mark.parametrize(("typed", "hour"), [("03:00", 3), ("3 PM", 15), ("13:00", 13), ("0:00", 0), ("noon", 12)])
def test_any_other_time_has_one_meaning(typed, hour):
    assert possible_times(typed) == [hour * 60]


@pytest.mark.parametrize(
    ("hour", "texts"),
    [
        (8, ["8 in the morning", "8 de la mañana", "8 Uhr morgens", "8h du matin", "8 da manha"]),
        (15, ["3 in the afternoon", "3 de la tarde", "3 Uhr nachmittags", "3h de l'après-midi", "3 da tarde"]),
        (20, ["8 in the evening", "8 de la noche", "8 Uhr abends", "8h du soir", "8 da noite"]),
        (20, ["20 Uhr abends", "08:00 da noite", "8 de la tarde", "„8 o’clock at night“"]),
        (2, ["2 Uhr nachts", "2 de la noche", "2 da madrugada"]),
        (0, ["12 de la noche", "12 at night", "0 Uhr nachts"]),
    ],
)
def test_a_part_of_the_day_gives_an_hour_one_meaning(hour, texts):
    assert {text: possible_times(text) for text in texts} == {text: [hour * 60] for text in texts}


@pytest.mark.parametrize("typed", ["20 in the morning", "8am in the evening", "12 de la mañana", "abends"])
def test_a_part_of_the_day_without_an_hour_that_fits_it_is_refused(typed):
    with pytest.raises(NotATime):
        parse_time(typed)
