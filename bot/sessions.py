"""One game per channel: load, decide, save. The only writer of games."""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from bot.game.dice import Thrower
from bot.game.refusal import GAME_OVER, Refusal, Stale
from bot.game.rules import Rules
from bot.game.state import Game
from bot.league.ledger import Ledger
from bot.league.results import results
from bot.store import games, league, people, servers
from bot.store.database import Conflict, Database, Statement
from bot.table import clock
from bot.table.server import Server
from bot.table.sitting import Sitting
from bot.table.table import Player, Table

Decide = Callable[[Sitting], object]
RECENT = 200  # live tables kept in memory


class Busy(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("This channel already has a game.")
        self.table = table


class Locks:
    """A lock for each id, held in memory only while someone wants it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())


class Sessions:
    def __init__(self, database: Database, now: Callable[[], int], throw: Thrower) -> None:
        self.database, self._now, self._throw = database, now, throw
        self.on_save: Callable[[Table], object] = lambda table: None
        self._channels, self._guilds = Locks(), Locks()
        self._recent: OrderedDict[int, Table] = OrderedDict()  # by channel

    def new_table(self, guild: int, channel: int, host: Player, rules: Rules) -> Table:
        now = self._now()
        game_id = now << 30 | secrets.randbits(30)  # in order of time, so that the log grows at its end
        table = Table(game_id, guild, channel, host.user, [host], rules, secrets.token_hex(32), active=now)
        clock.wind(table, now)
        return table

    async def open(self, table: Table) -> Table | None:
        """Store a new lobby. Return the idle game that it replaced, if any."""
        async with self._channels[table.channel]:
            old = None
            self._recent.pop(table.channel, None)
            with suppress(games.Unreadable):
                old = await games.live(self.database, table.channel)
            if old and not clock.replaceable(old, self._now()):
                raise Busy(old)
            if old:
                await self._decide(old, lambda sitting: sitting.close("replaced"))
            await self.database.write(*games.create(table), *([servers.register(table.guild)] if table.guild else []))
            self.on_save(table)
            return old

    async def change(self, channel: int, game_id: int | None, decide: Decide) -> Table:
        """Change the channel's live game, or the one with this id, and return it once that is durable."""
        async with self._channels[channel]:
            # A recent table saves a read. If another process has written since, the version check catches it.
            if (recent := self._recent.pop(channel, None)) and recent.id == game_id:
                with suppress(Conflict, Refusal):
                    return await self._decide(recent.copy(), decide)
            with suppress(Conflict):
                return await self._decide(await self.load(channel, game_id), decide)
            return await self._decide(await self.load(channel, game_id), decide)

    async def latest(self, table: Table) -> Table:
        """Give a table as it was last saved. It may be shared, so it is only for reading."""
        recent = self._recent.get(table.channel)
        return recent if recent and recent.id == table.id else await self.load(table.channel, table.id)

    async def load(self, channel: int, game_id: int | None) -> Table:
        self._recent.pop(channel, None)  # in case the stored one turns out to be damaged
        if game_id is None:
            if table := await games.live(self.database, channel):
                return table
            raise Refusal("There is no game in this channel. Use /farkle start, or go to your game's thread.")
        if (table := await games.by_id(self.database, game_id)) and table.channel == channel:
            return table
        raise Stale(GAME_OVER)

    async def _decide(self, table: Table, decide: Decide) -> Table:
        sitting, was_over, users = Sitting(table, self._now(), self._throw), table.over, table.users
        try:
            decide(sitting)
            table.version += 1
            extra = games.index_people(table) if table.users != users else []
            if table.game and table.over and not was_over:
                async with self._guilds[table.guild]:  # a server's games are rated one after another
                    extra += await self._results(sitting, table.game)
                    await self.database.write(*games.save(table, sitting.events), *extra)
            else:
                await self.database.write(*games.save(table, sitting.events), *extra)
        except Exception as error:
            error.add_note(f"in game {table.id}")
            raise
        self._recent.pop(table.channel, None)
        if not table.over:
            self._recent[table.channel] = table
        if len(self._recent) > RECENT:
            self._recent.popitem(last=False)
        self.on_save(table)
        return table

    async def _results(self, sitting: Sitting, game: Game) -> list[Statement]:
        table, database = sitting.table, self.database
        history = await games.events(database, table.id) + sitting.events
        rows = results(table, game, history, await league.last_number(database, table.guild) + 1, sitting.now)
        if not table.guild or not rows:
            return league.add(rows, Ledger())
        ledger = await league.ledger_for(database, rows, (await servers.load(database, table.guild)).since)
        for seat, change in ledger.add(rows).items():
            table.players[seat].rating = change
        return league.add(rows, ledger)

    @asynccontextmanager
    async def server(self, guild: int, *, recount: bool = False) -> AsyncIterator[Server]:
        """Edit a server's settings and, if asked, rebuild its leaderboards to match."""
        async with self._guilds[guild]:
            server = await servers.load(self.database, guild)
            yield server
            counted = await league.rebuild(self.database, guild, server.since, self._now()) if recount else []
            await self.database.write(servers.save(guild, server), *counted)

    async def forget(self, user: int) -> list[Table]:
        """Remove a person's id and name everywhere. Return the live games that they were taken out of."""
        changed = []
        for game_id, guild, channel, status in await people.tables(self.database, user):
            if status == "live":  # leaving comes first, so that it is a loss like any other
                with suppress(Refusal):
                    await self.change(channel, game_id, lambda sitting: sitting.leave(user))
            with suppress(Refusal):
                table = await self.change(channel, game_id, lambda sitting: sitting.forget(user))
                changed += [table] if guild and status == "live" else []
        await self.database.write(*people.erase(user, stand_in=-1 - secrets.randbits(62)))
        await self.database.scrub()
        return changed
