"""The time, as discord.py tells it so that a simulated Discord can move it, checked by the dates that Discord sends."""

import time
from email.utils import parsedate_to_datetime
from functools import lru_cache

import aiohttp
import discord

MOST_APART = 86_400  # seconds


class Clock:
    """The wall clock, and what to believe instead while Discord's disagrees.

    Times are kept as offsets from the monotonic clock, which nobody sets. So a jump shows before Discord next answers.
    """

    def __init__(self) -> None:
        self._discords: float | None = None
        self._last_agreed: float | None = None

    def note(self, discords: float | None, wall: float, monotonic: float) -> None:
        """Take in the date of an answer, or that it had none."""
        self._discords = None if discords is None else discords - monotonic
        if not self.error(wall, monotonic):
            self._last_agreed = wall - monotonic

    def error(self, wall: float, monotonic: float) -> float:
        """Give the seconds by which the wall clock is ahead of Discord's, or 0 if it is near enough."""
        ahead = 0 if self._discords is None else wall - monotonic - self._discords
        return ahead if abs(ahead) > MOST_APART else 0

    def read(self, wall: float, monotonic: float) -> float:
        if self._last_agreed is not None and self.error(wall, monotonic):
            return self._last_agreed + monotonic
        return wall


_clock = Clock()


def _wall() -> float:
    return discord.utils.utcnow().timestamp()


def now() -> int:
    return int(_clock.read(_wall(), time.monotonic()))


def clock_error() -> float:
    return _clock.error(_wall(), time.monotonic())


@lru_cache(1)  # it changes once a second
def read_date(header: str) -> float | None:
    try:
        date = parsedate_to_datetime(header)
    except ValueError:
        return None
    return date.timestamp() if date.tzinfo else None


async def note_date(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """The middleware, which reads the date on each of Discord's answers."""
    response = await send(request)
    _clock.note(read_date(response.headers.get("Date", "")), _wall(), time.monotonic())
    return response
