"""Logging in through Discord's bad moments, since many hosts have nothing that would start the bot again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.failures import FAILURES, cause, may_pass

log = logging.getLogger(__name__)
T = TypeVar("T")
LONGEST_WAIT = 60  # seconds between tries


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Try until Discord answers. A refusal, or an address at which nothing can be reached, fails at once."""
    wait = 1
    while True:
        try:
            return await call()
        except (*FAILURES, discord.GatewayNotFound) as error:
            never_reached = wait == 1 and isinstance(error, aiohttp.ClientConnectorError)
            if never_reached or not may_pass(error):
                raise
            log.warning("Discord failed at login (%s). Trying again in %d s.", cause(error), wait)
        await asyncio.sleep(wait)
        wait = min(wait * 2, LONGEST_WAIT)


async def log_in(client: discord.Client, token: str) -> None:
    async def afresh() -> None:
        # Each login opens an HTTP session, and closing the last one closes the connector that they would share.
        await client.http.close()
        client.http.connector = discord.utils.MISSING
        await client.login(token)

    await patiently(afresh)
