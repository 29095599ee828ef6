"""Each server's morning: settling a season that has ended, announcing its champion, and the morning post."""

import asyncio
import re
from typing import NamedTuple

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.alarms import AlarmClock, Alarms
from bot.chat.shards import shard_of
from bot.chat.time import now
from bot.contest import morning as rules
from bot.contest import season
from bot.contest.contest import Contest
from bot.contest.kinds import traits
from bot.contest.morning import Morning
from bot.delivery.presenter import Presenter
from bot.delivery.view import View
from bot.services.announcements import Announcements
from bot.services.contests.seasons import Seasons
from bot.services.locks import Locks
from bot.services.servers import Servers
from bot.store import mornings, seasons
from bot.store.database import Database
from bot.table.calendar import Day
from bot.table.server import Server
from bot.table.table import ContestRef, Record, Table

MAX_CONCURRENT_PLANS = 10  # a time zone's nights open in one second, and clicks must get to the database in between


class MorningPost(NamedTuple):
    key: str
    channel: int  # 0 if format 4 posted it, whose keys name none


def morning_key(day: int, channel: int) -> str:
    """Return the presenter's key for the morning post of the day with this number, in this channel."""
    return f"morning:{day}:{channel}"


def find_morning_post(view: View, day: int) -> MorningPost | None:
    """Return a day's morning post if it is up, even in a channel that the server has since changed."""
    for key in view.posted_keys():
        if match := re.fullmatch(rf"morning:{day}(?::(\d+))?", key):
            return MorningPost(key, int(match[1] or 0))
    return None


def champions_key(month: int) -> str:
    """Return the presenter's key for the message that announces a month's champions."""
    return f"champions:{month}"


