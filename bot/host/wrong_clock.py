"""Telling the host that this machine's clock is far from Discord's, and asking Discord until they agree."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.chat.failures import FAILURES, backoff_seconds
from bot.chat.time import clock_error

log = logging.getLogger(__name__)

POLL_SECONDS = 1
MAX_BACKOFF_SECONDS = 10


async def wait_until_right(client: discord.Client) -> None:
    """If this machine's clock is far from Discord's, log a warning and wait until they agree."""
    if clock_error():
        await _wait(client, "so the bot waits to connect")


async def watch(client: discord.Client) -> None:
    """Check the clock until cancelled, and log whenever it goes far from Discord's and comes back."""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if clock_error():
            await _refresh_discord_time(client)  # after a long sleep it is our idea of Discord's time that is wrong
        if clock_error():
            await _wait(client, "so no timer runs and nothing is deleted, closed or settled")


async def _wait(client: discord.Client, meanwhile: str) -> None:
    """Warn that the clock is wrong, and poll Discord until it is right. `meanwhile` says what that holds up."""
    error = clock_error()
    log.warning(
        "This machine's clock is %.1f days %s Discord's, %s until they agree: have the system set its time.",
        abs(error) / 86_400,
        "ahead of" if error > 0 else "behind",
        meanwhile,
    )
    attempts = 0
    while clock_error():
        attempts += 1
        await asyncio.sleep(backoff_seconds(attempts, POLL_SECONDS, MAX_BACKOFF_SECONDS))
        await _refresh_discord_time(client)
    log.info("The clock agrees with Discord's now.")


async def _refresh_discord_time(client: discord.Client) -> None:
    """Make a request, so that its Date header updates our record of Discord's time. Failures are ignored."""
    with suppress(*FAILURES, discord.GatewayNotFound):
        await client.http.get_bot_gateway()
