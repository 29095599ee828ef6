"""Redrawing a race's messages when it changes, and acting on whether they were delivered."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.time import now
from bot.contest.contest import Contest
from bot.contest.kinds import traits
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.services.tables.outcomes import GIVE_UP
from bot.services.tables.sessions import Sessions
from bot.showing.presenter import Presenter
from bot.showing.showing import Outcome
from bot.store import contests
from bot.store.database import Database
from bot.table.table import ContestRef, Record, Table

CARD = "card"  # the keys of its messages
RESULT = "result"


@dataclass
class ContestOutcomes:
    database: Database
    contests: ContestService
    sessions: Sessions
    cards: Presenter
    tables: Presenter
    announcements: Announcements

    def __post_init__(self) -> None:
        self.announcements.contest_changed.listen(self._on_contest_changed)
        self.announcements.entry_changed.listen(self._on_entry_changed)
        self.cards.listeners.append(self._on_outcome)
        self.tables.listeners.insert(0, self._on_table_shown)  # while a finished table is still in memory

    def _on_contest_changed(self, contest: Contest) -> None:
        if contest.traits.has_card:
            self.cards.changed(contest.id, CARD)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> None:
        if traits(contest.kind).has_card:
            self.cards.changed(contest.id, CARD)

    async def _on_table_shown(self, outcome: Outcome) -> None:
        """Post a closed race's result in reply to an entrant's last click.

        Where the bot cannot post, that may be the only way.
        """
        with suppress(Refusal):
            table = await self.sessions.get(outcome.showing.id)
            if table.contest and table.over and outcome.reply:
                contest = await self.contests.get(table.contest.id)
                if contest.traits.has_card and contest.status == "closed":
                    await self.cards.show(contest.id, outcome.reply)

    async def _on_outcome(self, outcome: Outcome) -> None:
        """Abandon a race whose messages cannot be delivered, or mark a closed race's result as shown."""
        with suppress(Refusal):  # it has been deleted
            contest = await self.contests.get(outcome.showing.id)
            never_seen = outcome.failed.get(CARD) == "private" and not outcome.showing.message(CARD)
            end_shown = outcome.complete and outcome.showing.is_final(RESULT)  # and not only the card before it
            if "gone" in outcome.failed.values() or never_seen:
                await self.abandon(contest.id)
            elif contest.status == "closed" and (end_shown or now() - contest.ends > GIVE_UP):
                await self.database.write(*contests.mark_shown(contest.id))

    async def abandon(self, contest_id: int) -> None:
        """Close a race whose channel can no longer be played in, without trying to tell it."""
        async with self.cards.answering(contest_id, None) as showing:
            await self.contests.close(contest_id)
            await self.database.write(*contests.mark_shown(contest_id))
            showing.restore({})
