"""faarkle run: connect to Discord."""

import asyncio
import logging
import os
from argparse import Namespace
from contextlib import AsyncExitStack
from dataclasses import replace

import discord

from bot.chat import invite
from bot.client import FarkleBot, create_bot
from bot.host import guards, login, logs, memory, volume
from bot.host.loop import cancellable, until_stopped
from bot.settings import SettingsError, load
from bot.store import meta

log = logging.getLogger(__name__)


def main(given: Namespace) -> None:
    settings = load(os.environ)
    guards.require_token(settings)
    guards.point_at(settings)
    logs.start(settings)
    volume.require_writable(settings)
    with guards.sole_user(settings):
        until_stopped(_serve(create_bot(settings)))


async def _serve(bot: FarkleBot) -> None:
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        stack.push_async_callback(bot.close)  # leaving the client alone would skip our part if discord.py closed first
        await cancellable(_connect(bot, stack))


async def _connect(bot: FarkleBot, stack: AsyncExitStack) -> None:
    # Whatever can fail does so before the gateway is tried, so that a crash loop spends no identifies.
    await bot.open_database()
    await meta.write(bot.database, "writable", "yes")
    if bot.settings.metrics_port:
        from bot.host import monitor

        await stack.enter_async_context(monitor.serving(bot))
    with guards.plain_login_errors():
        await login.log_in(bot, bot.settings.token)
        # Only now, so that a failed start stays one sentence.
        log.info("Opened the %s database %s.", "new" if bot.database.new else "existing", bot.database.name)
        volume.warn_unless_mounted(bot.settings)
        await _wait_for_identifies(bot)
    link = invite.link(bot.application_id or 0)
    print(f"Invite the bot with this link, then type /farkle start:\n{link}", flush=True)
    if bot.application and bot.application.user_integration_config:
        link = invite.personal_link(bot.application.id)
        print(f"To play in any chat, add it to your own account with this one:\n{link}", flush=True)
    memory.tune_collector()
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        advice = "raise or unset DISCORD_SHARD_COUNT" if error.code in (4010, 4011) else "check DISCORD_TOKEN"
        raise SettingsError(f"Discord refused the connection with code {error.code}: {advice}.") from None


async def _wait_for_identifies(bot: FarkleBot) -> None:
    while True:
        shards, gateway, limit = await login.patiently(bot.http.get_bot_gateway)
        # Given a count, discord.py does not ask again, and so cannot overrule DISCORD_GATEWAY_URL.
        bot.shard_count = bot.shard_count or shards
        guards.point_at(replace(bot.settings, gateway_url=bot.settings.gateway_url or gateway))
        if limit["remaining"] >= guards.FEW_IDENTIFIES:
            return
        seconds = limit["reset_after"] / 1000 + 1
        log.warning(
            "Only %d identifies are left today, so waiting %d s to keep the token safe.", limit["remaining"], seconds
        )
        await asyncio.sleep(seconds)
