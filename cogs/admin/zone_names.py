"""What time zones are called, in each of our languages. It all comes from Babel and the time zone database."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import groupby
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii
from babel import Locale, dates
from babel.core import get_global

from bot.game import codes
from bot.words import catalogues

_SHORT_NAMES = {"US": ("US", "USA"), "GB": ("UK",)}  # of countries, which Babel leaves out


def fold(text: str) -> str:
    return codes.fold(anyascii(text))


@cache
def _main() -> dict[str, str]:
    """Give the zones that Windows offers, which are one for each set of clocks, with its names for them."""
    aliases = get_global("zone_aliases")
    return {aliases.get(zone, zone): name for name, zone in get_global("windows_zone_mapping").items()}


@cache
def _rank_in_country() -> dict[str, int]:
    """The database lists a country's most populous zones first."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {row[2]: rank for _, own in groupby(rows, key=lambda row: row[0]) for rank, row in enumerate(own)}


@cache
def real_zones() -> list[str]:
    """List the zones of places, the main ones first."""
    ranks = _rank_in_country()
    return sorted(ranks, key=lambda zone: (zone not in _main(), ranks[zone], zone))


@cache
def identifiers() -> dict[str, str]:
    return {fold(zone): zone for zone in sorted(available_timezones()) if zone not in ("Factory", "localtime")}


@cache
def by_name() -> dict[str, list[str]]:
    """Give the zones that each city, country and zone's name stands for."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    locales = [Locale.parse(code, sep="-") for code in catalogues.CODES]
    for zone in real_zones():
        country = get_global("zone_territories").get(zone, "")
        names = [zone.rpartition("/")[2], *_SHORT_NAMES.get(country, ())]
        for locale in locales:
            names.append(dates.get_timezone_location(ZoneInfo(zone), locale=locale, return_city=True))
            names.append(locale.territories.get(country, ""))
            names += locale.meta_zones.get(get_global("meta_zones").get(zone), {}).get("long", {}).values()
        for name in filter(None, names):
            found[fold(name)][zone] = None
    return {name: sorted(zones, key=_in_country) for name, zones in found.items()}


def _in_country(zone: str) -> tuple[bool, int]:
    rank = _rank_in_country()[zone]
    return rank > 0 and zone not in _main(), rank


@cache
def _seasons(zone: str, year: int) -> list[datetime]:
    return [datetime(year, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7)]


def offsets(zone: str, year: int) -> tuple[timedelta, ...]:
    """Give a zone's offsets in January and July."""
    return tuple(when.utcoffset() or timedelta() for when in _seasons(zone, year))


def by_abbreviation(text: str, year: int) -> list[str]:
    """List the zones that call themselves this at some time of year. First come those that are named for it."""

    def order(zone: str) -> tuple[bool, bool]:
        initials = "".join(word[0] for word in _main().get(zone, "").split())
        named_for_it = initials in {when.tzname() for when in _seasons(zone, year)}
        return not named_for_it, len(set(offsets(zone, year))) == 1

    wanted = text.upper()
    return sorted(
        (zone for zone in real_zones() if wanted in {when.tzname() for when in _seasons(zone, year)}), key=order
    )
