"""Time zones as people type them."""

from functools import cache
from zoneinfo import available_timezones

from discord.app_commands import Choice

from bot.chat.commands import MOST_CHOICES
from bot.game.codes import fold
from cogs.guidance import refusals


@cache
def _zones() -> dict[str, str]:
    return {fold(zone): zone for zone in sorted(available_timezones()) if zone not in ("Factory", "localtime")}


def suggest(typed: str) -> list[Choice[str]]:
    found = [zone for key, zone in _zones().items() if fold(typed) in key]
    return [Choice(name=zone, value=zone) for zone in sorted(found, key=lambda zone: zone != "UTC")[:MOST_CHOICES]]


def find(typed: str) -> str:
    """Take a zone's name, or its city alone."""
    by_city = (zone for key, zone in _zones().items() if key.endswith(f"/{fold(typed)}") and not key.startswith("etc/"))
    if zone := _zones().get(fold(typed)) or next(by_city, None):
        return zone
    raise refusals.UnknownZone
