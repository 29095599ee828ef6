"""What the bot counts, for Prometheus."""

import aiohttp
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.clicks = Counter("faarkle_clicks", "Buttons, menus and forms used.", registry=registry)
        self.commands = Counter("faarkle_commands", "Slash commands used.", registry=registry)
        self.latency = Histogram("faarkle_answer_seconds", "Time to an interaction's first answer.", registry=registry)
        self.lag = Gauge("faarkle_event_loop_lag_seconds", "The worst delay in the last minute.", registry=registry)
        self.live = Gauge("faarkle_live_games", "LobbyButtons and games in play, in all processes.", registry=registry)
        self.errors = Counter("faarkle_discord_errors", "Failed calls to Discord.", ["status"], registry=registry)

    def count_failures(self, trace: aiohttp.TraceConfig) -> None:
        """Count failures beneath discord.py, which retries many of them in silence."""

        async def ended(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
            if call.response.status >= 400:
                self.errors.labels(call.response.status).inc()

        async def broke(*_: object) -> None:
            self.errors.labels("network").inc()

        trace.on_request_end.append(ended)
        trace.on_request_exception.append(broke)
