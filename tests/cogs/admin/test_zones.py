"""Time zones as people type them."""

from datetime import UTC, datetime, time, timedelta

import pytest
from discord import Locale

from bot.table.calendar import time_zone
from bot.words.catalogues import language
from bot.words.language import ENGLISH
from cogs.admin import cities, short_forms
from cogs.admin.zones import choices, exact, ignores_summer_time, name, readers_time, suggest
from cogs.guidance.refusals import TimeIsNoZone, UnknownZone

JULY = int(datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp())


def hours_east(zone):
    return datetime.fromtimestamp(JULY, time_zone(zone)).utcoffset() / timedelta(hours=1)


def meant(typed):
    return exact(typed) or offered(typed)[0]


def offered(typed):
    return list(choices(typed, JULY, ENGLISH, Locale.british_english).values())


def asked(typed, say=ENGLISH):
    return [label.partition(" · ")[2] for label in choices(typed, JULY, say, Locale.british_english)]


def listed(typed):
    return [choice.name for choice in suggest(typed, JULY, ENGLISH, Locale.british_english)]


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("GMT-5", -5),
        ("UTC+2", 2),
        ("utc − 03:00", -3),
        ("+5:30", 5.5),
        ("UTC+5.5", 5.5),
        ("+5,75", 5.75),
        ("+5.45", 5.75),
        ("«UTC+2h»", 2),
    ],
)
def test_an_offset_means_what_it_says(typed, hours):
    assert hours_east(meant(typed)) == hours


@pytest.mark.parametrize(("typed", "hours"), [("GMT-5", -5), ("UTC+2", 2)])
def test_every_choice_for_an_offset_is_now_at_that_offset(typed, hours):
    assert {hours_east(meant(choice.value)) for choice in suggest(typed, JULY, ENGLISH, Locale.british_english)} == {
        hours
    }


def test_an_offset_lists_real_zones_and_then_itself():
    assert "14:00 · Berlin, Germany" in listed("UTC+2")
    assert listed("UTC+2")[-1] == "14:00 · UTC+2"


@pytest.mark.parametrize(
    ("typed", "shown"), [("UTC+2", "UTC+2"), ("GMT+0", "UTC+0"), ("-5", "UTC-5"), ("+9:30", "UTC+09:30")]
)
def test_an_offset_is_taken_for_no_place_and_so_ignores_summer_time(typed, shown):
    assert name(meant(typed), ENGLISH) == shown
    assert ignores_summer_time(meant(typed))


def test_a_stored_fixed_zone_is_shown_with_its_true_offset():
    assert name("Etc/GMT-5", ENGLISH) == "UTC+5"


@pytest.mark.parametrize(("typed", "hours"), [("EST", -4), ("pst", -7), ("CET", 2), ("CEST", 2), ("BST", 1)])
def test_an_abbreviation_is_the_zone_that_follows_the_clocks(typed, hours):
    zone = meant(typed)
    assert hours_east(zone) == hours
    assert suggest(typed, JULY, ENGLISH, Locale.british_english)[0].value == zone


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Wien", "Europe/Vienna"),
        ("Lisboa", "Europe/Lisbon"),
        ("Deutschland", "Europe/Berlin"),
        ("UK", "Europe/London"),
        ("Seattle", "America/Los_Angeles"),
        (" boston ", "America/New_York"),
        ("Mumbai", "Asia/Kolkata"),
        ("München", "Europe/Berlin"),
        ("Munchen", "Europe/Berlin"),
        ("Munich", "Europe/Berlin"),
        ("Köln", "Europe/Berlin"),
        ("Новосибирск", "Asia/Novosibirsk"),
        ("大阪", "Asia/Tokyo"),
        ("New York", "America/New_York"),
        ("Nuuk", "America/Nuuk"),
        ("Monaco", "Europe/Monaco"),
        ("London", "Europe/London"),
        ("Manchester, UK", "Europe/London"),
        ("europe/berlin", "Europe/Berlin"),
        ("Portland, Maine", "America/New_York"),
        ("Seattle, WA", "America/Los_Angeles"),
        ("California", "America/Los_Angeles"),
        ("Eastern", "America/New_York"),
        ("US Eastern", "America/New_York"),
        ("us/eastern", "US/Eastern"),
        ("Central", "America/Chicago"),
        ("Pacific Time", "America/Los_Angeles"),
        ("Salvador", "America/Bahia"),
        ("Granada", "Europe/Madrid"),
        ("Ontario", "America/Toronto"),
        ("ET", "America/New_York"),
        ("NYC", "America/New_York"),
        ("New York, NY", "America/New_York"),
        ("London, England", "Europe/London"),
        ("Paris France", "Europe/Paris"),
        ("London, Ontario", "America/Toronto"),
        ("Granada Nicaragua", "America/Managua"),
        ("Berlin, my home town", "Europe/Berlin"),
        ("GMT", "Europe/London"),
        ("Tunbridge Wells, UK", "Europe/London"),
        ("Smallville, Kansas", "America/Chicago"),
        ("Ohakune New Zealand", "Pacific/Auckland"),
        ("UTC+5 Karachi", "Asia/Karachi"),
        ("kiritimati", "Pacific/Kiritimati"),
    ],
)
def test_the_likeliest_place_ranks_first(typed, zone):
    assert meant(typed) == zone


