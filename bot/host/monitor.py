"""The optional port: a health check, and Prometheus metrics."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, ProcessCollector, generate_latest

from bot.client import FarkleBot
from bot.settings import SettingsError
from bot.store import games, health
from bot.store.database import StoreError

log = logging.getLogger(__name__)
LAG_SAMPLE_SECONDS = 0.25


async def _measure_lag(bot: FarkleBot) -> None:
    """Keep the lag metric at the event loop's worst delay in the last minute, until cancelled."""
    delays: deque[float] = deque(maxlen=int(60 / LAG_SAMPLE_SECONDS))
    while True:
        began = time.perf_counter()
        await asyncio.sleep(LAG_SAMPLE_SECONDS)
        delays.append(time.perf_counter() - began - LAG_SAMPLE_SECONDS)
        bot.metrics.lag.set(max(delays))


def _routes(bot: FarkleBot, standing_by: Callable[[], bool]) -> list[web.RouteDef]:
    logged = ""  # the cause of the current failure, so that it is logged once

    async def check(request: web.Request) -> web.Response:
        nonlocal logged
        if standing_by():  # a deploy stops the old process only once the new one is healthy
            return web.Response(text="waiting to take over\n")
        if not bot.has_database:
            return web.Response(status=503, text="starting\n")
        try:
            await health.check(bot.database)
        except StoreError as error:
            if logged != str(error):
                logged = str(error)
                log.error("The health check fails. %s", error)
            return web.Response(status=503, text="the database cannot be used: see the log\n")
        if logged:
            logged = ""
            log.info("The database can be used again.")
        if not bot.shards or any(shard.is_closed() for shard in bot.shards.values()):
            return web.Response(status=503, text="not connected to Discord\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        if bot.has_database:
            with suppress(StoreError):
                bot.metrics.live.set(await games.live_count(bot.database))
        return web.Response(body=generate_latest(bot.metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return [web.get("/health", check), web.get("/metrics", metrics)]


@asynccontextmanager
async def serving(bot: FarkleBot, standing_by: Callable[[], bool]) -> AsyncIterator[None]:
    """Serve /health and /metrics while the context is open. Raise SettingsError if the port cannot be opened."""
    host = bot.settings.metrics_host
    port = bot.settings.metrics_port
    application = web.Application()
    application.add_routes(_routes(bot, standing_by))
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    ProcessCollector(registry=bot.metrics.registry)
    lag = asyncio.create_task(_measure_lag(bot))
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SettingsError(f"FARKLE_METRICS_PORT {port} cannot be opened on {host} ({error}).") from None
        yield
    finally:
        lag.cancel()
        await runner.cleanup()
