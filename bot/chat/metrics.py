"""The bot's Prometheus metrics."""

import aiohttp
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.clicks = Counter("faarkle_clicks", "Buttons, menus and forms used.", registry=registry)
        self.commands = Counter("faarkle_commands", "Slash commands used.", registry=registry)
        self.latency = Histogram("faarkle_answer_seconds", "Time to an interaction's first answer.", registry=registry)
        self.lag = Gauge("faarkle_event_loop_lag_seconds", "The worst delay in the last minute.", registry=registry)
        self.live = Gauge("faarkle_live_games", "Lobbies and games in play, in all processes.", registry=registry)
        self.errors = Counter("faarkle_discord_errors", "Failed calls to Discord.", ["status"], registry=registry)

    async def count_failures(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """Send a request, and count it if it fails.

        As a middleware, this also sees the failures that discord.py retries.
        """
        try:
            response = await send(request)
        except (aiohttp.ClientError, OSError):
            self.errors.labels("network").inc()
            raise
        if response.status >= 400:
            self.errors.labels(response.status).inc()
        return response
