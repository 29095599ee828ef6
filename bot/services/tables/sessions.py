"""Loading a table, making a move on it, and saving it. Every move goes through here."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache
from msgspec.structs import replace

from bot.game.events import TurnEnd
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.ids import new_id
from bot.services.locks import Locks
from bot.services.tables.ratings import Ratings
from bot.store import contests, games, people, servers, yells
from bot.store.database import Conflict, Database, Duplicate, IntegrityError, Statement, StoreError, Unconfirmed
from bot.table import clock, ending, highlights, pages
from bot.table.keys import OwnKey
from bot.table.lobby import record_press
from bot.table.refusals import ChannelTaken, GameOver, NoGame
from bot.table.table import Change, ContestRef, Finished, Lobby, Options, Player, Record, Table, Transition, Venue

CACHE_SIZE = 200  # tables kept in memory


@dataclass
class Sessions:
    database: Database
    ratings: Ratings
    now: Callable[[], int]
    announcements: Announcements

    def __post_init__(self) -> None:
        self._locks = Locks()  # by table, and by channel while one is being opened
        self._cache: LRUCache[int, Table] = LRUCache(CACHE_SIZE)

    def new_table(self, venue: Venue, host: Player, lobby: Lobby, options: Options) -> Table:
        """Build a lobby with a new id and dice key, and its host seated. It is not stored yet."""
        now = self.now()
        table = Table(new_id(now), venue, host.user, (host,), OwnKey(secrets.token_hex(32)), lobby, options, active=now)
        return clock.restart(table, now)

    async def open(self, table: Table) -> None:
        """Store a new lobby, in place of any idle game in its channel. Raise ChannelTaken if the game there is busy."""
        async with self.taking_channel(table.venue):
            await self.add(Change(table))

    @asynccontextmanager
    async def taking_channel(self, venue: Venue) -> AsyncIterator[None]:
        """Hold a channel's lock, after suspending or closing any idle game there.

        Raise ChannelTaken if the game is busy.
        """
        async with self._locks[venue.channel]:
            with suppress(games.Unreadable, NoGame, GameOver):
                holder = await self.in_channel(venue.channel)
                await self.change(holder.id, partial(_replace_if_idle, venue, self.now()))
            yield

    async def private_tables_of(self, user: int) -> list[Table]:
        """Return the private tables that a person has under way, outside contests."""
        tables = await games.by_ids(self.database, await people.private_games(self.database, user))
        return [table for table in tables if not table.contest]

    async def suspend_private_tables(self, user: int) -> None:
        """Suspend or close a person's private tables outside contests, since they may have only one at a time."""
        for old in await self.private_tables_of(user):
            await self.change(old.id, partial(ending.suspend_or_close, why="replaced"))

    async def add(self, new: Change, *also: Statement) -> None:
        """Store and announce a new table, in one transaction with the statements `also`."""
        table = new.table
        register = [] if table.venue.chat == "direct" or table.contest else [servers.register(table.venue.guild)]
        try:
            await self.database.write(*games.create(table), games.append_events(table, new.events), *also, *register)
        except Unconfirmed as error:
            self._announce_failure(table, error)
            raise
        self._cache_and_announce(None, new)

    async def get(self, table_id: int) -> Table:
        """Return a table, from the cache if it is there. Raise GameOver if there is no such table."""
        return self._cache.get(table_id) or await self.load(table_id)

    async def load(self, table_id: int) -> Table:
        """Read a table from the database, where another process may have changed it, and refresh the cache."""
        async with self._locks[table_id]:
            self._cache.pop(table_id, None)
            table = await self._read(table_id)
            self._cache[table.id] = table
            return table

    async def in_channel(self, channel: int) -> Table:
        """Return the lobby or game that occupies a channel, or raise NoGame."""
        if table := await games.live(self.database, channel):
            return table
        raise NoGame

    async def last_in(self, channel: int) -> Table | None:
        return await games.last(self.database, channel)

    async def in_threads(self, channel: int) -> list[Table]:
        """Return the live tables in the threads that were made for them in this channel."""
        return await games.by_ids(self.database, await games.live_in_threads(self.database, channel))

    async def of_person(self, user: int, guild: int) -> list[Table]:
        """Return a server's live tables that hold this person's id."""
        return await games.by_ids(self.database, await people.live_games(self.database, user, guild))

    async def last_started_in(self, channel: int) -> Table | None:
        return await games.last_started(self.database, channel)

    async def breaks_in(self, channel: int) -> list[Table]:
        """Return a channel's games that are on a break, the latest first."""
        return await games.breaks_in(self.database, channel)

    async def breaks_of(self, user: int) -> list[Table]:
        return await games.by_ids(self.database, await people.games_on_break(self.database, user))

    async def change(self, table_id: int, move: Transition, *also: Statement) -> Table:
        """Apply a move under the table's lock, store it with the statements `also`, and return the new table.

        The move may be called again, on a freshly read table, if it is refused or its write conflicts. Nothing is
        written if it changes nothing.
        """
        async with self._locks[table_id]:
            # A cached table saves a read. If another process has written since, the version check catches it.
            if cached := self._cache.get(table_id):
                try:
                    with suppress(IntegrityError, Refusal):
                        if (table := await self._commit(cached, move, *also)) is not cached:
                            return table
                finally:
                    if self._cache.get(table_id) is cached:  # nothing was written, so it may be out of date
                        del self._cache[table_id]
            with suppress(Conflict, Duplicate):
                return await self._commit(await self._read(table_id), move, *also)
            return await self._commit(await self._read(table_id), move, *also)

    async def record_presence(self, table: Table, user: int) -> None:
        """Store that a lobby's host is present, after a press or a command of theirs that made no move."""
        if isinstance(table.phase, Lobby) and user == table.host:
            with suppress(Refusal, StoreError):  # what they asked for does not depend on it
                await self.change(table.id, lambda table: Change(record_press(table, user, self.now())))

    async def change_finished(self, table_ids: Sequence[int], move: Transition) -> None:
        """Apply one change, which makes no events, to many finished tables in one transaction."""
        statements: list[Statement] = []
        for before in await games.by_ids(self.database, table_ids):
            table = replace(move(before).table, version=before.version + 1)
            statements += [*games.save(before, table, ()), *games.index_people(table)]
            self._cache.pop(table.id, None)
        await self.database.write(*statements)

    async def delete(self, table_ids: Sequence[int]) -> None:
        await self.database.write(*games.delete(table_ids))
        for table_id in table_ids:
            self._cache.pop(table_id, None)

    async def _read(self, table_id: int) -> Table:
        if table := await games.by_id(self.database, table_id):
            return table
        raise GameOver

    async def _commit(self, before: Table, move: Transition, *also: Statement) -> Table:
        """Apply a move to `before`, and write it with all that follows from it. Return `before` if nothing changed."""
        try:
            table, events = move(before)
            if table == before:
                return before
            table = replace(clock.after_change(before, table, self.now()), version=before.version + 1)
            if table.users != before.users:
                also = (*also, *games.index_people(table))
            also = (*also, *_bust_statements(before, table))
            if table.contest:
                entry = await self._entry_statements(before, Change(table, events), table.contest)
                await self.database.write(*games.save(before, table, events), *also, *entry)
            elif isinstance(table.phase, Finished) and not before.over:
                async with self.ratings.counting(Change(table, events), table.phase) as (table, results):
                    await self.database.write(*games.save(before, table, events), *also, *results)
            else:
                await self.database.write(*games.save(before, table, events), *also)
        except Exception as error:
            self._announce_failure(before, error)
            raise
        self._cache_and_announce(before, Change(table, events))
        return table

    async def _entry_statements(self, before: Table, change: Change, contest_ref: ContestRef) -> list[Statement]:
        """Return the statements that update a contest's entry, for the same transaction as a move on its table."""
        table = change.table
        record = _ended_turn(change)
        first_throw = before.game and not before.game.thrown and change.events
        if not table.game or not (record or first_throw or table.over != before.over):
            return []
        score = contests.update_entry(table, table.game, record.turn if record else None, self.now())
        if not isinstance(table.phase, Finished):
            return [score]
        return [score, *await self.ratings.entry(change, table.phase, contest_ref.kind)]

    def forget(self, table_id: int) -> None:
        """Drop a table from the cache."""
        self._cache.pop(table_id, None)

    def _announce_failure(self, table: Table, error: Exception) -> None:
        error.add_note(f"in game {table.id}")
        if table.contest and isinstance(error, Unconfirmed):
            self.announcements.contest_in_doubt.announce(table.contest.id)
        elif not table.contest and isinstance(error, StoreError) and not isinstance(error, IntegrityError):
            self.announcements.save_failed.announce(table, error)

    def _cache_and_announce(self, before: Table | None, change: Change) -> None:
        table = change.table
        self._cache[table.id] = table
        if table.contest:
            record = _ended_turn(change) if before else None
            if before and (record or table.over != before.over):
                self.announcements.entry_changed.announce(table, table.contest, record)
            return
        self.announcements.table_changed.announce(before, change)
        if before is None or type(before.phase) is not type(table.phase):
            self.announcements.phase_changed.announce(table)


def _ended_turn(change: Change) -> Record | None:
    """Return the record of the turn that a change ended, or None if it ended none."""
    return change.table.records[-1] if any(isinstance(event, TurnEnd) for event in change.events) else None


def _bust_statements(before: Table, table: Table) -> list[Statement]:
    """Return the statements that store each page which has just ended with a person's FAARKLE.

    People can yell at it long after the table has dropped its record.
    """
    ended = pages.ended_since(before, table) if table.layout.is_public else []
    return [yells.add_bust(table.id, records) for records in ended if highlights.worst_bust(records)]


def _replace_if_idle(venue: Venue, now: int, table: Table) -> Change:
    """Suspend or close a table to free its channel, or raise ChannelTaken if it is not idle."""
    if table.over or table.on_break:
        raise GameOver
    if not clock.is_replaceable(clock.with_post_permission(table, can_post=venue.bot_can_post), now):
        raise ChannelTaken(table)
    return ending.suspend_or_close(table, "replaced")
