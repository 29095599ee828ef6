"""Telling the channel of a race's loudest busts, but not so often that they bury its card."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.chat.background import Work
from bot.chat.delivery import Undelivered
from bot.chat.pacer import Pacer, Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.table import drama
from bot.table.table import ContestRef, Record, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.play import blast, turns

MOST_SHOUTS = 8  # busts that get a message of their own in one race, and the seconds between them
BETWEEN_SHOUTS = 60


class RaceShouts:
    def __init__(
        self,
        contests: ContestService,
        messages: ContestMessages,
        worker: Worker,
        pacer: Pacer,
        announcements: Announcements,
        languages: Languages,
        emojis: Emojis,
    ) -> None:
        self._contests = contests
        self._messages = messages
        self._worker = worker
        self._pacer = pacer
        self._languages = languages
        self._emojis = emojis
        announcements.entry_changed.listen(self._on_entry_changed)

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> Work | None:
        return self._shout(table, record, contest.id) if record and drama.is_loudest(record) else None

    async def _shout(self, table: Table, record: Record, contest_id: int) -> None:
        if await self._contests.is_hidden(contest_id, table.host):
            return
        before = await self._contests.get(contest_id)
        say = self._languages(before.venue.language)
        contest = await self._contests.change(contest_id, partial(_shouting, table.id))
        if contest.shouts[len(before.shouts) :] and contest.shouts[-1][1] == table.id:
            screen = Screen([turns.record(table, record, say, self._emojis)], silent=True)
            screen = await blast.with_pictures(screen, [record], self._worker, table.host, say)
            async with self._pacer.turn(Priority.REDRAW):
                with suppress(Undelivered):
                    await self._messages.delivery(contest).post(screen)


def _may_shout(contest: Contest) -> bool:
    rested = not contest.shouts or now() - contest.shouts[-1][0] >= BETWEEN_SHOUTS
    heard = contest.traits.has_card and contest.status == "open" and contest.venue.bot_can_post and not contest.quiet
    return heard and rested and len(contest.shouts) < MOST_SHOUTS


def _shouting(table_id: int, contest: Contest) -> Contest:
    return replace(contest, shouts=(*contest.shouts, (now(), table_id))) if _may_shout(contest) else contest
