"""The morning post, and the post that announces a season's champion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.components import GOLD, Style, button, card, row
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest import season
from bot.contest.contest import Contest
from bot.contest.entries import Entry
from bot.contest.morning import Morning
from bot.delivery.desired import Desired, DesiredMessage
from bot.delivery.transport import Transport
from bot.delivery.view import View
from bot.league.standing import Tally, ranked
from bot.services.contests.dailies import DailyService
from bot.services.contests.mornings import champions_key, find_morning_post, morning_key
from bot.services.contests.seasons import MEDAL, Seasons
from bot.services.contests.service import ContestService
from bot.services.servers import Servers, public_language
from bot.store import contests, mornings, nights, seasons
from bot.store.database import Database
from bot.store.seasons import Activity, Title
from bot.table.calendar import Day
from bot.table.server import Server
from bot.table.table import Venue
from bot.words.catalogues import Languages
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import dotted, lines, mention, small
from bot.words.players import and_more, board_names, placing, truncated_list
from cogs.farkle.contest import buttons, result, words
from cogs.farkle.contest.messages import REDRAW_INTERVAL_SECONDS
from cogs.guidance.buttons import ShowSeason
from cogs.guidance.start_buttons import PlayDaily

LEADERS = 3
FINAL_PLACES = 5
MAX_NAMED = 10  # in one list


@dataclass
class MorningPosts:
    client: discord.Client
    database: Database
    servers: Servers
    contests: ContestService
    dailies: DailyService
    seasons: Seasons
    transport: Transport
    languages: Languages
    paced: bool  # as a race's card is

    async def load(self, subject_id: int) -> int:
        return subject_id

    async def desired(self, guild: int, view: View) -> Desired:
        """Return the posts that are due in a server: last month's champions, and today's morning post."""
        server = await self.servers.get_or_default(guild)
        say = self.languages(public_language(self.client, guild, server))
        today = server.calendar.day_at(now())
        month = season.month_of(today.date) - 1
        posts = []
        if month in await seasons.unannounced_months(self.database, guild):
            titles = [title for title in await self.seasons.titles(guild, month) if title.month == month]
            if titles and (venue := await self._champions_venue(guild, server)):
                render = partial(self._champions, guild, server, titles, say)
                posts.append(
                    DesiredMessage(champions_key(month), venue, render, "final", priority=Priority.MORNING_POST)
                )
        planned = await mornings.load(self.database, guild)
        if planned and (post := await self._desired_morning(planned, server, today, view, say)):
            posts.append(post)
        return Desired(posts)

    async def _desired_morning(
        self, planned: Morning, server: Server, today: Day, view: View, say: Language
    ) -> DesiredMessage | None:
        """Return today's post, or None if there is none. One that is up stays where it is, whatever the settings.

        It is live only once it is up and someone has finished, so it is never posted twice.
        """
        posted = find_morning_post(view, today.number)
        channel = posted.channel if posted and posted.channel else server.morning
        if not channel or planned.last_day < today.number:
            return None
        guild = planned.guild_id
        is_posted = posted is not None
        finished = await self._finished(guild, today)
        # If it was off or paused this morning, the first person to finish brings it.
        if not (planned.post_day == today.number or is_posted or finished):
            return None
        return DesiredMessage(
            posted.key if posted else morning_key(today.number, channel),
            Venue(guild, channel),
            partial(self._morning, guild, server, today, finished, say),
            "live" if is_posted and finished else "final",
            version=[(entry.game_id, entry.name) for entry in finished],
            edit_only=is_posted,
            priority=Priority.REDRAW if is_posted else Priority.MORNING_POST,
            debounce_seconds=REDRAW_INTERVAL_SECONDS if self.paced else 0,
        )

    async def _finished(self, guild: int, today: Day) -> list[Entry]:
        """Return the listed entries that have finished today's daily, in the order in which they began."""
        daily = await contests.daily(self.database, guild, today.number)
        entries = await self.contests.standings(daily.id) if daily else []
        return sorted((entry for entry in entries if not entry.playing), key=lambda entry: entry.game_id)

    async def _champions_venue(self, guild: int, server: Server) -> Venue | None:
        """Return the morning post's channel or else the night's, preferring one where the bot may post."""
        night = await nights.load(self.database, guild)
        venues = [Venue(guild, channel) for channel in (server.morning, night.channel_id if night else 0) if channel]
        return next(filter(self.transport.may_post, venues), venues[0] if venues else None)

    async def _morning(
        self, guild: int, server: Server, today: Day, finished: Sequence[Entry], say: Language
    ) -> Screen:
        entries: list[Entry] = []
        if yesterday := await contests.daily(self.database, guild, today.number - 1):
            yesterday = await self.contests.current(yesterday.id)
            entries = await self.contests.standings(yesterday.id)
        month = season.month_of(today.date)
        leaders = season_leaders(await self.seasons.tallies(guild, month), month, say)
        running = await self.dailies.server_streak(guild, server.calendar)
        return morning(yesterday, entries, running, leaders, finished, say)

    async def _champions(self, guild: int, server: Server, titles: Sequence[Title], say: Language) -> Screen:
        month = titles[0].month
        before = await seasons.activity(self.database, guild, month - 1)
        during = await seasons.activity(self.database, guild, month)
        table = await self.seasons.tallies(guild, month)
        return champions(titles, table, during, before, say, quiet=server.quiet)


