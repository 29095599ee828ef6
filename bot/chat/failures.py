"""All the ways in which a call to Discord fails. Transport errors are not HTTPExceptions."""

import aiohttp
import discord


class MadePrivate(Exception):
    """Discord took a message that was meant for everyone, and showed it only to the person who was being answered."""


NO_ANSWER = (aiohttp.ClientError, OSError)  # so the call may have been carried out
FAILURES = (discord.HTTPException, *NO_ANSWER, MadePrivate)


def may_pass(error: BaseException | None) -> bool:
    """Say whether the same call could succeed later."""
    if isinstance(error, discord.GatewayNotFound):
        return may_pass(error.__cause__)
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(
        error, aiohttp.ClientConnectionError | aiohttp.ClientPayloadError | ConnectionError | TimeoutError
    )


def cause(error: BaseException) -> str:
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return cause(error.__cause__)
    return f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
