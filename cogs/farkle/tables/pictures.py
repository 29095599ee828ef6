"""The loudest FAARKLEs' pictures. One is drawn after its card is up, so that the next board never waits for it."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.chat.background import Work
from bot.delivery.view import Outcome, View
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.services.tables import keys
from bot.table import highlights, modes, pages
from bot.table.table import Layout, Record, Table
from bot.words.catalogues import Languages
from cogs.farkle.play import blast

CACHE_SIZE = 20


@dataclass
class BustPictures:
    worker: Worker
    languages: Languages
    announcements: Announcements
    _cache: LRUCache[tuple[int, int], bytes] = field(default_factory=lambda: LRUCache(CACHE_SIZE))  # by table and page

    def __post_init__(self) -> None:
        self.announcements.table_delivered.listen(self._on_delivered)

    def cached(self, table: Table, bust: Record) -> bytes | None:
        return self._cache.get((table.id, bust.page))

    async def draw(self, table: Table, bust: Record) -> None:
        """Draw a bust's picture into the cache, if it is loud enough for one and has none."""
        if self._lacks_picture(table, bust):
            say = self.languages(table.venue.language)
            self._cache[table.id, bust.page] = await blast.draw(bust, self.worker, table.host, say)

    def _lacks_picture(self, table: Table, bust: Record) -> bool:
        return highlights.is_loudest(bust) and not self.cached(table, bust)

    def _on_delivered(self, outcome: Outcome[Table]) -> Work | None:
        table = outcome.state
        for delivery in outcome.delivered:
            bust = _pictured_bust(table, outcome.view, delivery.key)
            if bust and self._lacks_picture(table, bust):
                return self._draw_and_announce(outcome, bust, delivery.key)
        return None

    async def _draw_and_announce(self, outcome: Outcome[Table], bust: Record, key: str) -> None:
        await self.draw(outcome.state, bust)
        self.announcements.picture_drawn.announce(outcome.state.id, key, outcome.view.reply)


def shows_on_board(table: Table, layout: Layout) -> bool:
    """Return whether a bust that heads the board has its picture there, as it does until the next throw."""
    if layout.has_pages or not table.game or modes.shows_round_card(table):
        return False
    return table.over or not any(turn.throws for turn in table.game.turns)


def _pictured_bust(table: Table, view: View, key: str) -> Record | None:
    layout = keys.layout(table, view)
    if key != keys.live(table, view):
        page = keys.page_of(key)
        return None if page is None else highlights.worst_bust(pages.records_of_past_page(table, page))
    if shows_on_board(table, layout):
        return highlights.worst_bust(modes.of(table).leading_records(table, layout))
    return None
