"""Parses a time zone's name or offset, names zones, and labels the places that other text could mean."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from zoneinfo import available_timezones

import discord
from babel import Locale, dates
from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICES
from bot.contest.night import parse_time
from bot.contest.refusals import NotATime
from bot.table.calendar import time_zone
from bot.words.language import Language
from bot.words.markup import dotted
from bot.words.truncation import truncate
from cogs.admin.cities import City, fold
from cogs.admin.place_search import PlaceSearch
from cogs.guidance import refusals

MAX_PLACES = 5  # in a question
MAX_TYPED_LENGTH = 100  # Discord allows 6,000 characters, whose search would hold the bot up for seconds
_MAX_BUTTON_LABEL = 80
_zone_info = cache(time_zone)  # ZoneInfo's own cache holds only eight
_search_in_year = lru_cache(maxsize=1)(PlaceSearch)
_OFFSET = re.compile(
    r"(?:utc|gmt)?\s*(?P<sign>[-+−–])\s*(?P<hours>[0-9]{1,2})"
    r"(?:[.,](?P<decimals>0|50?|75)|[:.h]?(?P<minutes>[0-5][0-9])|h)?\b",
    re.IGNORECASE,
)
_FIXED = re.compile(r"Etc/GMT([-+])([0-9]+)")


def name(zone: str, say: Language) -> str:
    """Return a time zone's display name. An Etc/GMT zone is shown as a UTC offset, whose sign is the opposite."""
    if fixed := _FIXED.fullmatch(zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    if "/" not in zone:
        return zone
    city = dates.get_timezone_location(_zone_info(zone), locale=say.locale, return_city=True)
    return f"{city}, {dates.get_timezone_name(_zone_info(zone), locale=say.locale)}"


def _place_name(city: City, say: Language) -> str:
    locale = Locale.parse(say.locale)
    return f"{city.name_in(locale.language)}, {locale.territories.get(city.country, city.country)}"


def ignores_summer_time(zone: str) -> bool:
    return bool(_FIXED.fullmatch(zone)) or zone in ("EST", "MST", "GMT") or zone.startswith(("UTC+", "UTC-"))


def exact(typed: str) -> str | None:
    """Return the zone if the text is a zone's own name or an offset, or else None."""
    if len(typed) > MAX_TYPED_LENGTH:
        return None
    offset, rest = _split_offset(typed)
    if offset is not None and not fold(rest):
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
    if not (places := _rank(typed, now)):
        raise refusals.UnknownZone
    return _labelled(((_place_name(city, say), city.zone) for city in places[:MAX_PLACES]), now, locale)


def suggest(typed: str, now: int, say: Language, locale: discord.Locale) -> list[Choice[str]]:
    """Return autocomplete choices for a partly typed time zone, each labelled with its local time."""
    if _is_a_time(typed):
        return []
    search = _search(now)
    places = list(dict.fromkeys(_rank(typed, now) + search.complete(typed))) if fold(typed) else search.main_cities()
    offers = [(_place_name(city, say), city.zone) for city in places[: MAX_CHOICES - 1]]
    if zone := exact(typed):
        offers.insert(len(offers) if ignores_summer_time(zone) else 0, (name(zone, say), zone))
    return [Choice(name=label, value=zone) for label, zone in _labelled(offers, now, locale).items()]


def _labelled(offers: Iterable[tuple[str, str]], now: int, locale: discord.Locale) -> dict[str, str]:
    """Map a distinct label to the zone of each (name, zone) pair. Where two would read alike, each names its zone.

    The time comes first, because it tells namesakes apart and a phone may cut a label's end off.
    """
    timed = [(dotted(readers_time(_time_in(zone, now), locale), place), zone) for place, zone in dict.fromkeys(offers)]
    uses = Counter(label for label, _ in timed)
    labelled = {}
    for label, zone in timed:
        ending = f" · {zone}" if uses[label] > 1 else ""
        labelled[truncate(label, _MAX_BUTTON_LABEL - len(ending)) + ending] = zone
    return labelled


def _search(now: int) -> PlaceSearch:
    return _search_in_year(datetime.fromtimestamp(now, UTC).year)


def _rank(typed: str, now: int) -> list[City]:
    """Return the places that the text could mean. If it has an offset, they are places with that offset."""
    if len(typed) > MAX_TYPED_LENGTH:
        return []
    search = _search(now)
    offset, rest = _split_offset(typed)
    places = search.rank(rest)
    if offset is None:
        return places
    return [city for city in places if offset in search.clock(city)] or search.at_offset(offset, now)


def _identifier(text: str) -> str:
    """Normalise text for comparison with IANA zone names: lower case, unquoted, with underscores for spaces."""
    return "_".join(re.sub(r"^\W+|\W+$", "", text).lower().split())


@cache
def _identifiers() -> dict[str, str]:
    """Map each normalised IANA zone name to its proper spelling."""
    return {_identifier(zone): zone for zone in available_timezones() if zone not in ("Factory", "localtime")}


def _is_a_time(typed: str) -> bool:
    with suppress(NotATime):
        parse_time(typed)
        return True
    return False


def _split_offset(typed: str) -> tuple[timedelta | None, str]:
    """Return the UTC offset in a text, if it has one, and the rest of the text."""
    if not (match := _OFFSET.search(typed)):
        return None, typed
    hours = float(f"{match['hours']}.{match['decimals'] or 0}")
    offset = timedelta(hours=hours, minutes=int(match["minutes"] or 0))
    return offset if match["sign"] == "+" else -offset, typed.replace(match[0], " ", 1)


def _fixed_zone(offset: timedelta) -> str | None:
    """Return the name of a zone that is this offset and no place, or None if it is beyond the world's offsets."""
    if not timedelta(hours=-12) <= offset <= timedelta(hours=14):
        return None
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest:
        return str(timezone(offset))
    return f"Etc/GMT-{hours}" if hours >= 0 else f"Etc/GMT+{-hours}"


def _time_in(zone: str, now: int) -> time:
    return datetime.fromtimestamp(now, _zone_info(zone)).time()
