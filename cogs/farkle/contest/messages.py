"""The public messages of a race: its card, a few announcements of busts, and its result."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat import access
from bot.chat.failures import FAILURES
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.contest.night import next_after
from bot.delivery.desired import Desired, DesiredMessage, as_render
from bot.delivery.view import View
from bot.game.refusals import Refusal
from bot.services.contests.outcomes import CARD, RESULT
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.store import contests, nights
from bot.store.database import Database
from bot.table.table import Venue
from bot.words.catalogues import Languages
from bot.words.language import Language
from cogs.farkle.contest import card, result
from cogs.farkle.contest.shouts import RaceShouts

REDRAW_INTERVAL_SECONDS = 4


@dataclass
class ContestSubject:
    """Decides which public messages a race should have.

    Unless `paced`, every change is drawn at once, as the demo needs because its clock stands still.
    """

    client: discord.Client
    database: Database
    servers: Servers
    contests: ContestService
    shouts: RaceShouts
    languages: Languages
    paced: bool

    async def load(self, subject_id: int) -> Contest | None:
        try:
            return await self.contests.get(subject_id)
        except Refusal:
            return None

    async def desired(self, contest: Contest, view: View) -> Desired | None:
        """Return the messages that a race should have now, or None while it is closing."""
        venue = contest.venue
        say = self.languages(venue.language)
        if contest.status == "closing":
            return None
        if contest.status == "open":
            first = not view.message(CARD)
            live = DesiredMessage(
                CARD,
                venue,
                partial(self._card, contest.id, say, first=first),
                priority=Priority.CONTEST if first else Priority.REDRAW,
                debounce_seconds=REDRAW_INTERVAL_SECONDS if self.paced else 0,
                render_extra=as_render(card.moved, say),
            )
            return Desired([live, *self.shouts.desired(contest)])
        awaits_result = await contests.awaits_result(self.database, contest.id)
        entries = await self.contests.standings(contest.id)
        if entries and awaits_result and not view.is_done(RESULT):
            # The card stays as it is until this is up, since its buttons are the way to ask for it.
            render = as_render(result.race, contest, entries, say)
            return Desired([DesiredMessage(RESULT, venue, render, "final", priority=Priority.CONTEST)])
        render = as_render(card.closed, contest, say) if entries else partial(self._empty, contest, say)
        closed = DesiredMessage(
            CARD, venue, render, "final", edit_only=True, priority=Priority.CONTEST, render_extra=render
        )
        return Desired([closed], stored=awaits_result)

    async def _card(self, contest_id: int, say: Language, *, first: bool) -> Screen:
        contest = await self.contests.get(contest_id)  # as it is now, after any wait for the pacer
        if access.role_is_gone(self.client, contest.venue.guild, contest.role):
            contest = replace(contest, role=0)
        return card.screen(contest, await self.contests.standings(contest_id), now(), say, first=first)

    async def _empty(self, contest: Contest, say: Language) -> Screen:
        """Return the last card of a race that nobody played, which gets no result."""
        night = await nights.load(self.database, contest.venue.guild) if contest.traits.crowns else None
        if not night or not await self._is_seen_from(contest.venue, night.channel_id):
            return card.closed(contest, say)
        calendar = (await self.servers.get_or_default(contest.venue.guild)).calendar
        # After an outage, the schedule may not have caught up yet.
        due = night.due if night.due > now() else next_after(night, calendar, now())
        return card.next_night(contest, due, say)

    async def _is_seen_from(self, venue: Venue, channel: int) -> bool:
        """Return whether all who read a venue are known to see another channel too."""
        if channel == venue.channel:
            return True
        guild = self.client.get_guild(venue.guild)
        with suppress(*FAILURES):
            return guild is not None and await access.is_public(guild, channel)
        return False
