"""Time zones as people type them: a city, a country, an abbreviation, an offset, or the time now."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.chat.commands import MOST_CHOICES
from bot.contest.night import read_time
from bot.contest.refusals import NotATime
from bot.words.markup import dotted
from cogs.admin import zone_names
from cogs.admin.zone_names import fold
from cogs.guidance import refusals

_zone_info = cache(ZoneInfo)  # its own cache holds only eight
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])([0-9]{1,2})(?:[:.]?([0-5][0-9]))?")
_FIXED = re.compile(r"Etc/GMT([-+])([0-9]+)")


def name(zone: str) -> str:
    """The database's fixed zones have their signs the wrong way round."""
    if fixed := _FIXED.fullmatch(zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    return zone


def ignores_summer_time(zone: str) -> bool:
    return bool(_FIXED.fullmatch(zone)) or zone in ("EST", "MST")


def find(typed: str, now: int) -> str:
    """Give the one zone that is meant."""
    key = fold(typed)
    year = datetime.fromtimestamp(now, UTC).year
    if (offset := _offset(typed)) is not None and (fixed := _fixed_zone(offset)):
        return fixed
    if key not in ("utc", "gmt") and (zone := _most_likely(zone_names.by_abbreviation(key, year), year)):
        return zone
    if zone := zone_names.identifiers().get(key):
        return zone
    zones = zone_names.by_name().get(key) or _cities(key) or _exactly(typed, now)
    if not zones:
        raise refusals.UnknownZone
    if len({zone_names.offsets(zone, year) for zone in zones}) > 1:
        raise refusals.SeveralZones
    return zones[0]


def suggest(typed: str, now: int) -> list[Choice[str]]:
    key = fold(typed)
    zones = _exactly(typed, now) or [*zone_names.by_name().get(key, ()), *_partly(key)]
    with suppress(refusals.UnknownZone, refusals.SeveralZones):
        meant = find(typed, now)
        zones = [*zones[: MOST_CHOICES - 1], meant] if ignores_summer_time(meant) else [meant, *zones]
    zones = list(dict.fromkeys(zones))[:MOST_CHOICES]
    return [Choice(name=dotted(name(zone), f"{_time_in(zone, now):%H:%M}"), value=name(zone)) for zone in zones]


def _exactly(typed: str, now: int) -> list[str]:
    """List the zones that are now at this offset or this time, or that have this abbreviation."""
    if (offset := _offset(typed)) is not None:
        return [zone for zone in zone_names.real_zones() if _time_in(zone, now).utcoffset() == offset]
    with suppress(NotATime):
        minutes = read_time(typed)
        if re.search(r"[0-9]{3}|[0-9].[0-9]{2}", typed):
            return [zone for zone in zone_names.real_zones() if _minutes_apart(_time_in(zone, now), minutes) <= 7]
        return [zone for zone in zone_names.real_zones() if _time_in(zone, now).hour == minutes // 60]
    return zone_names.by_abbreviation(fold(typed), datetime.fromtimestamp(now, UTC).year)


def _partly(key: str) -> list[str]:
    """List the zones with a name that holds this. Those with a name that begins so come first."""
    if not key:
        return ["UTC", *zone_names.real_zones()]
    names = zone_names.by_name()
    begin = {zone for each, zones in names.items() if each.startswith(key) for zone in zones}
    hold = {zone for each, zones in names.items() if key in each for zone in zones}
    found = [zone for zone in zone_names.real_zones() if zone in hold or key in fold(zone)]
    others = [zone for each, zone in zone_names.identifiers().items() if key in each and not zone.startswith("Etc/")]
    return [*sorted(found, key=lambda zone: zone not in begin), *others]


def _cities(key: str) -> list[str]:
    """Babel knows some cities only by an older name."""
    return [zone for each, zone in zone_names.identifiers().items() if each.endswith(f"/{key}") and each[:4] != "etc/"]


def _most_likely(zones: list[str], year: int) -> str | None:
    """Of the zones that share an abbreviation, take the first with the winter offset that most of them have."""
    winters = {zone: min(zone_names.offsets(zone, year)) for zone in zones}
    for offset, count in Counter(winters.values()).most_common(1):
        if count * 2 > len(zones):
            return next(zone for zone in zones if winters[zone] == offset)
    return None


def _offset(typed: str) -> timedelta | None:
    if not (match := _OFFSET.fullmatch(re.sub(r"[\s\"'“”]", "", typed.casefold()))):
        return None
    return timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (1 if match[1] == "+" else -1)


def _fixed_zone(offset: timedelta) -> str | None:
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest or not -12 <= hours <= 14:
        return None
    return f"Etc/GMT{-hours:+}" if hours else "UTC"


def _time_in(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, _zone_info(zone))


def _minutes_apart(when: datetime, minutes: int) -> int:
    apart = abs(when.hour * 60 + when.minute - minutes)
    return min(apart, 24 * 60 - apart)
