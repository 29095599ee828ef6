"""A FAARKLE's card after it is posted: the yells at it, and the loudest one's picture."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.background import BackgroundTasks
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.game.refusals import Refusal
from bot.services.analysis.worker import Worker
from bot.services.tables import keys
from bot.services.tables.actions import Actions
from bot.services.tables.sessions import Sessions
from bot.services.tables.yells import Yells
from bot.showing.presenter import Presenter
from bot.showing.showing import Outcome, Showing
from bot.showing.wanted import Wanted
from bot.store import yells
from bot.store.database import Database
from bot.table import highlights, pages
from bot.table.table import Record, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from cogs.farkle.play import blast, faarkle, turns
from cogs.farkle.play.buttons import LATEST_BUST, Yell
from cogs.farkle.tables.screens import TableScreens

RECENT = 20  # pictures kept, for cards that are drawn again


@dataclass
class BustCards:
    database: Database
    sessions: Sessions
    actions: Actions
    yells: Yells
    presenter: Presenter
    screens: TableScreens
    worker: Worker
    background: BackgroundTasks
    languages: Languages
    emojis: Emojis
    _pictures: LRUCache[tuple[int, int], bytes] = field(default_factory=lambda: LRUCache(RECENT))  # by table and page

    def __post_init__(self) -> None:
        self.presenter.listeners.insert(0, self._on_outcome)  # while a finished table is still in memory

    def past_page(self, table: Table, records: Sequence[Record], names: Sequence[str] = ()) -> Screen:
        cards = turns.cards(table, records, self.languages(table.venue.language), self.emojis)
        return self._dress(Screen(cards, silent=True), table, records, names, picture=True)

    async def current_page(self, table: Table) -> Screen:
        """A quiet game's FAARKLE heads its board, and has its picture until the next throw."""
        screen = await self.screens.table(table)
        records = pages.leading_records(table) if table.options.quiet else ()
        if not (bust := highlights.worst_bust(records)):
            return screen
        names = () if table.venue.private else await yells.names(self.database, table.id, bust.page)
        return self._dress(screen, table, records, names, picture=_before_a_throw(table))

    def _dress(
        self, screen: Screen, table: Table, records: Sequence[Record], names: Sequence[str], *, picture: bool
    ) -> Screen:
        say = self.languages(table.venue.language)
        for index, record in faarkle.find_bust_card(screen.cards, records):
            if not table.venue.private:
                cards = list(screen.cards)
                yell = (
                    Yell(table.id, LATEST_BUST, "board") if table.options.quiet else Yell(table.id, record.page, "card")
                )
                cards[index] = faarkle.with_yell(cards[index], yell, names, say)
                screen = dataclasses.replace(screen, cards=cards)
            if picture and (drawn := self._pictures.get((table.id, record.page))):
                screen = blast.with_pictures(screen, records, {record: drawn}, say)
        return screen

    async def yell(self, reply: Reply, pressed: Yell) -> None:
        table = await self.actions.table(reply, pressed.table)
        page = highlights.latest_bust_page(table) if pressed.page == LATEST_BUST else pressed.page
        records = await self.yells.add(table, page, reply)
        table = replace(table, options=replace(table.options, quiet=pressed.on == "board"))
        if pressed.on == "board" and not table.over:
            await self.actions.redraw(reply, table)
            return
        await self._draw_picture(table, records)  # which a restart has lost
        by_clicks = replace(table, venue=replace(table.venue, reach="clicks"))
        await self._amend(by_clicks, records, reply.message, reply)

    async def _amend(self, table: Table, records: Sequence[Record], message: int, reply: Reply | None) -> None:
        page = records[-1].page

        async def wanted() -> Wanted:
            names = await yells.names(self.database, table.id, page)

            async def draw() -> Screen:
                return await self.current_page(table) if table.options.quiet else self.past_page(table, records, names)

            return Wanted("card", table.venue, draw, version=(names, (table.id, page) in self._pictures), post=False)

        await self.presenter.amend(message, wanted, reply)

    def _lacks_picture(self, table: Table, records: Sequence[Record]) -> Record | None:
        bust = highlights.worst_bust(records)
        return bust if bust and highlights.is_loudest(bust) and (table.id, bust.page) not in self._pictures else None

    async def _draw_picture(self, table: Table, records: Sequence[Record]) -> None:
        if bust := self._lacks_picture(table, records):
            say = self.languages(table.venue.language)
            self._pictures[table.id, bust.page] = await blast.draw(bust, self.worker, table.host, say)

    async def _on_outcome(self, outcome: Outcome) -> None:
        """The picture is added afterwards, so that the next board never waits for it."""
        with suppress(Refusal):
            table = await self.sessions.get(outcome.showing.id)
            for shown in outcome.shown:
                page = keys.page_of(shown.key)
                if page is None or (table.options.quiet and not _before_a_throw(table)):
                    continue
                records = (
                    pages.leading_records(table) if table.options.quiet else pages.records_of_past_page(table, page)
                )
                if self._lacks_picture(table, records):
                    self.background.start(self._add_picture(table, records, outcome.showing, shown.key, outcome.reply))

    async def _add_picture(
        self, table: Table, records: Sequence[Record], showing: Showing, key: str, reply: Reply | None
    ) -> None:
        await self._draw_picture(table, records)
        if showing.is_final(key):
            await self._amend(table, records, showing.message(key), reply)
        elif table.options.quiet and (await self.sessions.get(table.id)).phase == table.phase:
            await self.presenter.show(table.id, reply, redraw=key)


def _before_a_throw(table: Table) -> bool:
    return bool(table.game and (table.over or not any(turn.throws for turn in table.game.turns)))
