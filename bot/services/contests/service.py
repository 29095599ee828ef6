"""Opening, entering and closing contests. Entrants share no lock and no snapshot: their moves go through sessions."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.time import now
from bot.contest import entries, season
from bot.contest.contest import Contest, Status, check_entry, finish, start_entry
from bot.contest.entries import Entry
from bot.contest.refusals import EntriesClosed, MayNotFinish, MayNotFinishNight
from bot.game.dice import Thrower
from bot.game.refusals import Refusal
from bot.services.analysis.analyst import Analyst
from bot.services.announcements import Announcements
from bot.services.contests.tries import SpentTries
from bot.services.game_limit import GameLimit
from bot.services.locks import Locks
from bot.services.tables.sessions import Sessions
from bot.store import contests, hidden, servers, spent_tries
from bot.store.database import Database, Duplicate, Statement, StoreError, Unconfirmed
from bot.table import ending
from bot.table.table import ContestRef, Lobby, Options, Player, Record, Table, Venue

CACHE_SIZE = 1000  # contests kept in memory
BATCH_SIZE = 50  # entries closed together, so that they share a commit


@dataclass
class _Scoreboard:
    """A contest with its entrants' scores, by table, so that a click can show a place without a query."""

    contest: Contest
    scores: dict[int, int]
    hidden: set[int]  # the ids of the hidden users
    unlisted: set[int]  # the ids of hidden users' tables, and of tables that ended without a throw