@pytest.mark.parametrize("typed", ["Middle Earth", "?", ""])
def test_a_place_that_is_not_in_the_table_is_not_taken_for_another(typed):
    with pytest.raises(UnknownZone):
        meant(typed)


@pytest.mark.parametrize(
    "typed", ["Salvador", "Granada", "Ontario", "ET", "EST", "GMT", "Berlin", "Japan", "Singapore"]
)
def test_only_a_zones_own_name_or_an_offset_is_exact(typed):
    assert exact(typed) is None


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("Salvador", "America/El_Salvador"), ("Ontario", "America/Los_Angeles"), ("Hamburg, Iowa", "America/Chicago")],
)
def test_a_less_likely_meaning_is_offered_too(typed, zone):
    assert zone in offered(typed)[1:]


@pytest.mark.parametrize(("typed", "hours"), [("UTC-3:30", -3.5), ("+5:45", 5.75), ("+10:30", 10.5), ("-0:30", -0.5)])
def test_an_offset_with_minutes_is_exact(typed, hours):
    zone = exact(typed)
    assert hours_east(zone) == hours
    assert exact(zone) == zone


@pytest.mark.parametrize("typed", ["+14:30", "-12:30", "UTC+25"])
def test_an_offset_beyond_the_worlds_is_unknown(typed):
    with pytest.raises(UnknownZone):
        meant(typed)


def test_an_offset_lists_the_places_that_have_it_in_winter():
    assert [choice.value for choice in suggest("-3:30", JULY, ENGLISH, Locale.british_english)] == [
        "America/St_Johns",
        "UTC-03:30",
    ]


def test_an_american_reader_sees_am_and_pm():
    (label, *_) = choices("Berlin", JULY, ENGLISH, Locale.american_english)
    assert label.split() == ["2:00", "PM", "·", "Berlin,", "Germany"]


@pytest.mark.parametrize("locale", list(Locale))
def test_morning_and_evening_read_differently_in_every_discord_locale(locale):
    assert readers_time(time(3), locale) != readers_time(time(15), locale)


def test_at_most_five_places_are_offered():
    assert len(offered("United States")) == 5


def test_namesakes_with_the_same_time_have_distinct_labels():
    assert listed("Glendale")[:2] == [
        "05:00 · Glendale, United States · America/Phoenix",
        "05:00 · Glendale, United States · America/Los_Angeles",
    ]


def test_every_short_form_ranks_its_city_first():
    for form, city in short_forms.CITIES.items():
        assert cities.fold(asked(form)[0].partition(",")[0]) == city


@pytest.mark.parametrize("typed", ["United States", "USA", "Estados Unidos"])
def test_a_country_lists_its_main_zones_first_with_their_times(typed):
    assert listed(typed)[0] == "08:00 · New York City, United States"
    assert "05:00 · Los Angeles, United States" in listed(typed)[:8]


@pytest.mark.parametrize("typed", ["7:00", "5am", "19h30min"])
def test_a_time_is_no_zone(typed):
    assert not listed(typed)
    with pytest.raises(TimeIsNoZone):
        meant(typed)


def test_namesakes_are_listed_with_their_countries_and_times_largest_first():
    assert listed("Manchester")[:2] == ["13:00 · Manchester, United Kingdom", "08:00 · Manchester, United States"]
    assert listed("Portland")[:2] == ["05:00 · Portland, United States", "08:00 · Portland, United States"]


