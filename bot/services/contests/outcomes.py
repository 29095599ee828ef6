"""Redrawing a race's messages when it changes, and acting on whether they were delivered."""

from contextlib import suppress
from dataclasses import dataclass

from bot.alarms import AlarmClock, Alarms
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.contest.kinds import traits
from bot.delivery.presenter import Presenter
from bot.delivery.view import Outcome
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.tables.outcomes import GIVE_UP_SECONDS
from bot.store import contests
from bot.store.database import Database
from bot.table.table import ContestRef, Record, Table

CARD = "card"  # the keys of its messages
RESULT = "result"


@dataclass
class ContestOutcomes:
    database: Database
    contests: ContestService
    cards: Presenter[Contest]
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        # As alarms, so that they are tried again if the database fails.
        self._abandoning = Alarms(self.alarm_clock, self.abandon, ignores_wrong_clock=True)
        self._retiring = Alarms(self.alarm_clock, self._retire, ignores_wrong_clock=True)
        self.announcements.contest_changed.listen(self._on_contest_changed)
        self.announcements.entry_changed.listen(self._on_entry_changed)
        self.announcements.shout_ready.listen(self.cards.request_update)
        self.announcements.contest_delivered.listen(self._on_delivered)

    def _on_contest_changed(self, contest: Contest) -> None:
        if contest.traits.has_card:
            self.cards.redraw(contest.id, CARD)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> None:
        if traits(contest.kind).has_card:
            self.cards.redraw(contest.id, CARD)

    async def deliver_result(self, contest_id: int, reply: Reply) -> None:
        """Post a race's result by this reply, if it has closed. Where the bot cannot post, that may be the only way."""
        with suppress(Refusal):  # it has been deleted
            contest = await self.contests.get(contest_id)
            if contest.traits.has_card and contest.status == "closed":
                await self.cards.deliver(contest.id, reply)

    def _on_delivered(self, outcome: Outcome[Contest]) -> None:
        """Abandon a race whose messages cannot be delivered, or mark a closed race's result as shown."""
        contest = outcome.state
        never_seen = outcome.failed.get(CARD) == "private" and not outcome.view.message(CARD)
        is_last = outcome.view.is_done(RESULT) or outcome.view.is_done(CARD)  # an empty race has no result
        end_shown = outcome.complete and is_last
        if "gone" in outcome.failed.values() or never_seen:
            self._abandoning.set_now(contest.id)
        elif contest.status == "closed" and (end_shown or now() - contest.ends > GIVE_UP_SECONDS):
            self._retiring.set_now(contest.id)

    async def _retire(self, contest_id: int) -> None:
        await self.database.write(*contests.mark_shown(contest_id))

    async def abandon(self, contest_id: int) -> None:
        """Close a race whose channel can no longer be played in, without trying to tell it."""
        with suppress(Refusal):  # it has been deleted
            async with self.cards.batch(contest_id, None):
                await self.contests.close(contest_id)
                await self._retire(contest_id)
                self.cards.forget(contest_id)
