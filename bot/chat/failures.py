"""The ways in which a call to Discord fails, and when to retry. Transport errors are not HTTPExceptions."""

import aiohttp
import discord


class MadePrivate(Exception):
    """Discord took a message that was meant for everyone, and showed it only to the person who was being answered."""


TRANSPORT_ERRORS = (aiohttp.ClientError, OSError)  # no response came, so the call may have been carried out
FAILURES = (discord.HTTPException, *TRANSPORT_ERRORS, MadePrivate)


def is_transient(error: BaseException | None) -> bool:
    """Return whether a retry could succeed, as after a rate limit, a server error or a lost connection."""
    if isinstance(error, discord.GatewayNotFound):
        return is_transient(error.__cause__)
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(
        error, aiohttp.ClientConnectionError | aiohttp.ClientPayloadError | ConnectionError | TimeoutError
    )


def describe_failure(error: BaseException) -> str:
    """Return a short description of an error for the log, such as "HTTP 503" or the exception's class name."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return describe_failure(error.__cause__)
    return f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__


def backoff_seconds(failures: int, first: int = 10, longest: int = 3600) -> int:
    """Return the delay after this many consecutive failures. It starts at `first` and doubles up to `longest`."""
    doublings = min(failures - 1, longest.bit_length())
    return min(first << doublings, longest)
