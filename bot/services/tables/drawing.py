"""The calls that make a channel show one state of a table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.chat.components import Part
from bot.chat.delivery import Delivery, Undelivered
from bot.chat.screen import Screen
from bot.services.announcements import Announcements, PostedTurns
from bot.services.servers import Servers
from bot.services.tables.sessions import Sessions
from bot.table import clock, display, drama
from bot.table.table import END, LOBBY, Record, Table


class Screens(Protocol):
    """What a table looks like."""

    async def table(self, table: Table) -> Screen:
        """Its lobby, board or result."""

    def records(self, table: Table, records: Sequence[Record]) -> list[Part]:
        """Finished turns, to fit one message."""

    def spoken(self, table: Table, record: Record) -> str:
        """A farkle, for text-to-speech."""

    def ping(self, table: Table) -> Screen:
        """A plain line that says whose turn it is, or reminds them."""

    def remnant(self, table: Table) -> Part:
        """What is left of an old message that has no turn to tell."""

    def show_board_offer(self, table: Table) -> Part:
        """An offer of the board, for an old message when the new one could not be posted."""


class Drawing:
    """Once the next board is up, it announces `top_bust_posted` for each message with a bust of the top level."""

    def __init__(self, sessions: Sessions, servers: Servers, screens: Screens, announcements: Announcements) -> None:
        self._sessions = sessions
        self._servers = servers
        self._screens = screens
        self._top_bust_posted = announcements.top_bust_posted

    async def draw(self, table: Table, delivery: Delivery, *, repost: bool) -> None:
        if repost or not display.in_place(table):
            await self._turn_page(table, delivery)
            return
        screen = await self._screens.table(table)
        try:
            await delivery.edit(table.display.message, screen)
        except Undelivered as failure:
            # Without the bot's own token, only a click on the board itself can edit it.
            out_of_reach = not (table.venue.bot_can_post or failure.transient or failure.closed)
            if table.venue.private or not (failure.needs_new_message or out_of_reach):
                raise
            await self._post(table, delivery)
        else:
            if table.over and table.display.page != END:
                await self._note_message(table, table.display.message)
            if table.options.quiet and table.game and (table.over or not table.game.turn.throws):
                self._announce_top_bust(
                    PostedTurns(table, table.display.records, table.display.message, screen, delivery)
                )

    def _announce_top_bust(self, posted: PostedTurns) -> None:
        if any(map(drama.is_loudest, posted.records)):
            self._top_bust_posted.announce(posted)

    async def screen(self, table: Table) -> Screen:
        return await self._screens.table(table)

    async def _note_message(self, sent: Table, message: int) -> None:
        await self._sessions.change(sent.id, partial(display.posted, sent=sent, message=message))

    async def _turn_page(self, table: Table, delivery: Delivery) -> None:
        """Shrink the old message to its record, tell any other turns, and post the new one below."""
        old = table.display.message
        records = display.untold(table)
        shown = _first_page(records) if old and table.display.page not in (LOBBY, None) else ()
        remnant = self._screens.records(table, shown) if shown else [self._screens.remnant(table)]
        waiting = records[len(shown) :]
        posted = []
        spoken = False
        if old:
            try:
                await delivery.edit(old, Screen(remnant))
                posted.append(PostedTurns(table, shown, old, Screen(remnant), delivery))
            except Undelivered as failure:
                if failure.closed:
                    raise
                waiting = records
        try:
            if rest := [record for record in waiting if not record.told]:
                screen = Screen(self._screens.records(table, rest), silent=True)
                posted.append(PostedTurns(table, rest, await delivery.post(screen), screen, delivery))
            await self._speak(table, records, delivery)
            spoken = True
            await self._post(table, delivery)
        except Undelivered as failure:
            if old and not failure.closed:
                with suppress(Undelivered):
                    await delivery.edit(old, Screen([*remnant, self._screens.show_board_offer(table)]))
            if spoken:
                await self._sessions.change(table.id, partial(display.told, records=records))
            raise
        for each in posted:
            self._announce_top_bust(each)

    async def _speak(self, table: Table, records: Sequence[Record], delivery: Delivery) -> None:
        busts = [record for record in records if drama.is_yelled(record) and not record.told]
        if busts and (await self._servers.get_or_default(table.venue.guild)).spoken:
            await delivery.speak(self._screens.spoken(table, max(busts, key=drama.loudness)))

    async def _post(self, table: Table, delivery: Delivery) -> None:
        screen = await self._screens.table(table)
        first = table.display.page != table.page  # one notification a turn, however often it is posted
        by_line = clock.calls_by_line(table)
        if by_line:
            screen = replace(screen, ping=(), silent=True)
        elif not first:
            screen = replace(screen, silent=True)
        await self._note_message(table, await delivery.post(screen))
        if by_line and first:
            await self.ping(table, delivery)

    async def ping(self, table: Table, delivery: Delivery) -> None:
        """It has one try, since one that seems to fail may have been heard."""
        with suppress(Undelivered):
            await delivery.post(self._screens.ping(table))


def _first_page(records: Sequence[Record]) -> Sequence[Record]:
    """Give the turns that were played in the oldest message: any computers', and then one person's."""
    return records[: next((at for at, record in enumerate(records, 1) if not record.seat.computer), 0)]