class MorningService(commands.Cog):
    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        servers: Servers,
        seasons: Seasons,
        presenter: Presenter[int],
        alarm_clock: AlarmClock,
        announcements: Announcements,
    ) -> None:
        self._client = client
        self._database = database
        self._servers = servers
        self._seasons = seasons
        self._presenter = presenter
        self._locks = Locks()
        self._planning = asyncio.Semaphore(MAX_CONCURRENT_PLANS)
        self._ready_shards: set[int] = set()
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._marks = Alarms(alarm_clock, self._mark_announced, ignores_wrong_clock=True)
        announcements.posts_delivered.listen(lambda outcome: self._marks.set_now(outcome.state))
        self._loads = Alarms(alarm_clock, self._load)
        announcements.woke_up.listen(self._on_woke_up)
        announcements.contest_changed.listen(
            lambda contest: self.plan(contest.venue.guild) if self._needs_plan(contest) else None
        )
        announcements.entry_changed.listen(self._on_entry_changed)
        announcements.hidden_changed.listen(self._redraw_post)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> None:
        if table.over and not traits(contest.kind).has_card:
            self._update_post(table.venue.guild)

    def _update_post(self, guild: int) -> None:
        """Have today's post show who has played, if this process makes the server's posts."""
        if guild in self._alarms:
            self._presenter.request_update(guild)

    async def _redraw_post(self, guild: int) -> None:
        """Have today's post edited, since any of its lists may name someone who must no longer be shown."""
        if guild in self._alarms:
            today = (await self._servers.get_or_default(guild)).calendar.day_at(now())
            if posted := find_morning_post(await self._presenter.view(guild), today.number):
                self._presenter.reopen(guild, posted.key)

    def _needs_plan(self, contest: Contest) -> bool:
        """Return whether this open contest counts towards a season in a server that has no morning scheduled."""
        in_a_season = bool(contest.traits.season_weight) and contest.venue.chat != "direct"
        planned = contest.venue.guild in self._alarms
        return in_a_season and contest.status == "open" and not planned

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)  # only now is it known which channels there are
        self._loads.set_now(shard)

    def _on_woke_up(self, since: int) -> None:
        for shard in self._ready_shards:
            self._loads.set_now(shard)

    async def _load(self, shard: int) -> None:
        """Set the alarms of a shard's mornings, and show any post that the last process may not have sent."""
        ours = [
            each for each in await mornings.load_all(self._database) if shard_of(self._client, each.guild_id) == shard
        ]
        for morning in ours:
            self._alarms.set(morning.guild_id, morning.due if morning.due < now() + rules.MAX_SECONDS_AHEAD else now())
        for morning in ours:  # the last process may not have posted it
            if morning.post_day == morning.last_day or await seasons.unannounced_months(
                self._database, morning.guild_id
            ):
                await self._presenter.deliver(morning.guild_id)

    async def plan(self, guild: int) -> None:
        """Schedule a server's next morning for the time that its settings now say."""
        async with self._planning, self._locks[guild]:
            server = await self._servers.get_or_default(guild)
            done = rules.last_day_done(server.calendar, server.morning_time, now())
            morning = await mornings.load(self._database, guild)
            await self._save(await self._upgraded(morning, server) if morning else Morning(guild, done), server)

    async def _save(self, morning: Morning, server: Server) -> None:
        """Store a morning with its next due time, and set its alarm if this process serves the server."""
        morning = rules.correct_future_last_day(morning, server.calendar, server.morning_time, now())
        morning = replace(morning, due=rules.next_due(morning, server.calendar, server.morning_time, now()))
        served = shard_of(self._client, morning.guild_id) in self._ready_shards
        if served:
            self._alarms.set_to_retry(morning.guild_id)  # which reads it again, if the write gets no answer
        await self._database.write(mornings.save(morning))
        if served:
            self._alarms.set(morning.guild_id, morning.due)

    async def _upgraded(self, morning: Morning, server: Server) -> Morning:
        """Return a morning that format 2 stored, brought up to date.

        Any other is returned unchanged. Format 2 has made today's post already. Its past months are settled here
        without an announcement.
        """
        if morning.last_day:
            return morning
        today = server.calendar.day_at(now())
        await self._seasons.settle(morning.guild_id, announce_from=season.month_of(today.date))
        return replace(morning, last_day=today.number, first_month=season.month_of(today.date))

    async def _on_alarm(self, guild: int) -> None:
        """Begin the server's day if its morning post is due, or else save the schedule again, and then show the post.

        Do nothing if the server has no stored morning.
        """
        async with self._planning, self._locks[guild]:
            if not (morning := await mornings.load(self._database, guild)):
                return
            server = await self._servers.get_or_default(guild)
            morning = await self._upgraded(morning, server)
            if now() < rules.next_due(morning, server.calendar, server.morning_time, now()):
                await self._save(morning, server)
            else:
                await self._begin_day(morning, server, server.calendar.day_at(now()))
            await self._presenter.deliver(guild)

    async def _begin_day(self, morning: Morning, server: Server, today: Day) -> None:
        """Settle any season that has ended, and store whether today has a post.

        If there is nothing to post, settle or announce, delete the server's morning instead.
        """
        guild = morning.guild_id
        await self._seasons.settle(guild, announce_from=morning.first_month)
        played = await mornings.days_played(self._database, guild) if server.morning else ()
        last_played = max(played, default=0)
        posting = server.morning and not rules.is_inactive(today.number - 1, last_played, server.morning_since)
        unsettled = await seasons.first_unsettled(self._database, guild) is not None
        if posting or unsettled or await seasons.unannounced_months(self._database, guild):
            await self._save(replace(morning, last_day=today.number, post_day=today.number if posting else 0), server)
        else:
            await self._database.write(mornings.delete(guild))  # until a contest opens

    async def _mark_announced(self, guild: int) -> None:
        """Mark a month's champions as announced once their message is posted, or the following month has ended too."""
        view = await self._presenter.view(guild)
        for month in await seasons.unannounced_months(self._database, guild):
            if view.is_done(champions_key(month)) or month < await self._seasons.month_now(guild) - 1:
                await self._database.write(seasons.mark_announced(guild, month))
