"""Firing stored deadlines, and giving back the time that an outage took."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from discord.ext import commands

from bot.client.time import now
from bot.game.refusal import Refusal, Stale
from bot.store import games, servers
from bot.store.database import StoreError
from bot.table import clock
from bot.table.sitting import Sitting
from bot.table.table import Table
from cogs.farkle.stage import Stage

log = logging.getLogger(__name__)
RETRY = 10  # seconds before another try, while the gateway or the database is down
BLINK = 3  # an outage no longer than this, such as a routine reconnection, is not made up for
BATCH = 50  # games caught up together, so that they share a commit


class Timers(commands.Cog):
    """Only deadlines are kept in memory, and only for the shards that this process is connected to."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._bot = stage, stage.bot
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self._down: dict[int, int] = {}  # shard: since when
        self._known: set[int] = set()  # the shards whose games have been read
        self._bot.sessions.on_save = self.arm

    async def cog_unload(self) -> None:
        self._bot.sessions.on_save = lambda table: None
        for handle in self._handles.values():
            handle.cancel()
        with suppress(StoreError):
            await self.sign_in()

    async def sign_in(self) -> None:
        """Note that the shards are up, which tells the next start how long they were down."""
        for shard in self._known - self._down.keys():
            await servers.remember(self._bot.database, self._last_seen(shard), str(now()))

    def _last_seen(self, shard: int) -> str:
        return f"shard {shard} of {self._bot.shard_count}"

    def arm(self, table: Table) -> None:
        if old := self._handles.pop(table.id, None):
            old.cancel()
        if not table.over and self._bot.settings.timers and self._bot.serves(table.guild):
            self._wait(table.deadline - now(), table.guild, table.channel, table.id, None)

    def _wait(self, seconds: int, guild: int, channel: int, game: int, since: int | None) -> None:
        self._handles[game] = asyncio.get_running_loop().call_later(seconds, self._due, guild, channel, game, since)

    def _due(self, guild: int, channel: int, game: int, since: int | None) -> None:
        del self._handles[game]
        if (shard := self._bot.shard_of(guild)) in self._down:
            self._wait(RETRY, guild, channel, game, since or self._down[shard])
        else:
            self._bot.chores.start(self._fire(guild, channel, game, since))

    async def _fire(self, guild: int, channel: int, game: int, since: int | None) -> None:
        def decide(sitting: Sitting) -> None:
            table = sitting.table
            if table.over or table.deadline > sitting.now:  # a click got there first
                self.arm(table)
                raise Stale
            if since is None:
                sitting.expire()
            else:
                clock.make_up(table, since, sitting.now)

        try:
            await self._stage.act(channel, game, decide)
        except StoreError as error:  # players cannot move either, so the next try gives time back
            log.error("%s The timer of game %d will try again.", error, game)
            if game not in self._handles:
                self._wait(RETRY, guild, channel, game, since or now())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._down.setdefault(shard, now())

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        since = self._down.pop(shard, now())
        if shard not in self._known:
            self._known.add(shard)
            self._bot.chores.start(self._catch_up(shard, None))
        elif now() - since > BLINK:
            self._bot.chores.start(self._catch_up(shard, since))

    async def _catch_up(self, shard: int, since: int | None) -> None:
        database = self._bot.database
        behind: list[tuple[int, int]] = []
        try:
            down_since = since or int(await servers.recall(database, self._last_seen(shard)) or 0)
            ours = [row for row in await games.unfinished(database) if self._bot.shard_of(row[1]) == shard]
            for game, *_ in ours:
                if handle := self._handles.pop(game, None):
                    handle.cancel()
            for start in range(0, len(ours), BATCH):
                batch = (self._make_up(channel, game, down_since) for game, _, channel in ours[start : start + BATCH])
                behind += filter(None, await asyncio.gather(*batch))
            await self.sign_in()
        except StoreError as error:
            log.error("%s The timers of shard %d will try again.", error, shard)
            again = partial(self._catch_up, shard, since)
            asyncio.get_running_loop().call_later(RETRY, lambda: self._bot.chores.start(again()))
        waiting = iter(behind)

        async def redraw() -> None:
            for channel, game in waiting:
                with suppress(Refusal, StoreError):
                    await self._stage.show(await self._bot.sessions.load(channel, game), None)

        await asyncio.gather(*(redraw() for _ in range(BATCH // 5)))

    async def _make_up(self, channel: int, game: int, since: int) -> tuple[int, int] | None:
        """Give a game its time back. Return it if its message now misleads, or a computer must play on."""
        misleads = False

        def decide(sitting: Sitting) -> None:
            nonlocal misleads
            table = sitting.table
            ran_out = table.deadline <= sitting.now + RETRY and (clock.timed(table) or not table.game)
            misleads = ran_out or table.shown != table.page or table.computer_to_move
            clock.make_up(table, since, sitting.now)

        with suppress(Refusal):
            await self._bot.sessions.change(channel, game, decide)
        return (channel, game) if misleads else None