def morning(
    yesterday: Contest | None,
    entries: Sequence[Entry],
    streak: int,
    leaders: str | None,
    finished: Sequence[Entry],
    say: Language,
) -> Screen:
    """Return the morning post: yesterday's podium, the streak, the season's leaders, and who has `finished` today."""
    played = None
    if yesterday and entries:
        played = lines(
            say.plural("**Yesterday, {count} person played:**", "**Yesterday, {count} people played:**", len(entries)),
            *result.podium(entries, words.names(entries, say), say),
            None if yesterday.par is None else small(say("Par was **{points}**.", points=yesterday.par)),
        )
    running = say.plural(
        "🔥 This server has played **{count} day** running.",
        "🔥 This server has played **{count} days** running.",
        streak,
    )
    choices = row(
        button(say("Play"), PlayDaily(), Style.PRIMARY),
        button(say("All places"), buttons.ShowPlaces(yesterday.id)) if yesterday and entries else None,
    )
    heading = say("### ☀️ Today's dice are ready")
    news = lines(heading, played, running if streak else None)
    return Screen([card(GOLD, news, leaders, _played_today(finished, say), choices)], silent=True)


def _played_today(finished: Sequence[Entry], say: Language) -> str | None:
    """Return the line that names today's finishers. It has no scores, which would hint at the dice."""
    if not finished:
        return None
    names = list(words.names(finished, say).values())
    return say("**Played today:** {names}", names=truncated_list(names, MAX_NAMED, say))


def season_leaders(tallies: Sequence[Tally], month: int, say: Language) -> str | None:
    if not tallies:
        return None
    return lines(
        say("**Season leaders, {month}**", month=say.month(season.first_date(month))), _top(tallies, LEADERS, say)
    )


def _top(tallies: Sequence[Tally], places: int, say: Language) -> str:
    """Return the lines of a season's table for the first `places` places, ties included."""
    standings = [standing for standing in ranked(tallies) if standing.place <= places]
    names = board_names({tally.user_id: (tally.name, tally.username) for tally in tallies}, say)
    points = {tally.user_id: tally.figure for tally in tallies}
    rows = (
        dotted(
            placing(place, escape_markdown(names[total.user_id]), medal=False), words.points(points[total.user_id], say)
        )
        for place, total in standings[:MAX_NAMED]
    )
    return lines(*rows, and_more(len(standings) - MAX_NAMED, say))


def champions(
    titles: Sequence[Title], table: Sequence[Tally], during: Activity, before: Activity, say: Language, *, quiet: bool
) -> Screen:
    """Return the post that announces a month's champions, with its final table and activity."""
    users = [title.user_id for title in titles]
    month = titles[0].month
    names = truncated_list([mention(user) for user in users], MAX_NAMED, say)
    headline = say.plural(
        "# {medal} {names} is champion of {month}!",
        "# {medal} {names} are champions of {month}!",
        len(users),
        medal=MEDAL,
        names=names,
        month=say.month(season.first_date(month)),
    )
    words_below = lines(
        say("The champion wears {medal} for a month.", medal=MEDAL),
        _activity(month, during, say),
        _activity(month - 1, before, say) if before.games else None,
    )
    choices = row(button(say("Play"), PlayDaily(), Style.PRIMARY), button(say("All places"), ShowSeason(month)))
    shown = card(GOLD, headline, _top(table, FINAL_PLACES, say), words_below, choices)
    return Screen([shown], ping=() if quiet else users[:MAX_NAMED], silent=quiet)


def _activity(month: int, activity: Activity, say: Language) -> str | None:
    players = say.plural("{count} player", "{count} players", activity.players)
    games = say.plural("{count} game", "{count} games", activity.games)
    return small(dotted(say.month(season.first_date(month)), players, games))
