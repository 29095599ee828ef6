"""The public messages of a race: its card, a few announcements of busts, and its result."""

from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat import access
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.game.refusals import Refusal
from bot.services.contests.outcomes import CARD, RESULT
from bot.services.contests.service import ContestService
from bot.showing.showing import Showing
from bot.showing.wanted import Wanted, drawn
from bot.store import contests
from bot.store.database import Database
from bot.words.catalogues import Languages
from bot.words.language import Language
from cogs.farkle.contest import card, result
from cogs.farkle.contest.shouts import RaceShouts

REDRAW_INTERVAL_SECONDS = 4


@dataclass
class ContestMessages:
    """Decides which public messages a race should have.

    Unless `paced`, every change is drawn at once, as the demo needs because its clock stands still.
    """

    client: discord.Client
    database: Database
    contests: ContestService
    shouts: RaceShouts
    languages: Languages
    paced: bool

    async def wanted(self, showing: Showing) -> list[Wanted] | None:
        """Return the messages that a race should have now, or None while it is closing."""
        try:
            contest = await self.contests.get(showing.id)
        except Refusal:  # it has been deleted
            return []
        venue = contest.venue
        say = self.languages(venue.language)
        if contest.status == "closing":
            return None
        if contest.status == "open":
            first = not showing.message(CARD)
            draw = partial(self._card, contest.id, say, first=first)
            priority = Priority.CONTEST if first else Priority.REDRAW
            moved = drawn(card.moved, say)
            live = Wanted(
                CARD, venue, draw, priority=priority, rest=REDRAW_INTERVAL_SECONDS if self.paced else 0, moved=moved
            )
            return [live, *self.shouts.wanted(contest)]
        if not showing.is_final(RESULT) and await contests.awaits_result(self.database, contest.id):
            # The card stays as it is until this is up, since its buttons are the way to ask for it.
            return [Wanted(RESULT, venue, partial(self._result, contest, say), "final", priority=Priority.CONTEST)]
        return [Wanted(CARD, venue, drawn(card.closed, contest, say), "final", post=False, priority=Priority.CONTEST)]

    async def _card(self, contest_id: int, say: Language, *, first: bool) -> Screen:
        contest = await self.contests.get(contest_id)  # as it is now, after any wait for the pacer
        if access.role_is_gone(self.client, contest.venue.guild, contest.role):
            contest = replace(contest, role=0)
        return card.screen(contest, await self.contests.standings(contest_id), now(), say, first=first)

    async def _result(self, contest: Contest, say: Language) -> Screen:
        return result.race(contest, await self.contests.standings(contest.id), say)
