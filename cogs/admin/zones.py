"""Time zones as people type them: a city, a country, a zone's name, an abbreviation or an offset."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale, dates
from babel.core import get_global
from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICE_LENGTH, MAX_CHOICES
from bot.contest.night import parse_time
from bot.contest.refusals import NotATime
from bot.words import catalogues
from bot.words.language import Language
from bot.words.markup import dotted
from bot.words.truncation import truncate
from cogs.admin import cities
from cogs.admin.cities import Place, fold
from cogs.guidance import refusals

DOMINANT_POPULATION_RATIO = 10  # how much larger than its namesakes a place must be to be chosen without asking
_zone_info = cache(ZoneInfo)  # its own cache holds only eight
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2})(?:[:.]?([0-5][0-9]))?")
_FIXED = re.compile(r"Etc/GMT([-+])([0-9]+)")
_AMERICAN = re.compile(r"(?:us)?(eastern|central|mountain|pacific)(?:standard|daylight)?(?:time)?(?:us)?")
_AMERICAN_CITIES = {"eastern": "New_York", "central": "Chicago", "mountain": "Denver", "pacific": "Los_Angeles"}
_REGIONS = ("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_SHORT_NAMES = {"US": ("US", "USA"), "GB": ("UK",)}  # of countries, which Babel leaves out


class ZoneMatch(NamedTuple):
    zone: str
    place: Place | None = None  # the city that was matched, if a city was typed


def name(zone: str, say: Language) -> str:
    """Return a time zone's display name. An Etc/GMT zone is shown as a UTC offset, whose sign is the opposite."""
    if fixed := _FIXED.fullmatch(zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    if "/" not in zone:
        return zone
    city = dates.get_timezone_location(_zone_info(zone), locale=say.locale, return_city=True)
    return f"{city}, {dates.get_timezone_name(_zone_info(zone), locale=say.locale)}"


def place_name(place: Place, say: Language) -> str:
    return f"{place.name}, {Locale.parse(say.locale).territories.get(place.country, place.country)}"


def ignores_summer_time(zone: str) -> bool:
    return bool(_FIXED.fullmatch(zone)) or zone in ("EST", "MST")


def find(typed: str, now: int) -> ZoneMatch:
    """Return the time zone that the typed text means.

    Raise UnknownZone, SeveralZones or TimeIsNoZone if it does not mean exactly one.
    """
    key = fold(typed)
    if (offset := _parse_offset(typed)) is not None:
        return ZoneMatch(_fixed_zone(offset) or _dominant_place(_at_offset(offset, now), now).zone)
    if _is_a_time(typed):
        raise refusals.TimeIsNoZone
    if american := _AMERICAN.fullmatch(key):
        return ZoneMatch(f"America/{_AMERICAN_CITIES[american[1]]}")
    if key not in ("utc", "gmt") and (abbreviated := _places_with_abbreviation(key, now)):
        return ZoneMatch(_most_common_zone(abbreviated, now))
    zone = _identifiers().get(_identifier(typed))
    if zone and ("/" in zone or key in ("utc", "gmt")):
        return ZoneMatch(zone)
    if places := _regions().get(key):
        return ZoneMatch(_dominant_place(places, now).zone)
    if places := _cities(typed):
        place = _dominant_place(places, now)
        return ZoneMatch(place.zone, place)
    if zone := zone or _zones_by_last_part().get(key):
        return ZoneMatch(zone)
    raise refusals.UnknownZone


def suggest(typed: str, now: int, say: Language) -> list[Choice[str]]:
    """Return autocomplete choices for a partly typed time zone, each labelled with its local time."""
    key = fold(typed)
    offset = _parse_offset(typed)
    if offset is not None:
        places = _at_offset(offset, now)
    elif _is_a_time(typed):
        places = []
    elif key:
        regions = [place for region, places in _regions().items() if region.startswith(key) for place in places]
        exact = _regions().get(key) or _cities(typed) or _places_with_abbreviation(key, now)
        places = [*exact, *cities.find_by_prefix(fold(typed.partition(",")[0]), MAX_CHOICES), *regions]
    else:
        places = cities.zones()
    offers = [(place_name(place, say), place.zone) for place in places[: 2 * MAX_CHOICES]]
    with suppress(refusals.UnknownZone, refusals.SeveralZones, refusals.TimeIsNoZone):
        zone, place = find(typed, now)
        meant = place_name(place, say) if place else name(zone, say), zone
        offers = [*offers[: MAX_CHOICES - 1], meant] if ignores_summer_time(zone) else [meant, *offers]
    return [
        Choice(name=truncate(dotted(label, f"{_time_in(zone, now):%H:%M}"), MAX_CHOICE_LENGTH), value=zone)
        for label, zone in list(dict.fromkeys(offers))[:MAX_CHOICES]
    ]


def _cities(typed: str) -> list[Place]:
    """Return the cities that match a name, or a name followed by a comma and a country."""
    if places := cities.find_by_name(fold(typed)):
        return places
    city, _, country = typed.partition(",")
    countries = {place.country for place in _regions().get(fold(country), ())}
    return [place for place in cities.find_by_name(fold(city)) if place.country in countries]


def _dominant_place(places: Sequence[Place], now: int) -> Place:
    """Return the first of these places, which are sorted by size.

    Raise UnknownZone if there are none, and SeveralZones if a place of comparable size has different clocks.
    """
    if not places:
        raise refusals.UnknownZone
    first = places[0]
    others = (place for place in places if _offsets(place.zone, now) != _offsets(first.zone, now))
    if any(other.population * DOMINANT_POPULATION_RATIO > first.population for other in others):
        raise refusals.SeveralZones
    return first


@cache
def _regions() -> dict[str, list[Place]]:
    """Map each folded name of a country or a zone (such as Central European Time) to its places.

    The names are in every language that the bot speaks.
    """
    found: dict[str, dict[Place, None]] = defaultdict(dict)
    locales = [Locale.parse(say.locale) for say in catalogues.all_languages()]
    for place in cities.zones():
        names = list(_SHORT_NAMES.get(place.country, ()))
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


@cache
def _zones_by_last_part() -> dict[str, str]:
    """Map the folded last part of each zone's name, such as Kiritimati, to the zone."""
    regional = (zone for zone in sorted(_identifiers().values()) if zone.startswith(_REGIONS))
    return {fold(zone.rpartition("/")[2]): zone for zone in regional}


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


def _most_common_zone(places: Sequence[Place], now: int) -> str:
    """Return the first zone with the winter offset that over half of these share, or raise SeveralZones."""
    winters = {place.zone: min(_offsets(place.zone, now)) for place in places}
    ((usual, count),) = Counter(winters.values()).most_common(1)
    if count * 2 <= len(winters):
        raise refusals.SeveralZones
    return next(zone for zone, winter in winters.items() if winter == usual)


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
    return [place for place in cities.zones() if _time_in(place.zone, now).utcoffset() == offset]


def _fixed_zone(offset: timedelta) -> str | None:
    """Return the name of the IANA zone that always has this offset, or None if there is none."""
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest or not -12 <= hours <= 14:
        return None
    return f"Etc/GMT{-hours:+}" if hours else "UTC"


def _time_in(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, _zone_info(zone))


def _january_and_july(zone: str, now: int) -> list[datetime]:
    year = datetime.fromtimestamp(now, UTC).year
    return [datetime(year, month, 15, tzinfo=_zone_info(zone)) for month in (1, 7)]


def _offsets(zone: str, now: int) -> list[timedelta]:
    """Return a zone's UTC offsets in January and July of this year."""
    return [when.utcoffset() or timedelta() for when in _january_and_july(zone, now)]
