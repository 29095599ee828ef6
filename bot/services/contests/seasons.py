"""A server's season: its points as they stand, its titles, and the marks that champions wear."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.time import now
from bot.contest import season
from bot.contest.contest import Contest
from bot.league.standing import Tally
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.store import contests, hidden, seasons
from bot.store.database import Database
from bot.store.seasons import Title

CACHE_SIZE = 2000
CROWN = "👑"  # the latest night's winners
MEDAL = "🏅"  # last month's champions


class Progress(NamedTuple):
    """What one contest means for one person's season."""

    gained: int
    beaten: int | None  # None where an earlier rule gave those points
    points: int
    place: int
    people: int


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
        self._marks: LRUCache[int, _Marks] = LRUCache(CACHE_SIZE)
        self._changes = 0  # so that what was read during a change is not kept
        self.announcements.places_settled.listen(self._forget)
        self.announcements.hidden_changed.listen(self._forget)
        self.announcements.person_erased.listen(self._forget_all)

    def _forget(self, guild: int) -> None:
        self._changes += 1
        self._marks.pop(guild, None)

    def _forget_all(self) -> None:
        self._changes += 1
        self._marks.clear()

    async def month_now(self, guild: int) -> int:
        return season.month_of((await self.servers.get_or_default(guild)).calendar.day_at(now()).date)

    async def tallies(self, guild: int, month: int) -> list[Tally]:
        """Return each listed person's season points for a month, from the contests whose time is up."""
        await self.contests.close_overdue(guild)
        unlisted = await hidden.users(self.database, guild)
        everyone = await seasons.totals(self.database, guild, month)
        return [tally for tally in everyone if tally.user_id > 0 and tally.user_id not in unlisted]

    async def progress(self, contest_id: int, user: int) -> Progress | None:
        """Return a person's season points and place, counting the month's open contests as they stand.

        Return None if the contest is in no season, or the person is hidden or did not take part.
        """
        contest = await self.contests.get(contest_id)
        if not contest.traits.season_weight or contest.venue.chat == "direct":
            return None
        guild = contest.venue.guild
        totals = await self._totals_so_far(guild, season.month_of(contest.day.date))
        entries = await self.contests.entries(contest_id)
        by_the_rule = season.points(contest, entries)
        gained = {entry.user_id: entry.points for entry in entries} if contest.status == "closed" else by_the_rule
        if user not in totals or user not in by_the_rule:
            return None
        beaten = season.rivals_beaten(contest, entries)[user] if gained[user] == by_the_rule[user] else None
        place = 1 + sum(some > totals[user] for some in totals.values())
        return Progress(gained[user], beaten, totals[user], place, len(totals))

    async def _totals_so_far(self, guild: int, month: int) -> Counter[int]:
        """Return each listed person's points for a month, as they would be if its open contests closed now."""
        totals = Counter({each.user_id: each.figure for each in await self.tallies(guild, month)})
        unlisted = await hidden.users(self.database, guild)
        for contest in await self._open_in_season(guild):
            if season.month_of(contest.day.date) == month:
                points = season.points(contest, await self.contests.entries(contest.id))
                totals.update({user: some for user, some in points.items() if user not in unlisted})
        return totals

    async def _open_in_season(self, guild: int) -> list[Contest]:
        return [contest for contest in await self.contests.open_at(guild) if contest.traits.season_weight]

    async def titles(self, guild: int, since: int) -> list[Title]:
        return await seasons.titles(self.database, guild, since)

    async def settle(self, guild: int, *, announce_from: int) -> None:
        """Award the title of each month that has ended, and whose last contest has closed.

        Champions of the month `announce_from` or later are queued to be announced.
        """
        await self._reopen_unfinished_months(guild)
        this_month = await self.month_now(guild)
        while (month := await seasons.first_unsettled(self.database, guild)) is not None and month < this_month:
            if any(season.month_of(contest.day.date) <= month for contest in await self._open_in_season(guild)):
                return
            titles = await self._champions(guild, month, await hidden.users(self.database, guild))
            announce = bool(titles) and month >= announce_from
            try:
                await self.database.write(*seasons.settle(guild, month, titles, announce=announce))
            finally:  # a write that fails may still have been made
                self._places_settled.announce(guild)

    async def _champions(self, guild: int, month: int, unlisted: set[int]) -> list[Title]:
        """Return the titles for a month's top scorers, leaving out the `unlisted` users.

        Someone who has deleted their data is left out too, unless they already held the title.
        """
        totals = {each.user_id: each.figure for each in await seasons.totals(self.database, guild, month)}
        nameless = {user for user in totals if user < 0} - await seasons.title_holders(self.database, guild, month)
        return [Title(guild, month, user, totals[user]) for user in season.champions(totals, unlisted | nameless)]

    async def set_hidden(self, guild: int, user: int, *, hide: bool) -> None:
        """Hide someone from the leaderboards or show them again, and reassign the season titles that this affects."""
        unlisted = await hidden.users(self.database, guild)
        unlisted = unlisted | {user} if hide else unlisted - {user}
        writes = []
        played = await seasons.months_of(self.database, guild, user)
        settled = set(await seasons.settled_months(self.database, guild))
        for month in played & settled:
            holds_title = user in await seasons.title_holders(self.database, guild, month)
            if hide == holds_title:  # hiding a holder, or showing someone who may have a better claim
                writes += seasons.replace_titles(guild, month, await self._champions(guild, month, unlisted))
        await self.contests.set_hidden(guild, user, *writes, hide=hide)

    async def _reopen_unfinished_months(self, guild: int) -> None:
        """Reopen the months that a wrong clock settled before they had ended.

        A month's last day does not count, since a change of time zone can bring that day back.
        """
        today = (await self.servers.get_or_default(guild)).calendar.day_at(now())
        unfinished = season.month_of(today.date + 1)
        if await seasons.last_settled(self.database, guild) >= unfinished:
            await self.database.write(*seasons.reopen(guild, unfinished))
            self._places_settled.announce(guild)

    async def marks(self, guild: int) -> dict[int, str]:
        """Return the emojis shown after names, by user: a crown for the last night's winners, a medal for champions."""
        if (known := self._marks.get(guild)) and now() < known.until:
            return known.by_user
        changes = self._changes
        month = await self.month_now(guild)
        by_user = dict.fromkeys(await contests.crown_holders(self.database, guild), CROWN)
        for title in await self.titles(guild, month - 1):
            by_user[title.user_id] = by_user.get(title.user_id, "") + MEDAL
        calendar = (await self.servers.get_or_default(guild)).calendar
        if changes == self._changes:
            self._marks[guild] = _Marks(by_user, calendar.time_on(season.first_date(month + 1)))
        return by_user
