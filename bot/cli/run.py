"""faarkle run: connect to Discord."""

import asyncio
import logging
import os
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import discord

from bot.chat import invite
from bot.client import FarkleBot, create_bot
from bot.host import guards, login, logs, memory, recovery, signals, volume, wrong_clock
from bot.host.loop import first_to_end, until_stopped
from bot.settings import Settings, SettingsError, load
from bot.store import meta, opening, pulse
from bot.store.address import is_postgres
from bot.store.claims import Claim, ClaimLost
from bot.store.rescue import FileWatch
from bot.store.sqlite import SQLite

log = logging.getLogger(__name__)


def main(given: Namespace) -> None:
    settings = load(os.environ)
    guards.require_token(settings)
    guards.point_at(settings)
    logs.start(settings)
    volume.require_writable(settings)
    volume.require_lasting(settings)
    with guards.sole_user(settings):
        until_stopped(_serve(settings))


async def _serve(settings: Settings) -> None:
    # Whatever can fail does so before the gateway is tried, so that a crash loop spends no identifies.
    await recovery.require_usable(settings)
    if is_postgres(settings.database):
        with pulse.alive() as name:
            await _serve_from_postgres(settings, name)
    else:
        await _serve_from_file(settings)


async def _serve_from_file(settings: Settings) -> None:
    async with _new_bot(settings) as bot:
        await bot.open_database()
        assert isinstance(bot.database, SQLite)
        watch = FileWatch(bot.database)
        bot.database.before_write = watch.require_in_place
        try:
            await first_to_end(_connect(bot), watch.until_lost())
        finally:
            if watch.lost():
                signals.ignore()
                await watch.rescue()


async def _serve_from_postgres(settings: Settings, name: str) -> None:
    async with opening.connected(settings.database) as database:
        claim = Claim(database, name, settings.shard_count, settings.shard_ids)
        try:
            while True:
                try:
                    async with _new_bot(settings, lambda: claim.standing_by) as bot:
                        await claim.take()
                        await first_to_end(_connect_with(claim, bot), claim.keep())
                    return
                except ClaimLost as error:
                    log.warning("%s", error)
        finally:
            await claim.release()


@asynccontextmanager
async def _new_bot(settings: Settings, standing_by: Callable[[], bool] = lambda: False) -> AsyncIterator[FarkleBot]:
    bot = create_bot(settings)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        stack.push_async_callback(bot.close)  # leaving the client alone would skip our part if discord.py closed first
        if settings.metrics_port:
            from bot.host import monitor

            await stack.enter_async_context(monitor.serving(bot, standing_by))
        yield bot


async def _connect_with(claim: Claim, bot: FarkleBot) -> None:
    await bot.open_database()
    bot.database.before_write = claim.require_held
    await _connect(bot)


async def _connect(bot: FarkleBot) -> None:
    await meta.write(bot.database, "writable", "yes")
    with guards.plain_login_errors():
        await login.log_in(bot, bot.settings.token)
        # Only now, so that a failed start stays one sentence.
        log.info("Opened the %s database %s.", "new" if bot.database.new else "existing", bot.database.name)
        await _wait_for_identifies(bot)
        await wrong_clock.wait_until_right(bot)
    link = invite.link(bot.application_id or 0)
    print(f"Invite the bot with this link, then type /farkle-admin check in your server:\n{link}", flush=True)
    if bot.application and bot.application.user_integration_config:
        link = invite.personal_link(bot.application.id)
        print(f"To play in any chat, add it to your own account with this one:\n{link}", flush=True)
    memory.tune_collector()
    try:
        await first_to_end(bot.connect(), wrong_clock.watch(bot))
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