def test_a_zone_is_shown_by_a_name_that_people_know():
    assert name("America/New_York", ENGLISH) == "New York, Eastern Time"


def test_every_zone_in_the_table_can_be_chosen_and_named():
    for zone in {city.zone for city in cities.all_cities()}:
        assert meant(zone) == zone
        assert name(zone, ENGLISH)


@pytest.mark.parametrize("typed", ["‘Europe/London’", "„Europe/London“", "« Europe/London »", "“europe/london”."])
def test_a_zones_name_in_a_phones_quotes_is_exact(typed):
    assert exact(typed) == "Europe/London"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("TX", "Houston, United States"),
        ("BR", "São Paulo, Brazil"),
        ("DE", "Berlin, Germany"),
        ("Turkey", "Istanbul, Türkiye"),
        ("Czech Republic", "Prague, Czechia"),
        ("Oesterreich", "Vienna, Austria"),
        ("Korea", "Seoul, South Korea"),
        ("Washington State", "Seattle, United States"),
        ("Western Australia", "Perth, Australia"),
        ("Nova Scotia", "Halifax, Canada"),
        ("Canarias", "Las Palmas de Gran Canaria, Spain"),
        ("Açores", "Ponta Delgada, Portugal"),
        ("Baja California", "Tijuana, Mexico"),
        ("Santa Catarina", "Florianópolis, Brazil"),
        ("Bayern", "Munich, Germany"),
    ],
)
def test_a_region_or_country_is_offered_as_its_main_city(typed, first):
    assert asked(typed)[0] == first


@pytest.mark.parametrize(
    ("typed", "only"),
    [
        ("Paris, Texas", "Paris, United States"),
        ("London, ON", "London, Canada"),
        ("Recife-PE", "Recife, Brazil"),
        ("St Petersburg, FL", "St. Petersburg, United States"),
        ("I live in Denver", "Denver, United States"),
        ("Manchester (GMT-5)", "Manchester, United States"),
    ],
)
def test_the_other_words_narrow_a_name_down(typed, only):
    assert asked(typed) == [only]


@pytest.mark.parametrize(
    ("typed", "city"),
    [("Chicgo", "Chicago"), ("Pheonix", "Phoenix"), ("San Fransisco", "San Francisco"), ("Méjico", "Mexico City")],
)
def test_a_misspelt_name_is_offered_as_the_nearest_one(typed, city):
    assert asked(typed)[0].startswith(f"{city}, ")


@pytest.mark.parametrize("typed", ["Paris", "São Paulo", "Cancún", "Berlin"])
def test_only_namesakes_follow_a_city(typed):
    assert {label.partition(",")[0] for label in asked(typed)} == {typed}


@pytest.mark.parametrize("typed", ["Buenos Aires", "Santa Fe", "Québec", "Washington"])
def test_a_city_is_not_hidden_by_the_region_of_its_name(typed):
    assert typed in [label.partition(",")[0] for label in asked(typed)[:2]]


def test_a_longer_name_follows_the_exact_one():
    assert asked("Porto")[:2] == ["Porto, Portugal", "Porto Alegre, Brazil"]


def test_a_country_is_offered_once_for_each_of_its_clocks():
    assert [hours_east(zone) for zone in offered("Brasil")] == [-3, -4, -5, -2]


@pytest.mark.parametrize(
    ("code", "typed", "shown"),
    [
        ("de", "Munich", "München, Deutschland"),
        ("es-ES", "London", "Londres, Reino Unido"),
        ("fr", "Genf", "Genève, Suisse"),
        ("pt-BR", "Lisbon", "Lisboa, Portugal"),
        ("de", "Seattle", "Seattle, Vereinigte Staaten"),
    ],
)
def test_a_city_is_named_in_the_readers_language(code, typed, shown):
    assert asked(typed, language(code))[0] == shown


@pytest.mark.parametrize(("typed", "first"), [("Seat", "Seattle"), ("Münc", "Munich"), ("Europe/Ber", "Berlin")])
def test_a_partly_typed_name_is_completed(typed, first):
    assert listed(typed)[0].partition(" · ")[2].startswith(f"{first}, ")


def test_text_that_is_too_long_for_a_place_is_not_searched():
    typed = "Paris " * 20
    assert not listed(typed)
    with pytest.raises(UnknownZone):
        meant(typed)
