"""faarkle run: connect to Discord."""

import asyncio
import gc
import logging
import os
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

import discord

from bot.chat import invite
from bot.client import FarkleBot, create_bot
from bot.host import guards, login, logs, recovery, signals, volume, wrong_clock
from bot.host.loop import run_until_first_completes, run_until_stopped
from bot.settings import Settings, SettingsError, load
from bot.store import meta, opening, process_liveness
from bot.store.address import is_postgres
from bot.store.claims import Claim, ClaimLost
from bot.store.rescue import FileWatch
from bot.store.sqlite import SQLite

log = logging.getLogger(__name__)
# At Python's own threshold, most of a click's objects are still in use, and collecting takes a sixth of each click.
GC_THRESHOLD = 50_000


def main(args: Namespace) -> None:
    settings = load(os.environ)
    guards.require_token(settings)
    guards.use_configured_urls(settings)
    logs.configure(settings)
    volume.require_writable(settings)
    volume.require_persistent(settings)
    with guards.lock_database_file(settings):
        run_until_stopped(_serve(settings))


async def _serve(settings: Settings) -> None:
    # Whatever can fail does so before the gateway is tried, so that a crash loop spends no identifies.
    await recovery.check_database(settings)
    if is_postgres(settings.database):
        with process_liveness.hold_process_lock() as name:
            await _serve_from_postgres(settings, name)
    else:
        await _serve_from_file(settings)


async def _serve_from_file(settings: Settings) -> None:
    """Run the bot on SQLite. If the file is lost meanwhile, rescue its games and raise FileLost."""
    async with _new_bot(settings) as bot:
        await bot.open_database()
        assert isinstance(bot.database, SQLite)
        watch = FileWatch(bot.database)
        bot.database.before_write = watch.require_in_place
        try:
            await run_until_first_completes(_connect(bot), watch.until_lost())
        finally:
            if watch.lost():
                signals.ignore()
                await watch.rescue()


async def _serve_from_postgres(settings: Settings, name: str) -> None:
    """Run the bot while this process holds the claim on its shards, and start a new bot whenever it regains it."""
    async with opening.connected(settings.database) as database:
        claim = Claim(database, name, settings.shard_count, settings.shard_ids)
        try:
            while True:
                try:
                    async with _new_bot(settings, lambda: claim.standing_by) as bot:
                        await claim.take()
                        await run_until_first_completes(_connect_with(claim, bot), claim.keep_renewed())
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
    bot.may_send = claim.is_held
    await _connect(bot)


async def _connect(bot: FarkleBot) -> None:
    """Log in, print the invite links, and stay connected to the gateway until the bot closes."""
    await meta.write(bot.database, "writable", "yes")
    with guards.explain_login_errors():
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
    _tune_garbage_collector()
    try:
        await run_until_first_completes(bot.connect(), wrong_clock.watch(bot))
    except discord.ConnectionClosed as error:
        advice = "raise or unset DISCORD_SHARD_COUNT" if error.code in (4010, 4011) else "check DISCORD_TOKEN"
        raise SettingsError(f"Discord refused the connection with code {error.code}: {advice}.") from None


async def _wait_for_identifies(bot: FarkleBot) -> None:
    """Fetch the gateway's URL and shard count, and wait until at least MIN_IDENTIFIES are left for the day."""
    while True:
        shards, gateway, limit = await login.retry_with_backoff(bot.http.get_bot_gateway)
        # Given a count, discord.py does not ask again, and so cannot overrule DISCORD_GATEWAY_URL.
        bot.shard_count = bot.shard_count or shards
        guards.use_configured_urls(replace(bot.settings, gateway_url=bot.settings.gateway_url or gateway))
        if limit["remaining"] >= guards.MIN_IDENTIFIES:
            return
        seconds = limit["reset_after"] / 1000 + 1
        log.warning(
            "Only %d identifies are left today, so waiting %d s to keep the token safe.", limit["remaining"], seconds
        )
        await asyncio.sleep(seconds)


def _tune_garbage_collector() -> None:
    """Exempt the objects made at start-up from garbage collection, and collect the rest less often."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
