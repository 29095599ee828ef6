"""A server's season: its points as they stand, its titles, and the marks that champions wear."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.time import now
from bot.contest import season
from bot.contest.contest import Contest
from bot.contest.entries import Entry
from bot.league.standing import Tally
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.store import contests, hidden, seasons
from bot.store.database import Database
from bot.store.seasons import Title

RECENT_SEASONS = 100
RECENT_SERVERS = 2000
CROWN = "👑"  # the latest night's winners
MEDAL = "🏅"  # last month's champions


class Progress(NamedTuple):
    """What one contest means for one person's season."""

    gained: int
    points: int
    place: int
    people: int


class _Season(NamedTuple):
    month: int
    entries: Sequence[Entry]  # of closed contests
    hidden: set[int]


class _Marks(NamedTuple):
    by_user: dict[int, str]
    until: int


@dataclass
class Seasons:
    database: Database
    servers: Servers
    contests: ContestService
    announcements: Announcements

    def __post_init__(self) -> None:
        self._places_settled = self.announcements.places_settled
        self._seasons: LRUCache[int, _Season] = LRUCache(RECENT_SEASONS)
        self._marks: LRUCache[int, _Marks] = LRUCache(RECENT_SERVERS)
        self._changes = 0  # so that what was read during a change is not kept
        self.announcements.places_settled.listen(self._forget)
        self.announcements.hidden_changed.listen(self._forget)
        self.announcements.person_erased.listen(self._forget_all)

    def _forget(self, guild: int) -> None:
        self._changes += 1
        self._seasons.pop(guild, None)
        self._marks.pop(guild, None)

    def _forget_all(self) -> None:
        self._changes += 1
        self._seasons.clear()
        self._marks.clear()

    async def month_now(self, guild: int) -> int:
        return season.month_of((await self.servers.get_or_default(guild)).calendar.day_at(now()).date)

    async def tallies(self, guild: int, month: int) -> list[Tally]:
        """Give everyone's points from the contests that have closed."""
        known = await self._season(guild, month)
        points = season.totals(season.awards(known.entries, month, known.hidden).values())
        latest = {entry.user_id: entry for entry in sorted(known.entries, key=lambda entry: entry.game_id)}
        return [
            Tally(user, latest[user].name, latest[user].username, some) for user, some in season.named(points).items()
        ]

    async def progress(self, contest: Contest, user: int) -> Progress | None:
        """Count this contest as it stands, even if it is open. Give None if this person takes no part in a season."""
        if not contest.traits.season_points or contest.venue.chat == "direct":
            return None
        month = season.month_of(contest.day.date)
        known = await self._season(contest.venue.guild, month)
        entries = [entry for entry in known.entries if entry.contest_id != contest.id]
        awarded = season.awards([*entries, *await self.contests.entries(contest.id)], month, known.hidden)
        points = season.named(season.totals(awarded.values()))
        if user not in points:
            return None
        place = 1 + sum(some > points[user] for some in points.values())
        return Progress(awarded.get(contest.id, {}).get(user, 0), points[user], place, len(points))

    async def titles(self, guild: int, since: int) -> list[Title]:
        return await seasons.titles(self.database, guild, since)

    async def settle(self, guild: int, *, announce_from: int) -> None:
        """Settle the title of each month that has ended, and whose last contest has closed."""
        await self._reopen_unfinished_months(guild)
        this_month = await self.month_now(guild)
        while (month := await seasons.first_unsettled(self.database, guild)) is not None and month < this_month:
            for contest in await contests.unclosed_at(self.database, guild):
                counts = contest.traits.season_points and season.month_of(contest.day.date) <= month
                if counts and (await self.contests.current(contest.id)).status == "open":
                    return
            known = await self._season(guild, month)
            points = season.totals(season.awards(known.entries, month, known.hidden).values())
            titles = [Title(guild, month, user, points[user]) for user in season.champions(points)]
            announce = bool(titles) and month >= announce_from
            try:
                await self.database.write(*seasons.settle(guild, month, titles, announce=announce))
            finally:  # a write that fails may still have been made
                self._places_settled.announce(guild)

    async def _reopen_unfinished_months(self, guild: int) -> None:
        """Undo what a wrong clock settled. A change of zone can bring back a month's last day, which is not that."""
        today = (await self.servers.get_or_default(guild)).calendar.day_at(now())
        unfinished = season.month_of(today.date + 1)
        if await seasons.last_settled(self.database, guild) >= unfinished:
            await self.database.write(*seasons.reopen(guild, unfinished))
            self._places_settled.announce(guild)

    async def marks(self, guild: int) -> dict[int, str]:
        """Give what each champion wears after their name."""
        if (known := self._marks.get(guild)) and now() < known.until:
            return known.by_user
        changes = self._changes
        month = await self.month_now(guild)
        by_user = dict.fromkeys(await contests.crowned(self.database, guild), CROWN)
        for title in await self.titles(guild, month - 1):
            by_user[title.user_id] = by_user.get(title.user_id, "") + MEDAL
        calendar = (await self.servers.get_or_default(guild)).calendar
        if changes == self._changes:
            self._marks[guild] = _Marks(by_user, calendar.time_on(season.first_date(month + 1)))
        return by_user

    async def _season(self, guild: int, month: int) -> _Season:
        if (known := self._seasons.get(guild)) and known.month == month:
            return known
        changes = self._changes
        entries = await seasons.closed_entries(self.database, guild, month)
        known = _Season(month, entries, await hidden.users(self.database, guild))
        if changes == self._changes:
            self._seasons[guild] = known
        return known
