"""Telling the channel of a race's loudest busts, but not so often that they bury its card."""

from contextlib import suppress
from functools import partial

from discord.ext import commands
from msgspec.structs import replace

from bot.chat.background import Background
from bot.chat.delivery import Undelivered
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.services.analysis.worker import Worker
from bot.services.contests.service import ContestService
from bot.table import drama
from bot.table.table import ContestRef, Record, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.play import blast, turns

MOST_SHOUTS = 8  # busts that get a message of their own in one race, and the seconds between them
BETWEEN_SHOUTS = 60


class RaceShouts(commands.Cog):
    def __init__(
        self,
        contests: ContestService,
        messages: ContestMessages,
        worker: Worker,
        background: Background,
        languages: Languages,
        emojis: Emojis,
    ) -> None:
        self._contests = contests
        self._messages = messages
        self._worker = worker
        self._background = background
        self._languages = languages
        self._emojis = emojis

    @commands.Cog.listener()
    async def on_entry_changed(self, table: Table, contest_ref: ContestRef, record: Record | None) -> None:
        if record and drama.is_loudest(record) and _may_shout(await self._contests.get(contest_ref.id)):
            self._background.start(self._shout(table, record, contest_ref.id))

    async def _shout(self, table: Table, record: Record, contest_id: int) -> None:
        before = await self._contests.get(contest_id)
        say = self._languages(before.place.language)
        contest = await self._contests.change(contest_id, partial(_shouting, table.id))
        if contest.shouts[len(before.shouts) :] and contest.shouts[-1][1] == table.id:
            screen = Screen([turns.record(table, record, say, self._emojis)], silent=True)
            with suppress(Undelivered):
                await self._messages.delivery(contest, None).post(
                    await blast.with_pictures(screen, [record], self._worker, say)
                )


def _may_shout(contest: Contest) -> bool:
    rested = not contest.shouts or now() - contest.shouts[-1][0] >= BETWEEN_SHOUTS
    heard = contest.traits.has_card and contest.status == "open" and contest.place.bot_can_post and not contest.quiet
    return heard and rested and len(contest.shouts) < MOST_SHOUTS


def _shouting(table_id: int, contest: Contest) -> Contest:
    return replace(contest, shouts=(*contest.shouts, (now(), table_id))) if _may_shout(contest) else contest
