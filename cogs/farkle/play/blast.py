"""The loudest FAARKLE's picture. It is added to the card afterwards, so that the next board never waits for it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from cachetools import LRUCache

from bot.chat.background import Background
from bot.chat.components import RED, picture
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.game.refusals import Refusal
from bot.pictures import blast
from bot.services.analysis.worker import Worker
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.showing.presenter import Presenter
from bot.showing.showing import Outcome, Showing
from bot.showing.wanted import Wanted
from bot.table import drama, pages
from bot.table.table import Record, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis, digits
from bot.words.language import Language
from cogs.farkle.play import turns

RECENT = 20  # pictures kept, for cards that are drawn again


async def draw(record: Record, worker: Worker, host: int, say: Language) -> bytes:
    return await worker.run(partial(blast.draw, record.turn.dice, say.signed(-record.turn.points)), host=host)


def with_pictures(screen: Screen, records: Sequence[Record], drawn: Mapping[Record, bytes], say: Language) -> Screen:
    """Add to the cards that tell these turns the pictures that there are of them."""
    cards = list(screen.cards)
    files = dict(screen.files)
    red_cards = [index for index, card in enumerate(cards) if card.get("accent_color") == RED]
    for index, record in zip(red_cards, filter(drama.is_yelled, records), strict=False):  # later ones are told in brief
        if record in drawn:
            name = f"faarkle-{index}.gif"
            files[name] = drawn[record]
            turn = record.turn
            about = say("FAARKLE! A throw of {dice} loses {points} points.", dice=digits(turn.dice), points=turn.points)
            cards[index] = cards[index] | {"components": [*cards[index]["components"], picture(name, about)]}
    return replace(screen, cards=cards, files=files)


@dataclass
class BustPictures:
    sessions: Sessions
    presenter: Presenter
    worker: Worker
    background: Background
    current_page: Callable[[Table], Awaitable[Screen]]
    languages: Languages
    emojis: Emojis
    _drawn: LRUCache[int, dict[Record, bytes]] = field(default_factory=lambda: LRUCache(RECENT))  # by table

    def __post_init__(self) -> None:
        self.presenter.listeners.insert(0, self._on_outcome)  # while a finished table is still in memory

    def add_to_board(self, screen: Screen, table: Table) -> Screen:
        """A quiet game's board has the picture until the next throw."""
        if not (drawn := self._drawn.get(table.id)) or not _heads_board(table):
            return screen
        return with_pictures(screen, pages.heading(table), drawn, self.languages(table.venue.language))

    async def _on_outcome(self, outcome: Outcome) -> None:
        with suppress(Refusal):
            table = await self.sessions.get(outcome.showing.id)
            for shown in outcome.shown:
                page = keys.page_of(shown.key)
                if page is None or (table.options.quiet and not _heads_board(table)):
                    continue
                records = pages.heading(table) if table.options.quiet else pages.told_on(table, page)
                for record in filter(drama.is_loudest, records):
                    if record not in self._drawn.get(table.id, ()):
                        self.background.start(self._add(table, record, outcome.showing, shown.key, outcome.reply))

    async def _add(self, table: Table, record: Record, showing: Showing, key: str, reply: Reply | None) -> None:
        say = self.languages(table.venue.language)
        drawn = self._drawn[table.id] = {record: await draw(record, self.worker, table.host, say)}

        async def screen() -> Screen:
            if table.options.quiet:
                return self.add_to_board(await self.current_page(table), table)
            records = pages.told_on(table, record.page)
            return with_pictures(Screen(turns.cards(table, records, say, self.emojis)), records, drawn, say)

        async def wanted() -> Wanted:
            return Wanted(key, table.venue, screen, version=record, post=False)

        if showing.is_final(key):
            await self.presenter.amend(showing.message(key), wanted, reply)
        elif table.options.quiet and (await self.sessions.get(table.id)).phase == table.phase:
            await self.presenter.show(table.id, reply, redraw=key)


def _heads_board(table: Table) -> bool:
    return table.options.quiet and bool(table.game and (table.over or not table.game.turn.throws))
