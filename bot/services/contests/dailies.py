"""The daily: one contest for each place and day, and each person's streak."""

import secrets
from dataclasses import dataclass

from bot.chat.time import now
from bot.contest import streaks
from bot.contest.contest import Contest, new_daily
from bot.contest.entries import Entry
from bot.league.progress import DailyScore
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.uptime import Uptime
from bot.store import contests, mornings, progress
from bot.store.database import Database, Duplicate
from bot.table.calendar import Calendar, Day
from bot.table.table import Player, Table, Venue


@dataclass
class DailyService:
    database: Database
    contests: ContestService
    uptime: Uptime

    async def enter(self, chat: Venue, own: Venue, player: Player, calendar: Calendar) -> Table:
        """Return a person's table in this chat's daily, opening the daily and seating them if need be.

        The table is played in the venue `own`. An earlier daily that they are still playing comes before today's.
        """
        today = calendar.day_at(now())
        last = await contests.last_daily_entry(self.database, chat.guild, player.user, now())
        if last and (last.day >= today.number or await self._still_playing(last)):
            contest_id = last.contest_id
        else:
            contest_id = (await self._find_or_open(chat, today)).id
        played = await contests.last_daily_entry(self.database, chat.guild, player.user, now(), started=True)
        streak = 1
        if played and self.yesterday(chat.guild, calendar) <= played.day < today.number:
            streak = played.streak + 1
        return await self.contests.enter(contest_id, own, player, "", streak)

    def yesterday(self, guild: int, calendar: Calendar) -> int:
        """Return the number of the day that a streak must have reached to continue today, skipping days of outage."""
        return streaks.day_before(calendar.day_at(now()).number, self.uptime.days_down(guild, calendar))

    async def server_streak(self, guild: int, calendar: Calendar) -> int:
        """Return the number of consecutive days, up to now, on which someone played the server's daily."""
        played = await mornings.days_played(self.database, guild)
        return streaks.streak_before(played, calendar.day_at(now()).number, self.uptime.days_down(guild, calendar))

    async def _still_playing(self, entry: Entry) -> bool:
        return bool(entry.playing) and (await self.contests.current(entry.contest_id)).status == "open"

    async def _find_or_open(self, chat: Venue, day: Day) -> Contest:
        """Return the chat's daily for this day, opening it if there is none.

        If another caller opens it first, return theirs.
        """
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

    async def calendar_in(self, zone: str, guild: int, old: Calendar) -> Calendar:
        """Return the calendar `old`, changed to `zone`.

        The change applies at once unless the current day in either zone has a daily, whose length must not change. Then
        it applies from tomorrow.
        """
        if zone == old.zone:
            return old
        at_once = old.with_zone_from_now(zone, now())
        for number in {old.day_at(now()).number, at_once.day_at(now()).number}:
            if await contests.daily(self.database, guild, number):
                return old.with_zone_from_tomorrow(zone, now())
        return at_once

    async def scores(self, guild: int, user: int) -> list[DailyScore]:
        return await progress.dailies(self.database, guild, user)
