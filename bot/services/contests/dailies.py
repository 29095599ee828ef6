"""The daily: one contest for each place and day, each person's streak, and par."""

import secrets
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.chat.time import now
from bot.contest.contest import Contest, new_daily
from bot.contest.entries import Entry
from bot.game.dice import Thrower
from bot.league.progress import DailyScore
from bot.services.analysis.analyst import Analyst
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.locks import Locks
from bot.store import contests, progress
from bot.store.database import Database, Duplicate
from bot.table.calendar import Calendar, Day
from bot.table.table import Player, Table, Venue


@dataclass
class DailyService:
    database: Database
    contests: ContestService
    analyst: Analyst
    throw: Thrower

    def __post_init__(self) -> None:
        self._locks = Locks()

    async def enter(self, chat: Venue, own: Venue, player: Player, today: Day) -> Table:
        """Give a person their try at this chat's daily, on a board in their `own` place."""
        last = await contests.last_daily(self.database, chat.guild, player.user, now())
        if last and (last.day >= today.number or await self._still_playing(last)):
            contest_id = last.contest_id
        else:
            contest_id = (await self._find_or_open(chat, today)).id
        played = await contests.last_daily(self.database, chat.guild, player.user, now(), started=True)
        streak = played.streak + 1 if played and played.day == today.number - 1 else 1
        return await self.contests.enter(contest_id, own, player, "", streak)

    async def _still_playing(self, entry: Entry) -> bool:
        return bool(entry.playing) and (await self.contests.current(entry.contest_id)).status == "open"

    async def _find_or_open(self, chat: Venue, day: Day) -> Contest:
        if contest := await contests.daily(self.database, chat.home, day.number):
            return contest
        contest = new_daily(new_id(now()), chat, day, secrets.token_hex(32))
        try:
            await self.contests.open(contest)
        except Duplicate:
            if first := await contests.daily(self.database, chat.home, day.number):  # someone else's
                return first
            raise
        return contest

    async def unfinished(self, guild: int, user: int) -> Table | None:
        last = await contests.last_daily(self.database, guild, user, now())
        return await self.contests.table_of(last.contest_id, user) if last and await self._still_playing(last) else None

    async def calendar_in(self, zone: str, guild: int, old: Calendar) -> Calendar:
        """Change zone at once if neither date has a daily, which must not change its length, and else tomorrow."""
        if zone == old.zone:
            return old
        at_once = old.moved_at_once(zone, now())
        for number in {old.day_at(now()).number, at_once.day_at(now()).number}:
            if await contests.daily(self.database, guild, number):
                return old.moved_to(zone, now())
        return at_once

    async def scores(self, guild: int, user: int) -> list[DailyScore]:
        return await progress.dailies(self.database, guild, user)

    async def par(self, contest_id: int) -> int:
        """Have the best computer play the day's dice, once."""
        async with self._locks[contest_id]:
            contest = await self.contests.get(contest_id)
            if contest.par is not None:
                return contest.par
            par = await self.analyst.par(contest.rules, contest.key, self.throw)
            await self.contests.change(contest_id, partial(replace, par=par))
            return par
