"""Keeping a contest's public messages in step with it, at a pace that a channel can take."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from discord.ext import commands, tasks
from msgspec.structs import replace

from bot.alarms import AlarmClock, Retries
from bot.chat.background import Background
from bot.chat.delivery import Deliveries, Delivery, Undelivered
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.contest.contest import HOUR, Contest
from bot.contest.kinds import traits
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.locks import Locks
from bot.store.database import StoreError
from bot.table.table import ContestRef, Record, Table
from bot.words.catalogues import Languages
from cogs.farkle.contest import card, result

log = logging.getLogger(__name__)
EVERY = 4  # seconds between one card's redraws, at least
GIVE_UP = 30 * 24 * HOUR  # on a result that nobody has come back for
FRESH_REPLY = 300  # seconds; an older one may not last until the result


class ContestMessages(commands.Cog):
    """Without `paced`, as in the demo, whose clock stands still, every change is drawn at once."""

    def __init__(
        self,
        contests: ContestService,
        deliveries: Deliveries,
        pacer: Pacer,
        alarm_clock: AlarmClock,
        announcements: Announcements,
        background: Background,
        languages: Languages,
        *,
        paced: bool,
    ) -> None:
        self._contests = contests
        self._deliveries = deliveries
        self._pacer = pacer
        self._background = background
        self._languages = languages
        self._paced = paced
        self._locks = Locks()
        self._retries = Retries(alarm_clock, self._update_in_turn)
        self._behind: set[int] = set()  # the cards that are out of date
        self._redrawing: set[int] = set()  # those with a redraw waiting or under way
        self._replies: dict[int, Reply] = {}  # where the bot cannot post: an answer that reaches each card
        announcements.contest_changed.listen(self._on_contest_changed)
        announcements.entry_changed.listen(self._on_entry_changed)

    async def cog_unload(self) -> None:
        self._redraw_cards.cancel()

    def _on_contest_changed(self, contest: Contest) -> None:
        if contest.status == "counted":
            self._background.start(self._update_in_turn(contest.id))
        elif contest.status == "open" and contest.traits.has_card:
            self.redraw_soon(contest.id)
            if not contest.message:
                self._start_redraw(contest.id)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> None:
        if traits(contest.kind).has_card:
            self.redraw_soon(contest.id)

    def redraw_soon(self, contest_id: int) -> None:
        self._behind.add(contest_id)
        if not self._paced:
            self._start_redraw(contest_id)
        elif not self._redraw_cards.is_running():
            self._redraw_cards.start()

    @tasks.loop(seconds=EVERY)
    async def _redraw_cards(self) -> None:
        if not self._behind:
            self._redraw_cards.stop()  # at once: after cancel() it would count as running a little longer
        for contest_id in list(self._behind):
            self._start_redraw(contest_id)

    def _start_redraw(self, contest_id: int) -> None:
        """A redraw that is waiting, or a retry, will draw the latest state, so no second one joins it."""
        if contest_id in self._retries:
            self._behind.discard(contest_id)
        elif contest_id not in self._redrawing:
            self._redrawing.add(contest_id)
            self._background.start(self._redraw(contest_id))

    async def _redraw(self, contest_id: int) -> None:
        try:
            contest = await self._contests.get(contest_id)
            if contest.status != "open":
                self._behind.discard(contest_id)
                return
            async with self._pacer.turn(_priority(contest)), self.lock(contest_id):
                if contest_id in self._behind:  # else a click has drawn it meanwhile
                    await self.draw(contest_id, None)
        except Refusal:  # it has been deleted
            self._behind.discard(contest_id)
        finally:
            self._redrawing.discard(contest_id)
        if contest_id in self._behind and not self._paced:
            self._start_redraw(contest_id)

    async def _update_in_turn(self, contest_id: int) -> None:
        async with self._pacer.turn(_priority(await self._contests.get(contest_id))):
            await self.update(contest_id)

    def delivery(self, contest: Contest, reply: Reply | None = None) -> Delivery:
        venue = contest.venue
        return self._deliveries.to(venue.guild, venue.channel, reply, use_bot_token=venue.bot_can_post)

    def keep_for_redraws(self, contest: Contest, reply: Reply) -> bool:
        """Keep a click on the card for redrawing it, if there is no other way to it. Say whether it was kept."""
        kept = self._replies.get(contest.id)
        if contest.venue.bot_can_post or (kept and kept.reaches(contest.message) and kept.age < FRESH_REPLY):
            return False
        self._replies[contest.id] = reply
        return True

    def lock(self, contest_id: int) -> asyncio.Lock:
        """Keep a contest's messages in order."""
        return self._locks[contest_id]

    async def update(self, contest_id: int, reply: Reply | None = None) -> None:
        async with self.lock(contest_id):
            await self.draw(contest_id, reply)

    async def post_result(self, contest_id: int, reply: Reply) -> None:
        """Post a result that is waiting for a click, in answer to one that was not on its card."""
        contest = await self._contests.get(contest_id)
        if contest.status == "counted" and contest.traits.has_card:
            async with self.lock(contest_id):
                if (await self._contests.get(contest_id)).status == "counted":
                    await self.draw(contest_id, reply)

    async def draw(self, contest_id: int, reply: Reply | None) -> None:
        """Bring the channel up to date, from the state alone, for a caller that holds the contest's `lock`."""
        self._behind.discard(contest_id)
        try:
            contest = await self._contests.get(contest_id)
            await self._draw(contest, reply)
        except Undelivered as failure:
            if failure.transient:
                self._retries.schedule(contest_id)
                return
            if contest.status == "open" and failure.closed:
                await self._contests.close(contest_id)
            elif contest.status == "open" and failure.made_private and not contest.message:
                await self._mark_over(await self._contests.close(contest_id))  # unseen, it must not hold its channel
            elif contest.status == "counted" and (failure.closed or now() - contest.ends > GIVE_UP):
                await self._mark_over(contest)
        except StoreError as error:
            log.error("%s Contest %d will be shown later.", error, contest_id)
            self._retries.schedule(contest_id)
            return
        self._retries.cancel(contest_id)

    async def _draw(self, contest: Contest, reply: Reply | None) -> None:
        if not contest.traits.has_card:
            if contest.status == "counted":  # as format 2 left it
                await self._mark_over(contest)
        elif contest.status == "open":
            await self._draw_card(contest, reply)
        elif contest.status == "counted":
            await self._post_result(contest, reply)
        elif contest.status == "over" and reply and reply.message:
            closed = card.closed(contest, self._languages(contest.venue.language))
            await self.delivery(contest, reply).edit(reply.message, closed)

    async def _draw_card(self, contest: Contest, reply: Reply | None) -> None:
        say = self._languages(contest.venue.language)
        shown = (
            replace(contest, role=0) if self._deliveries.role_is_gone(contest.venue.guild, contest.role) else contest
        )
        screen = card.screen(shown, await self._contests.standings(contest.id), now(), say)
        kept = self._replies.get(contest.id)
        if kept and kept.reaches(contest.message) and not (reply and reply.reaches(contest.message)):
            reply = kept
        elif reply and not contest.venue.bot_can_post:
            self._replies[contest.id] = reply
        delivery = self.delivery(contest, reply)
        if contest.message:
            try:
                await delivery.edit(contest.message, screen)
                return
            except Undelivered as failure:
                out_of_reach = reply and not (contest.venue.bot_can_post or failure.transient or failure.closed)
                if not (failure.needs_new_message or out_of_reach):
                    raise
        message = await delivery.post(screen, once_as=f"card:{contest.id}:{contest.message}")
        changed_meanwhile = contest.id in self._behind
        await self._contests.change(contest.id, partial(replace, message=message))
        if not changed_meanwhile:
            self._behind.discard(contest.id)  # noting its message shows nothing new

    async def _post_result(self, contest: Contest, reply: Reply | None) -> None:
        earlier = self._replies.get(contest.id)
        say = self._languages(contest.venue.language)
        screen = result.race(contest, await self._contests.standings(contest.id), say)
        await self.delivery(contest, reply or earlier).post(screen, once_as=f"result:{contest.id}")
        await self._mark_over(contest)
        if contest.message:  # last, since until the result is up its buttons are the way to ask for it
            reaching = reply if reply and reply.reaches(contest.message) else earlier
            with suppress(Undelivered):
                await self.delivery(contest, reaching).edit(contest.message, card.closed(contest, say))

    async def _mark_over(self, contest: Contest) -> None:
        self._replies.pop(contest.id, None)
        with suppress(Refusal):
            await self._contests.change(contest.id, partial(replace, status="over"))


def _priority(contest: Contest) -> Priority:
    return Priority.REDRAW if contest.status == "open" and contest.message else Priority.CONTEST
