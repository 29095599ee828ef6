"""Counting finished games into a server's results, totals and ratings."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.league.ledger import Ledger
from bot.league.results import results, without_kicked
from bot.services.servers import Servers
from bot.store import games, league, people
from bot.store.database import Conflict, Database, Statement
from bot.table.server import Server
from bot.table.table import Change, ContestKind, Finished, RatingChange, Table

Recount = Literal["reset", "undo", "rebuild"]


@dataclass
class Ratings:
    database: Database
    servers: Servers
    now: Callable[[], int]

    @asynccontextmanager
    async def counting(self, change: Change, end: Finished) -> AsyncIterator[tuple[Table, list[Statement]]]:
        """Yield a finished table with its rating changes, and the statements to write with its last move.

        The server's lock is held until the block ends, so its other finished games wait.
        """
        table = change.table
        guild = change.table.venue.guild
        database = self.database
        async with self.servers.locks[guild]:
            log = [*await games.events(database, table.id), *change.events]
            rows = results(table, end.game, log, await league.last_number(database, guild) + 1, self.now())
            server = await self.servers.get_or_default(guild)
            rows = [replace(row, date=server.calendar.day_at(row.ended).date) for row in rows]
            ledger = Ledger()
            changes = {}
            if table.venue.chat != "direct" and (played := without_kicked(rows)):
                ledger = await league.ledger_for(database, played, server.since)
                changes = ledger.add(played)
            ratings = tuple(RatingChange(seat, *figures) for seat, figures in changes.items())
            yield replace(table, phase=replace(end, ratings=ratings)), league.add(rows, ledger)

    async def entry(self, change: Change, end: Finished, kind: ContestKind) -> list[Statement]:
        """Return the statements that put a contest's finished table in its player's history.

        They change no total, so no lock is taken.
        """
        log = [*await games.events(self.database, change.table.id), *change.events]
        rows = results(change.table, end.game, log, -change.table.id, self.now())
        return league.add([replace(row, outcome=kind) for row in rows], Ledger())

    async def recount(self, guild: int, action: Recount) -> Server:
        """Rebuild a server's leaderboards, and return its settings.

        "reset" counts only games from now on, "undo" counts from the first game, and "rebuild" keeps the present
        starting point.
        """
        database = self.database
        async with self.servers.locks[guild]:
            server = await self.servers.get(guild)
            if action == "reset":
                server = replace(server, since=await league.last_number(database, guild), since_time=self.now())
            elif action == "undo":
                server = replace(server, since=0, since_time=0)
            while True:
                guard = await people.erasure_guard(database)
                totals = await league.rebuild(database, guild, server.since, server.calendar.day_at(self.now()).date)
                with suppress(Conflict):  # someone's results changed hands while they were being read
                    await self.servers.save(guild, server, *totals, guard)
                    return server
