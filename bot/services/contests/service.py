"""Opening, entering and closing contests. Entrants share no lock and no snapshot: their moves go through sessions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache
from discord.ext import commands
from msgspec.structs import replace

from bot.contest import entries
from bot.contest.contest import Contest, Status, check_entry, seat
from bot.contest.entries import Entry
from bot.contest.refusals import EntriesClosed
from bot.game.refusals import Refusal
from bot.services.locks import Locks
from bot.services.tables.sessions import Sessions
from bot.store import contests, servers
from bot.store.database import Conflict, Database, Statement
from bot.table import ending
from bot.table.table import ContestRef, Lobby, Options, Place, Player, Record, Table

RECENT = 1000  # contests kept in memory, and servers whose champions are
RECENT_SERVERS = 2000
BATCH = 50  # entries closed together, so that they share a commit


@dataclass
class _Scoreboard:
    """A contest with its entrants' scores, by table, so that a click can show a place without a query."""

    contest: Contest
    scores: dict[int, int]
    entering: set[asyncio.Event] = field(default_factory=set)


class ContestService(commands.Cog):
    """After each commit to a contest, or entry to one, it announces `contest_changed`."""

    def __init__(
        self, database: Database, sessions: Sessions, now: Callable[[], int], announce: Callable[..., object]
    ) -> None:
        self._database = database
        self._sessions = sessions
        self._now = now
        self._announce = announce
        self._locks = Locks()
        self._recent: LRUCache[int, _Scoreboard] = LRUCache(RECENT)
        self._champions: LRUCache[int, frozenset[int]] = LRUCache(RECENT_SERVERS)

    async def open(self, contest: Contest, host: int = 0, *also: Statement) -> None:
        """Store a new contest. A second race in a channel, or daily in a day, is a Conflict."""
        register = [] if contest.place.chat == "direct" else [servers.register(contest.place.guild)]
        await self._database.write(*also, contests.create(contest, host), *register)
        self._announce("contest_changed", contest)

    async def get(self, contest_id: int) -> Contest:
        return (await self._scoreboard(contest_id)).contest

    async def entries(self, contest_id: int) -> list[Entry]:
        return entries.placed(await contests.entries(self._database, contest_id))

    async def rank(self, table: Table, contest_id: int) -> tuple[int, int]:
        """Give a table's place so far, and the number of entrants."""
        scores = (await self._scoreboard(contest_id)).scores
        own = scores[table.id] = table.game.mover.score if table.game else 0
        return 1 + len([score for score in scores.values() if score > own]), len(scores)

    @commands.Cog.listener()
    async def on_entry_changed(self, table: Table, contest_ref: ContestRef, record: Record | None) -> None:
        if table.game and (known := self._recent.get(contest_ref.id)):
            known.scores[table.id] = table.game.mover.score

    async def change(self, contest_id: int, edit: Callable[[Contest], Contest], *also: Statement) -> Contest:
        known = await self._scoreboard(contest_id)
        async with self._locks[contest_id]:
            if (contest := edit(known.contest)) == known.contest:
                return contest
            contest = replace(contest, version=contest.version + 1)
            try:
                await self._database.write(contests.save(contest), *also)
            except Exception:
                self._recent.pop(contest_id, None)
                raise
            known.contest = contest
        self._announce("contest_changed", contest)
        return contest

    async def table_of(self, contest_id: int, user: int) -> Table | None:
        entry = await contests.entry(self._database, contest_id, user)
        return await self._sessions.get(entry.game_id) if entry else None

    async def enter(self, contest_id: int, place: Place, player: Player, salt: str, streak: int = 0) -> Table:
        """Give a person their one table in a contest, as it stands."""
        if table := await self.table_of(contest_id, player.user):
            return table
        known = await self._scoreboard(contest_id)
        contest = known.contest
        check_entry(contest, len(known.scores), self._now())
        change = seat(contest, self._sessions.new_table(place, player, Lobby(contest.rules), Options()), salt)
        table = change.table
        day = contest.day
        who = contest.id, player.user, table.id, contest.place.guild
        entry = Entry(*who, contest.kind, day.date, day.number, player.name, player.username, streak)
        known.scores[table.id] = 0  # holds their place while it is written
        known.entering.add(written := asyncio.Event())
        try:
            await self._sessions.add(change, contests.enter(entry))
        except Exception as error:
            del known.scores[table.id]
            if isinstance(error, Conflict) and (first := await self.table_of(contest_id, player.user)):
                return first  # a double tap
            raise
        finally:
            known.entering.remove(written)
            written.set()
        self._announce("contest_changed", known.contest)
        return table

    async def close(self, contest_id: int) -> Contest:
        """Stop every table, and count. Each step is stored, so after a crash this carries on where it was."""
        contest = await self.change(contest_id, partial(_advance, "open", "closing"))
        if contest.status != "closing":
            return contest
        for written in list((await self._scoreboard(contest_id)).entering):
            await written.wait()
        playing = [entry.game_id for entry in await self.entries(contest_id) if entry.playing]
        for start in range(0, len(playing), BATCH):
            await asyncio.gather(*map(self._stop, playing[start : start + BATCH]))
        counted = entries.counted(contest, await self.entries(contest_id), self._now())
        contest = await self.change(contest_id, partial(_advance, "closing", "counted"), contests.final(counted))
        self._champions.pop(contest.place.guild, None)
        return contest

    async def close_if_idle(self, contest_id: int) -> None:
        """Close a contest that takes no more entries, once nobody is playing."""
        known = await self._scoreboard(contest_id)
        if not known.entering and not any(entry.playing for entry in await self.entries(contest_id)):
            await self.close(contest_id)

    async def _stop(self, table_id: int) -> None:
        with suppress(Refusal):
            await self._sessions.change(table_id, partial(ending.close, why="expired"))

    def forget_champions(self) -> None:
        self._champions.clear()

    async def champions(self, guild: int) -> frozenset[int]:
        if guild not in self._champions:
            self._champions[guild] = await contests.champions(self._database, guild)
        return self._champions[guild]

    async def _scoreboard(self, contest_id: int) -> _Scoreboard:
        if contest_id not in self._recent:
            async with self._locks[contest_id]:
                if contest_id not in self._recent:
                    await self._load(contest_id)
        return self._recent[contest_id]

    async def _load(self, contest_id: int) -> None:
        if not (contest := await contests.by_id(self._database, contest_id)):
            raise EntriesClosed
        scores = {entry.game_id: entry.score for entry in await contests.entries(self._database, contest_id)}
        self._recent[contest_id] = _Scoreboard(contest, scores)


def _advance(old: Status, new: Status, contest: Contest) -> Contest:
    return replace(contest, status=new) if contest.status == old else contest
