"""The time, as discord.py tells it so that a simulated Discord can move it, checked by the dates that Discord sends."""

import time
from email.utils import parsedate_to_datetime
from functools import lru_cache

import aiohttp
import discord

MAX_CLOCK_SKEW_SECONDS = 86_400  # seconds


class Clock:
    """The wall clock, and what to believe instead while Discord's disagrees.

    Times are kept as offsets from the monotonic clock, which nobody sets. So a jump shows before Discord next answers.
    """

    def __init__(self) -> None:
        self._discord_offset: float | None = None
        self._last_agreed_offset: float | None = None

    def note(self, discord_time: float | None, wall: float, monotonic: float) -> None:
        """Take in the date of an answer, or that it had none."""
        self._discord_offset = None if discord_time is None else discord_time - monotonic
        if not self.error(wall, monotonic):
            self._last_agreed_offset = wall - monotonic

    def error(self, wall: float, monotonic: float) -> float:
        """Give the seconds by which the wall clock is ahead of Discord's, or 0 if it is near enough."""
        ahead = 0 if self._discord_offset is None else wall - monotonic - self._discord_offset
        return ahead if abs(ahead) > MAX_CLOCK_SKEW_SECONDS else 0

    def read(self, wall: float, monotonic: float) -> float:
        if self._last_agreed_offset is not None and self.error(wall, monotonic):
            return self._last_agreed_offset + monotonic
        return wall


_clock = Clock()


def _wall() -> float:
    return discord.utils.utcnow().timestamp()


def now() -> int:
    return int(_clock.read(_wall(), time.monotonic()))


def clock_error() -> float:
    return _clock.error(_wall(), time.monotonic())


@lru_cache(1)  # it changes once a second
def parse_date_header(header: str) -> float | None:
    try:
        date = parsedate_to_datetime(header)
    except ValueError:
        return None
    return date.timestamp() if date.tzinfo else None


async def record_date_header(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """The middleware, which reads the date on each of Discord's answers."""
    response = await send(request)
    _clock.note(parse_date_header(response.headers.get("Date", "")), _wall(), time.monotonic())
    return response
