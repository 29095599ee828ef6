"""Time zones as people type them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cogs.admin.zones import find, ignores_summer_time, name, suggest
from cogs.guidance.refusals import SeveralZones, UnknownZone

JULY = int(datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp())


def hours_east(zone):
    return datetime.fromtimestamp(JULY, ZoneInfo(zone)).utcoffset() / timedelta(hours=1)


def listed(typed):
    return [choice.name for choice in suggest(typed, JULY)]


@pytest.mark.parametrize(("typed", "hours"), [("GMT-5", -5), ("UTC+2", 2), ("utc − 03:00", -3), ("+5:30", 5.5)])
def test_an_offset_means_what_it_says(typed, hours):
    assert hours_east(find(typed, JULY)) == hours


@pytest.mark.parametrize(("typed", "hours"), [("GMT-5", -5), ("UTC+2", 2)])
def test_every_choice_for_an_offset_is_now_at_that_offset(typed, hours):
    assert {hours_east(find(choice.value, JULY)) for choice in suggest(typed, JULY)} == {hours}


def test_an_offset_lists_real_zones_and_then_itself():
    assert "Europe/Berlin · 14:00" in listed("UTC+2")
    assert listed("UTC+2")[-1] == "UTC+2 · 14:00"


def test_an_offset_taken_as_typed_ignores_summer_time():
    assert ignores_summer_time(find("UTC+2", JULY))


def test_a_stored_fixed_zone_is_shown_with_its_true_offset():
    assert name("Etc/GMT-5") == "UTC+5"


@pytest.mark.parametrize(("typed", "hours"), [("EST", -4), ("pst", -7), ("CET", 2), ("CEST", 2), ("BST", 1)])
def test_an_abbreviation_is_the_zone_that_follows_the_clocks(typed, hours):
    zone = find(typed, JULY)
    assert hours_east(zone) == hours
    assert suggest(typed, JULY)[0].value == zone


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Wien", "Europe/Vienna"),
        ("Lisboa", "Europe/Lisbon"),
        ("Deutschland", "Europe/Berlin"),
        ("UK", "Europe/London"),
    ],
)
def test_a_city_or_a_country_is_found_in_any_of_our_languages(typed, zone):
    assert find(typed, JULY) == zone


def test_a_city_that_names_no_zone_is_unknown():
    with pytest.raises(UnknownZone):
        find("San Francisco", JULY)


@pytest.mark.parametrize("typed", ["United States", "IST", "14:00"])
def test_what_fits_different_clocks_is_not_guessed(typed):
    with pytest.raises(SeveralZones):
        find(typed, JULY)


@pytest.mark.parametrize("typed", ["United States", "USA", "Estados Unidos"])
def test_a_country_lists_its_main_zones_first_with_their_times(typed):
    assert listed(typed)[0] == "America/New_York · 08:00"
    assert "America/Los_Angeles · 05:00" in listed(typed)[:8]


@pytest.mark.parametrize("typed", ["5:02", "5am"])
def test_the_time_now_lists_the_zones_that_show_it(typed):
    assert "America/Los_Angeles · 05:00" in listed(typed)[:5]
