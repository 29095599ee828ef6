"""Time zones as people type them: a city, a country, a zone's name, an abbreviation or an offset."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from functools import cache
from operator import attrgetter
from zoneinfo import available_timezones

import discord
from babel import Locale, dates
from babel.core import get_global
from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICES
from bot.contest.night import parse_time
from bot.contest.refusals import NotATime
from bot.table.calendar import time_zone
from bot.words import catalogues
from bot.words.language import Language
from bot.words.markup import dotted
from bot.words.truncation import truncate
from cogs.admin import cities, short_forms
from cogs.admin.cities import Place, fold
from cogs.guidance import refusals

MAX_PLACES = 5  # in a question
_MAX_BUTTON_LABEL = 80
_zone_info = cache(time_zone)  # ZoneInfo's own cache holds only eight
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2})(?:[:.]?([0-5][0-9]))?")
_FIXED = re.compile(r"Etc/GMT([-+])([0-9]+)")
_AMERICAN = re.compile(r"(?:us)?(eastern|central|mountain|pacific)(?:standard|daylight)?(?:time)?(?:us)?")
_MAX_NAME_WORDS = 8


def name(zone: str, say: Language) -> str:
    """Return a time zone's display name. An Etc/GMT zone is shown as a UTC offset, whose sign is the opposite."""
    if fixed := _FIXED.fullmatch(zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    if "/" not in zone:
        return zone
    city = dates.get_timezone_location(_zone_info(zone), locale=say.locale, return_city=True)
    return f"{city}, {dates.get_timezone_name(_zone_info(zone), locale=say.locale)}"


def _place_name(place: Place, say: Language) -> str:
    return f"{place.name}, {Locale.parse(say.locale).territories.get(place.country, place.country)}"


def ignores_summer_time(zone: str) -> bool:
    return bool(_FIXED.fullmatch(zone)) or zone in ("EST", "MST", "GMT") or zone.startswith(("UTC+", "UTC-"))


def exact(typed: str) -> str | None:
    """Return the zone if the text is a zone's own name or an offset, or else None."""
    if (offset := _parse_offset(typed)) is not None:
        return _fixed_zone(offset)
    zone = _identifiers().get(_identifier(typed), "")
    # IANA also has names such as EST and GMT, which ignore the summer time that their typist may expect.
    return zone if "/" in zone or zone == "UTC" else None


def readers_time(when: time, locale: discord.Locale) -> str:
    """Format a time of day as is usual in the reader's Discord locale, such as 8:15 PM or 20:15."""
    return dates.format_time(when, "short", locale=Locale.parse(locale.value, sep="-"))


def choices(typed: str, now: int, say: Language, locale: discord.Locale) -> dict[str, str]:
    """Map the labels of the likeliest places to their zones, best first. Raise TimeIsNoZone or UnknownZone if none."""
    if _is_a_time(typed):
        raise refusals.TimeIsNoZone
    best: dict[tuple[str, str], Place] = {}
    for place in _rank(typed, now):
        best.setdefault((place.country, place.zone), place)
    if not best:
        raise refusals.UnknownZone
    return _labelled(((_place_name(place, say), place.zone) for place in list(best.values())[:MAX_PLACES]), now, locale)


def suggest(typed: str, now: int, say: Language, locale: discord.Locale) -> list[Choice[str]]:
    """Return autocomplete choices for a partly typed time zone, each labelled with its local time."""
    if _is_a_time(typed):
        return []
    places = _rank(typed, now) if fold(typed) else cities.zones()
    offers = [(_place_name(place, say), place.zone) for place in places[: MAX_CHOICES - 1]]
    if zone := exact(typed):
        offers.insert(len(offers) if ignores_summer_time(zone) else 0, (name(zone, say), zone))
    return [Choice(name=label, value=zone) for label, zone in _labelled(offers, now, locale).items()]


def _labelled(offers: Iterable[tuple[str, str]], now: int, locale: discord.Locale) -> dict[str, str]:
    """Map a distinct label to the zone of each (name, zone) pair. Where two would read alike, each names its zone."""
    timed = [(place, zone, readers_time(_time_in(zone, now).time(), locale)) for place, zone in dict.fromkeys(offers)]
    uses = Counter((place, clock) for place, _, clock in timed)
    labelled = {}
    for place, zone, clock in timed:
        ending = dotted(clock, zone if uses[place, clock] > 1 else None)
        room = _MAX_BUTTON_LABEL - len(" · ") - len(ending)
        labelled[dotted(truncate(place, room), ending)] = zone
    return labelled


def _rank(typed: str, now: int) -> list[Place]:
    """Return the places that the text could mean, likeliest first."""
    if (offset := _parse_offset(typed)) is not None:
        return _at_offset(offset, now)
    if not (key := fold(typed)):
        return []
    regions = [place for region, places in _regions().items() if region.startswith(key) for place in places]
    completions = [*cities.find_by_prefix(key, MAX_CHOICES), *regions]
    words = list(filter(None, map(fold, re.split(r"[\s,/(·]+", typed))))
    by_words = _named_by_first_words(words, now) or _named_by_last_words(words, now)
    return list(dict.fromkeys([*_named(key, now), *completions, *by_words]))


def _named(key: str, now: int) -> list[Place]:
    """Return the places that a folded name fits: short forms, then abbreviations, usual names and other names."""
    american = _AMERICAN.fullmatch(key)
    city = short_forms.CITIES.get(american[1] if american else key)
    short = cities.find_by_name(city)[:1] if city else []
    usual = sorted([*cities.find_by_name(key), *_regions().get(key, ())], key=attrgetter("population"), reverse=True)
    by_zone = [place for place in cities.zones() if fold(place.zone.rpartition("/")[2]) == key]
    return [*short, *_places_with_abbreviation(key, now), *usual, *cities.find_by_other_name(key), *by_zone]


def _named_by_first_words(words: list[str], now: int) -> list[Place]:
    """Return the places that the first words name, those that fit the other words first, and then what those name."""
    for count in reversed(range(1, min(len(words), _MAX_NAME_WORDS))):
        if places := _named("".join(words[:count]), now):
            rest = words[count:]
            hints = _named("".join(rest), now) or _named(rest[-1], now)
            hinted_zones = {hint.zone for hint in hints}
            countries = {rest[-1].upper(), *(hint.country for hint in hints)}
            places.sort(key=lambda place: (place.country not in countries, place.zone not in hinted_zones))
            return [*places, *hints]
    return []


def _named_by_last_words(words: list[str], now: int) -> list[Place]:
    """Return the places that the last words name, such as the country or state of a town too small to be listed."""
    for count in reversed(range(1, min(len(words), _MAX_NAME_WORDS))):
        if places := _named("".join(words[-count:]), now):
            return places
    return []


@cache
def _regions() -> dict[str, list[Place]]:
    """Map each folded name of a country or a zone (such as Central European Time) to its places.

    The names are in every language that the bot speaks.
    """
    found: dict[str, dict[Place, None]] = defaultdict(dict)
    locales = [Locale.parse(say.locale) for say in catalogues.all_languages()]
    for place in cities.zones():
        names = list(short_forms.COUNTRIES.get(place.country, ()))
        for locale in locales:
            names.append(locale.territories.get(place.country, ""))
            names += locale.meta_zones.get(get_global("meta_zones").get(place.zone), {}).get("long", {}).values()
        for each in filter(None, names):
            found[fold(each)][place] = None
    return {each: list(places) for each, places in found.items()}


def _identifier(text: str) -> str:
    """Normalise text for comparison with IANA zone names: lower case, unquoted, with underscores for spaces."""
    return "_".join(text.strip(" \"'“”`").lower().split())


@cache
def _identifiers() -> dict[str, str]:
    """Map each normalised IANA zone name to its proper spelling."""
    return {_identifier(zone): zone for zone in available_timezones() if zone not in ("Factory", "localtime")}


def _places_with_abbreviation(key: str, now: int) -> list[Place]:
    """Return the places whose zone has this abbreviation in January or July, those with summer time first."""
    if not (key.isalpha() and len(key) <= 4):
        return []
    places = []
    for place in cities.zones():
        abbreviations = {when.tzname() for when in _january_and_july(place.zone, now)}
        if key.upper() in abbreviations:
            places.append(place)
    return sorted(places, key=lambda place: len(set(_offsets(place.zone, now))) == 1)


def _is_a_time(typed: str) -> bool:
    with suppress(NotATime):
        parse_time(typed)
        return True
    return False


def _parse_offset(typed: str) -> timedelta | None:
    """Parse a typed UTC offset, ignoring case, spaces and quotes. Return None if the text is not an offset."""
    if not (match := _OFFSET.fullmatch(re.sub(r"[\s\"'“”]", "", typed.casefold()))):
        return None
    return timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (1 if match[1] == "+" else -1)


def _at_offset(offset: timedelta, now: int) -> list[Place]:
    """Return the places that have this offset now or, if there are none, in the other half of the year."""
    current = [place for place in cities.zones() if _time_in(place.zone, now).utcoffset() == offset]
    return current or [place for place in cities.zones() if offset in _offsets(place.zone, now)]


def _fixed_zone(offset: timedelta) -> str | None:
    """Return the name of a zone that is this offset and no place, or None if it is beyond the world's offsets."""
    if not timedelta(hours=-12) <= offset <= timedelta(hours=14):
        return None
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest:
        return str(timezone(offset))
    return f"Etc/GMT-{hours}" if hours >= 0 else f"Etc/GMT+{-hours}"


def _time_in(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, _zone_info(zone))


def _january_and_july(zone: str, now: int) -> list[datetime]:
    year = datetime.fromtimestamp(now, UTC).year
    return [datetime(year, month, 15, tzinfo=_zone_info(zone)) for month in (1, 7)]


def _offsets(zone: str, now: int) -> list[timedelta]:
    """Return a zone's UTC offsets in January and July of this year."""
    return [when.utcoffset() or timedelta() for when in _january_and_july(zone, now)]
