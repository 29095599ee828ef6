"""Telling the channel of a race's loudest busts, but not so often that they bury its card."""

from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache
from msgspec.structs import replace

from bot.chat.background import Work
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import Contest
from bot.delivery.desired import DesiredMessage, as_render
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.contests.service import ContestService
from bot.table import highlights
from bot.table.table import ContestRef, Record, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from cogs.farkle.play import blast, turns

MAX_SHOUTS = 8  # busts that get a message of their own in one race
SHOUT_INTERVAL_SECONDS = 60
CACHE_SIZE = 100


@dataclass
class RaceShouts:
    contests: ContestService
    worker: Worker
    announcements: Announcements
    languages: Languages
    emojis: Emojis
    # The latest shout of each contest, by its id.
    _latest: TTLCache[int, DesiredMessage] = field(default_factory=lambda: TTLCache(CACHE_SIZE, SHOUT_INTERVAL_SECONDS))

    def __post_init__(self) -> None:
        self.announcements.entry_changed.listen(self._on_entry_changed)
        self.announcements.person_erased.listen(self._latest.clear)  # one that is waiting may name them

    def desired(self, contest: Contest) -> list[DesiredMessage]:
        """Return the race's announcement of a bust in a list, if one was made in the last minute."""
        return [latest] if (latest := self._latest.get(contest.id)) else []

    def _on_entry_changed(self, table: Table, contest: ContestRef, record: Record | None) -> Work | None:
        return self._shout(table, record, contest.id) if record and highlights.is_loudest(record) else None

    async def _shout(self, table: Table, record: Record, contest_id: int) -> None:
        """Announce a bust in the race's channel, unless its player is hidden or the race allows no shout now."""
        if await self.contests.is_hidden(contest_id, table.host):
            return
        before = await self.contests.get(contest_id)
        say = self.languages(before.venue.language)
        contest = await self.contests.change(contest_id, partial(_with_shout_if_allowed, table.id))
        has_new_shout = len(contest.shouts) > len(before.shouts)
        if has_new_shout and contest.shouts[-1][1] == table.id:
            files = {blast.FILE_NAME: await blast.draw(record, self.worker, table.host, say)}
            card = turns.record(table, record, say, self.emojis, [blast.part(record, say)])
            render = as_render(Screen, [card], files=files, silent=True)
            key = f"shout:{len(contest.shouts)}"
            self._latest[contest_id] = DesiredMessage(key, contest.venue, render, "once", priority=Priority.REDRAW)
            self.announcements.shout_ready.announce(contest_id)


def _may_shout(contest: Contest) -> bool:
    rested = not contest.shouts or now() - contest.shouts[-1][0] >= SHOUT_INTERVAL_SECONDS
    heard = contest.traits.has_card and contest.status == "open" and contest.venue.bot_can_post and not contest.quiet
    return heard and rested and len(contest.shouts) < MAX_SHOUTS


def _with_shout_if_allowed(table_id: int, contest: Contest) -> Contest:
    return replace(contest, shouts=(*contest.shouts, (now(), table_id))) if _may_shout(contest) else contest
