"""The current time, checked against the Date headers that Discord sends.

It is read through discord.py, so that a simulated Discord can move it.
"""

import time
from email.utils import parsedate_to_datetime
from functools import lru_cache

import aiohttp
import discord

MAX_CLOCK_SKEW_SECONDS = 86_400


class Clock:
    """Detects a wrong wall clock by comparing it with Discord's, and supplies the time while it is wrong.

    Times are kept as offsets from the monotonic clock, which nobody sets. So a jump shows before Discord next answers.
    """

    def __init__(self) -> None:
        self._discord_offset: float | None = None
        self._last_agreed_offset: float | None = None

    def note(self, discord_time: float | None, wall: float, monotonic: float) -> None:
        """Record the time in a response from Discord, or None if it had no date, with both local clocks' readings."""
        self._discord_offset = None if discord_time is None else discord_time - monotonic
        if not self.error(wall, monotonic):
            self._last_agreed_offset = wall - monotonic

    def error(self, wall: float, monotonic: float) -> float:
        """Return the seconds by which the wall clock is ahead of Discord's, or 0 if they are within a day."""
        ahead = 0 if self._discord_offset is None else wall - monotonic - self._discord_offset
        return ahead if abs(ahead) > MAX_CLOCK_SKEW_SECONDS else 0

    def read(self, wall: float, monotonic: float) -> float:
        """Return the wall time or, while it disagrees with Discord's, the time counted from their last agreement."""
        if self._last_agreed_offset is not None and self.error(wall, monotonic):
            return self._last_agreed_offset + monotonic
        return wall


_clock = Clock()


def _wall() -> float:
    return discord.utils.utcnow().timestamp()


def now() -> int:
    """Return the Unix time in whole seconds, ignoring a jump of the wall clock that Discord's clock contradicts."""
    return int(precise_now())


def precise_now() -> float:
    """Return the same time as `now`, with its fraction of a second."""
    return _clock.read(_wall(), time.monotonic())


def clock_error() -> float:
    """Return the seconds by which this machine's clock is ahead of Discord's, or 0 if they are within a day."""
    return _clock.error(_wall(), time.monotonic())


@lru_cache(1)  # it changes once a second
def parse_date_header(header: str) -> float | None:
    """Return an HTTP Date header as a Unix time, or None if it is invalid or has no time zone."""
    try:
        date = parsedate_to_datetime(header)
    except ValueError:
        return None
    return date.timestamp() if date.tzinfo else None


async def record_date_header(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Send a request, and record the response's Date header for checking the clock. This is an aiohttp middleware."""
    response = await send(request)
    _clock.note(parse_date_header(response.headers.get("Date", "")), _wall(), time.monotonic())
    return response
