"""Logging in with retries, since many hosts have nothing that would restart the bot."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.failures import FAILURES, backoff_seconds, describe_failure, is_transient

log = logging.getLogger(__name__)
T = TypeVar("T")
MAX_BACKOFF_SECONDS = 60
_OUT_OF_DATE = (9, 10)  # OpenSSL's X509_V_ERR_CERT_NOT_YET_VALID and X509_V_ERR_CERT_HAS_EXPIRED


async def retry_with_backoff(call: Callable[[], Awaitable[T]]) -> T:
    """Return the result of a call to Discord, retrying transient errors forever. Any other error is raised."""
    failures = 0
    while True:
        try:
            return await call()
        except (*FAILURES, discord.GatewayNotFound) as error:
            if not (trouble := _describe_transient_error(error)):
                raise
            failures += 1
            wait = backoff_seconds(failures, 1, MAX_BACKOFF_SECONDS)
            log.warning("%s. Trying again in %d s.", trouble, wait)
        await asyncio.sleep(wait)


def _describe_transient_error(error: Exception) -> str:
    """Return a description of the error for the log if a retry may succeed, and otherwise ""."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        out_of_date = getattr(error.certificate_error, "verify_code", 0) in _OUT_OF_DATE
        return "Discord's certificate is not valid by this machine's clock, which may be wrong" if out_of_date else ""
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"Discord could not be reached ({describe_failure(error)}): check the network"
    return f"Discord failed at login ({describe_failure(error)})" if is_transient(error) else ""


async def log_in(client: discord.Client, token: str) -> None:
    """Log the client in, retrying transient errors forever."""

    async def attempt() -> None:
        # Each login opens an HTTP session, and closing the last one closes the connector that they would share.
        await client.http.close()
        client.http.connector = discord.utils.MISSING
        await client.login(token)

    await retry_with_backoff(attempt)
