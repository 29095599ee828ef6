"""Rendering a table's messages: which feature renders each phase, and the finished turns above it or on a past page."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.components import GREY, Part, card
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.analysis.analyst import Analyst
from bot.services.contests.seasons import Seasons
from bot.store import yells
from bot.store.database import Database, StoreError
from bot.table import clock, headlines, highlights, modes, pages
from bot.table.table import LOBBY, Cancelled, Finished, Layout, Lobby, OnBreak, Playing, Record, Table
from bot.words.dice import Emojis
from bot.words.language import Language
from bot.words.markup import spaced
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.lobby import screen as lobby
from cogs.farkle.play import blast, board, finale, round_card, round_record, turns
from cogs.farkle.result import milestones, series
from cogs.farkle.result import screen as result
from cogs.farkle.tables import pictures
from cogs.farkle.tables.pictures import BustPictures
from cogs.farkle.yell import screen as yell
from cogs.farkle.yell.buttons import LATEST_BUST, Yell

TurnsRenderer = Callable[[Table, Sequence[Record], Language, Emojis, Sequence[Part]], list[Part]]
TURNS_RENDERERS: dict[modes.Mode, TurnsRenderer] = {
    modes.IN_TURNS: turns.cards,
    modes.ALL_AT_ONCE: round_record.cards,
    modes.FINALE: finale.cards,
}


@dataclass
class TableScreens:
    database: Database
    analyst: Analyst
    seasons: Seasons
    private: PrivateScreens
    pictures: BustPictures
    emojis: Emojis

    async def current_page(self, table: Table, layout: Layout, say: Language) -> Screen:
        """Render the table as it is now, headed by the turns that have no message of their own."""
        if not (table.over or table.contest or modes.shows_round_card(table)):  # there, a crown marks the leader
            table = _with_marks(table, await self.seasons.marks(table.venue.guild))
        screen = await self._phase(table, layout, say)
        if not layout.notifies or clock.pings_in_plain_message(table):
            screen = dataclasses.replace(screen, ping=(), silent=True)
        records = modes.of(table).leading_records(table, layout) if isinstance(table.phase, Playing | Finished) else ()
        if not records:
            return screen
        if modes.shows_round_card(table):  # which has the FAARKLE and its Yell
            return dataclasses.replace(screen, cards=[round_record.summary(table, records, say), *screen.cards])
        button = Yell(table.id, LATEST_BUST, "board") if layout.is_public and not layout.has_pages else None
        heading = await self._turns(table, records, button, say, with_picture=pictures.shows_on_board(table, layout))
        return dataclasses.replace(
            screen, cards=[*heading.cards, *screen.cards], files={**heading.files, **screen.files}
        )

    async def past_page(self, table: Table, page: int, say: Language, *, may_wait: bool) -> Screen:
        """Render what is left of a finished page. With `may_wait`, a picture that is not cached is drawn first."""
        records = pages.records_of_past_page(table, page)
        if not records and page != LOBBY:  # the table keeps only its latest turns
            records = await yells.bust_records(self.database, table.id, page)
        if not records:
            return Screen([lobby.started(table, say)]) if page == LOBBY and table.game else remnant(table, say)
        if may_wait and (bust := highlights.worst_bust(records)):
            await self.pictures.draw(table, bust)
        return await self._turns(table, records, Yell(table.id, page, "card"), say, with_picture=True)

    async def _turns(
        self, table: Table, records: Sequence[Record], button: Yell | None, say: Language, *, with_picture: bool
    ) -> Screen:
        under_bust: list[Part] = []
        files = {}
        if bust := highlights.worst_bust(records):
            if button:
                under_bust += yell.parts(button, await self._yellers(table, bust), say)
            if with_picture and (picture := self.pictures.cached(table, bust)):
                under_bust.append(blast.part(bust, say))
                files[blast.FILE_NAME] = picture
        cards = TURNS_RENDERERS[modes.of(table)](table, records, say, self.emojis, under_bust)
        return Screen(cards, files=files, silent=True)

    async def _yellers(self, table: Table, bust: Record) -> list[str]:
        return list((await yells.names(self.database, table.id, bust)).values())

    async def _round_card(self, table: Table, playing: Playing, layout: Layout, say: Language) -> Screen:
        """Render a round's card. It reads the database only while a bust that has been yelled at heads it."""
        headline = headlines.latest(table, playing.game, playing.game.step)
        bust = headline.bust if headline else None
        names = await self._yellers(table, bust) if bust and bust.yelled else []
        return round_card.screen(table, playing, say, self.emojis, layout, names)

    async def _phase(self, table: Table, layout: Layout, say: Language) -> Screen:
        if table.contest and table.game:
            return await self.private.screen(table, table.contest, table.game, say)
        match phase := table.phase:
            case Playing() if modes.shows_round_card(table):
                return await self._round_card(table, phase, layout, say)
            case Playing():
                return board.screen(table, phase, say, self.emojis)
            case OnBreak():
                return on_break.screen(table, phase, now(), say)
            case Lobby():
                return lobby.screen(table, phase, say, await series.words(self.database, table, say))
            case Cancelled():
                return lobby.closed(phase, say)
            case Finished():
                return await self._result(table, phase, say)

    async def _result(self, table: Table, end: Finished, say: Language) -> Screen:
        summary = await self.analyst.summary(table, end.game, say)
        milestone = None
        score = None
        with suppress(StoreError):  # the result matters more
            milestone = await milestones.of_table(self.database, table, end, summary.runs, say)
            score = await series.words(self.database, table, say)
        return result.screen(table, end, summary, milestone, score, say)


def remnant(table: Table, say: Language) -> Screen:
    """Render what is left of a message that has no turn to tell."""
    return Screen([card(GREY, say("-# This game is over.") if table.over else say("-# The board has moved down. ⬇️"))])


def _with_marks(table: Table, marks: Mapping[int, str]) -> Table:
    """Return the table with each champion's medal or crown after their name."""
    if not marks:
        return table
    players = (replace(each, name=spaced(each.name, marks.get(each.user))) for each in table.players)
    return replace(table, players=tuple(players))