@dataclass
class ContestService:
    database: Database
    sessions: Sessions
    game_limit: GameLimit
    spent: SpentTries
    analyst: Analyst
    throw: Thrower
    announcements: Announcements

    def __post_init__(self) -> None:
        self._locks = Locks()
        self._closing = Locks()
        self._playing_par = Locks()
        self._entering: dict[asyncio.Event, int] = {}  # the entries being written, and their contests
        self._cache: LRUCache[int, _Scoreboard] = LRUCache(CACHE_SIZE)
        self.announcements.entry_changed.listen(self._on_entry_changed)
        self.announcements.person_erased.listen(self._cache.clear)

    async def open(self, contest: Contest, host: int = 0, *also: Statement) -> None:
        """Store and announce a new contest.

        Raise Duplicate for a second race in a channel, or a second daily in a day.
        """
        register = [] if contest.venue.chat == "direct" else [servers.register(contest.venue.guild)]
        async with self.game_limit.reserve(host, contest.id) if contest.kind == "race" else nullcontext():
            await self._write(contest.id, *also, contests.create(contest, host), *register)
        self.announcements.contest_changed.announce(contest)

    async def _write(self, contest_id: int, *statements: Statement) -> None:
        """Write the statements.

        On a StoreError, drop the contest from the cache, announce `contest_in_doubt` if the write may have been stored,
        and re-raise.
        """
        try:
            await self.database.write(*statements)
        except StoreError as error:
            self._cache.pop(contest_id, None)
            if isinstance(error, Unconfirmed):
                self.announcements.contest_in_doubt.announce(contest_id)
            raise

    async def reload(self, contest_id: int) -> None:
        """Read a contest from the database again and announce it, after a write to it got no answer."""
        self._cache.pop(contest_id, None)
        with suppress(Refusal):
            contest = await self.get(contest_id)
            self.announcements.contest_changed.announce(contest)
            self.announcements.places_settled.announce(contest.venue.guild)
            await self.close_if_idle(contest_id)

    async def get(self, contest_id: int) -> Contest:
        """Return a contest, from the cache if it is there. Raise EntriesClosed if there is no such contest."""
        return (await self._scoreboard(contest_id)).contest

    async def current(self, contest_id: int) -> Contest:
        """Return a contest, closing it first if its time is up."""
        contest = await self.get(contest_id)
        if contest.status in ("open", "closing") and not contest.taking_moves(now()):
            return await self.close(contest_id)
        return contest

    async def open_in(self, channel: int) -> list[Contest]:
        """List the races and nights that are open in a channel, the latest first."""
        found = [await self.current(contest.id) for contest in await contests.open_in(self.database, channel)]
        return [contest for contest in found if contest.status == "open"]

    async def close_overdue(self, home: int) -> None:
        """Close any contest of a server or chat whose time is up, as some may be after an outage."""
        await self.open_at(home)

    async def open_at(self, home: int) -> list[Contest]:
        """List the contests that are open in a server or chat, after closing any whose time is up."""
        found = [await self.current(contest.id) for contest in await contests.unclosed_at(self.database, home)]
        return [contest for contest in found if contest.status == "open"]

    async def entries(self, contest_id: int) -> list[Entry]:
        return await contests.entries(self.database, contest_id)

    async def standings(self, contest_id: int) -> list[Entry]:
        """Return the contest's publicly listed entries, best first."""
        return entries.standings(await self.entries(contest_id), (await self._scoreboard(contest_id)).hidden)

    async def par(self, contest_id: int) -> int:
        """Return the best computer's score on the contest's dice, which is worked out once and then stored."""
        async with self._playing_par[contest_id]:
            contest = await self.get(contest_id)
            if contest.par is not None:
                return contest.par
            par = await self.analyst.par(contest.rules, contest.key, self.throw)
            await self.change(contest_id, partial(replace, par=par))
            return par

    async def is_hidden(self, contest_id: int, user: int) -> bool:
        return user in (await self._scoreboard(contest_id)).hidden

    async def rank(self, table: Table, contest_id: int) -> tuple[int, int]:
        """Return a table's place so far, from 1, and the number of entrants."""
        scoreboard = await self._scoreboard(contest_id)
        own = table.game.mover.score if table.game else 0
        others = [
            score
            for entered, score in scoreboard.scores.items()
            if entered not in scoreboard.unlisted and entered != table.id
        ]
        return 1 + len([score for score in others if score > own]), 1 + len(others)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> None:
        """Update the entry's score on the cached scoreboard, if there is one.

        An entry that ended without a throw becomes unlisted.
        """
        if table.game and (scoreboard := self._cache.get(contest.id)):
            scoreboard.scores[table.id] = table.game.mover.score
            if table.over and not table.game.thrown:
                scoreboard.unlisted.add(table.id)

    async def change(self, contest_id: int, edit: Callable[[Contest], Contest], *also: Statement) -> Contest:
        """Apply `edit` to a contest under its lock, and return the result.

        If the contest changed, store it in one transaction with the statements `also`, and announce it.
        """
        async with self._locks[contest_id]:
            scoreboard = await self._load(contest_id)
            if (contest := edit(scoreboard.contest)) == scoreboard.contest:
                return contest
            contest = replace(contest, version=contest.version + 1)
            await self._write(contest_id, contests.save(contest), *also)
            scoreboard.contest = contest
        self.announcements.contest_changed.announce(contest)
        return contest

    async def table_of(self, contest_id: int, user: int) -> Table | None:
        entry = await contests.entry(self.database, contest_id, user)
        return await self.sessions.get(entry.game_id) if entry else None

    async def enter(self, contest_id: int, venue: Venue, player: Player, salt: str, streak: int = 0) -> Table:
        """Return a person's table in a contest, creating it if they have none.

        Raise a Refusal if they may not enter.
        """
        contest = await self.current(contest_id)
        if table := await self.table_of(contest_id, player.user):
            return table
        await self.spent.require_unspent(contest_id, player.user)
        counts = contest.traits.has_card and contest.taking_entries(now())
        async with self.game_limit.reserve(player.user, contest_id) if counts else nullcontext():
            return await self._seat(contest_id, venue, player, salt, streak)

    async def _seat(self, contest_id: int, venue: Venue, player: Player, salt: str, streak: int) -> Table:
        """Store a player's entry with a new table, and return that table, or their first if they have already entered.

        Raise EntriesClosed or RaceFull if the contest cannot take another entrant.
        """
        scoreboard = await self._scoreboard(contest_id)
        contest = scoreboard.contest
        check_entry(contest, len(scoreboard.scores), now())
        change = start_entry(contest, self.sessions.new_table(venue, player, Lobby(contest.rules), Options()), salt)
        table = change.table
        who = contest.id, player.user, table.id, contest.venue.guild
        entry = Entry(*who, contest.kind, contest.day.date, contest.day.number, player.name, player.username, streak)
        scoreboard.scores[table.id] = 0  # holds their place while it is written
        if player.user in scoreboard.hidden:
            scoreboard.unlisted.add(table.id)
        written = asyncio.Event()
        self._entering[written] = contest_id
        try:
            await self.sessions.add(change, contests.insert_entry(entry))
        except Exception as error:
            del scoreboard.scores[table.id]
            if isinstance(error, Duplicate) and (first := await self.table_of(contest_id, player.user)):
                return first  # a double tap
            raise
        finally:
            del self._entering[written]
            written.set()
        self.announcements.contest_changed.announce(scoreboard.contest)
        return table

    async def close(self, contest_id: int) -> Contest:
        """Stop every table in a contest, store the final places and season points, and return the closed contest.

        Each step is stored, so that after a crash a second call carries on where the first stopped.
        """
        async with self._closing[contest_id]:
            contest = await self.change(contest_id, partial(_advance, "open", "closing"))
            if contest.status != "closing":
                return contest
            for written in [event for event, entered in self._entering.items() if entered == contest_id]:
                await written.wait()
            playing = [entry.game_id for entry in await self.entries(contest_id) if entry.playing]
            for start in range(0, len(playing), BATCH_SIZE):
                await asyncio.gather(*map(self.stop_table, playing[start : start + BATCH_SIZE]))
            unlisted = await hidden.users(self.database, contest.venue.guild)
            entered = await self.entries(contest_id)
            if contest.traits.has_par and any(entry.score for entry in entered):
                contest = replace(contest, par=await self.par(contest_id))
            counted = contests.save_final_places(entries.finalize(contest, entered, unlisted, now()))
            awarded = contests.award_points(contest_id, season.points(contest, entered))
            contest = await self.change(
                contest_id,
                partial(_advance, "closing", "closed"),
                counted,
                awarded,
                spent_tries.delete_spent(contest_id),
            )
            self.announcements.places_settled.announce(contest.venue.guild)
            return contest

    async def set_hidden(self, guild: int, user: int, *also: Statement, hide: bool) -> None:
        """Hide someone from the leaderboards or show them again, and recount their closed races and nights."""
        unlisted = await hidden.users(self.database, guild)
        unlisted = unlisted | {user} if hide else unlisted - {user}
        writes = [hidden.add(guild, user) if hide else hidden.remove(guild, user)]
        for contest in await contests.closed_entered_by(self.database, guild, user):
            if contest.traits.has_card:
                old = await self.entries(contest.id)
                closed_at = max(max(entry.won_at, entry.crowned_at) for entry in old) or min(contest.ends, now())
                writes.append(contests.save_final_places(entries.finalize(contest, old, unlisted, closed_at)))
        await self.database.write(servers.register(guild), *writes, *also)
        for scoreboard in [
            scoreboard for scoreboard in self._cache.values() if scoreboard.contest.venue.guild == guild
        ]:
            del self._cache[scoreboard.contest.id]
            if scoreboard.contest.status == "open":
                self.announcements.contest_changed.announce(scoreboard.contest)
        self.announcements.hidden_changed.announce(guild)

    async def may_finish(self, contest: Contest, reply: Reply) -> bool:
        """Return whether the user may end this contest early: a moderator, its host or, for a night, a manager."""
        host = await contests.host_id(self.database, contest.id)
        return reply.is_moderator or reply.user == host or (reply.is_manager and contest.traits.crowns)

    async def require_may_finish(self, contest: Contest, reply: Reply) -> None:
        """Raise MayNotFinish, or MayNotFinishNight for a night, unless the caller may finish the contest."""
        if not await self.may_finish(contest, reply):
            raise MayNotFinishNight if contest.traits.crowns else MayNotFinish

    async def finish(self, contest_id: int, last_call: int) -> None:
        """Stop new entries, and close the contest after `last_call` seconds, or as soon as nobody is playing."""
        await self.change(contest_id, partial(finish, now=now(), grace=last_call))
        if last_call:
            await self.close_if_idle(contest_id)
        else:
            await self.close(contest_id)

    async def close_if_idle(self, contest_id: int) -> None:
        """Close a race that takes no more entries, once nobody is playing."""
        contest = await self.get(contest_id)
        if not contest.traits.has_card or contest.status != "open" or contest.taking_entries(now()):
            return
        if contest_id in self._entering.values():
            return
        if not any(entry.playing for entry in await self.entries(contest_id)):
            await self.close(contest_id)

    async def stop_table(self, table_id: int) -> None:
        """Close an entrant's table as expired, unless it is already over."""
        with suppress(Refusal):
            await self.sessions.change(table_id, partial(ending.close, why="expired"))

    async def _scoreboard(self, contest_id: int) -> _Scoreboard:
        if scoreboard := self._cache.get(contest_id):
            return scoreboard
        async with self._locks[contest_id]:
            return await self._load(contest_id)

    async def _load(self, contest_id: int) -> _Scoreboard:
        """Return a contest's scoreboard, reading it into the cache if need be.

        The caller must hold the contest's lock.
        """
        if scoreboard := self._cache.get(contest_id):
            return scoreboard
        if not (contest := await contests.by_id(self.database, contest_id)):
            raise EntriesClosed
        entered = await self.entries(contest_id)
        people = await hidden.users(self.database, contest.venue.guild)
        scores = {entry.game_id: entry.score for entry in entered}
        listed = {entry.game_id for entry in entries.standings(entered, people)}
        scoreboard = _Scoreboard(contest, scores, people, scores.keys() - listed)
        self._cache[contest_id] = scoreboard
        return scoreboard


def _advance(old: Status, new: Status, contest: Contest) -> Contest:
    """Return the contest with the status `new` if its status is `old`, or else unchanged."""
    return replace(contest, status=new) if contest.status == old else contest
