"""The messages that a table wants. A new turn is "the last page is final, and the next is live"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.chat.components import GREY, card
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.servers import Servers
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.showing.showing import Showing
from bot.showing.wanted import Draw, Wanted, drawn
from bot.store import games
from bot.store.database import Database
from bot.table import breaks, clock, drama, pages
from bot.table.table import LOBBY, Lobby, OnBreak, Playing, Table, Venue
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from bot.words.language import Language
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.lobby import screen as lobby
from cogs.farkle.lobby import threads
from cogs.farkle.play import board, ping, taunts, turns
from cogs.farkle.play.blast import BustPictures
from cogs.farkle.tables.screens import TableScreens

FRESH = 600  # seconds for which a call back from a break is still worth sending


@dataclass
class TableMessages:
    database: Database
    sessions: Sessions
    servers: Servers
    screens: TableScreens
    pictures: BustPictures
    languages: Languages
    emojis: Emojis

    async def wanted(self, showing: Showing) -> list[Wanted] | None:
        try:
            table = _as_shown(await self.sessions.get(showing.id), showing)
        except Refusal:  # it has been deleted
            return []
        key = keys.live(table, showing)
        if table.computer_to_move and not table.venue.bot_can_post and not showing[key].anew:
            return None  # an answer has few messages to spend, so the computers' turns are told together
        if table.over and not (
            table.venue.private or showing.message(key) or await games.is_ending(self.database, table.id)
        ):
            return []
        say = self.languages(table.venue.language)
        wanted: list[Wanted] = []
        if not table.options.quiet:
            wanted += self._past_pages(table, showing, say)
            if not showing.message(key):
                wanted += await self._speech(table, showing, say)
        wanted.append(self._current_page(table, key, say))
        wanted += _pings(table, showing, say)
        if table.venue.parent:
            wanted.append(_notice(table, say))
        return wanted

    def _current_page(self, table: Table, key: str, say: Language) -> Wanted:
        async def draw() -> Screen:
            return self.pictures.add_to_board(await self.screens.table(table), table)

        venue = table.venue
        return Wanted(
            key,
            venue,
            draw,
            "final" if table.over and not venue.private else "live",
            version=(table.phase, table.players, table.host, table.options, table.origin, venue),  # all but its clock
            post=not venue.private,
            moved=drawn(_remnant, table, say),
        )

    def _past_pages(self, table: Table, showing: Showing, say: Language) -> Iterator[Wanted]:
        """While the next page cannot be posted, the last one that was offers it."""
        posted = keys.posted_pages(showing)
        newest = max(posted, default=LOBBY)
        for page in sorted({*posted, *(record.page for record in table.records)}):
            key = keys.of_page(page)
            offering = page == newest and showing.stuck
            if page >= table.page or (showing.is_final(key) and not offering):
                continue
            draw = drawn(self._past_page, table, page, say, offering)
            news = page >= newest and bool(pages.told_on(table, page))
            yield Wanted(key, table.venue, draw, "live" if offering else "final", "offer", post=news and not offering)

    def _past_page(self, table: Table, page: int, say: Language, offering: bool) -> Screen:
        if records := pages.told_on(table, page):
            cards = turns.cards(table, records, say, self.emojis)
        elif page == LOBBY and table.game:
            cards = [lobby.started(table, say)]
        else:
            cards = list(_remnant(table, say).cards)
        return Screen([*cards, board.show_board_offer(table, say)] if offering else cards, silent=True)

    async def _speech(self, table: Table, showing: Showing, say: Language) -> list[Wanted]:
        newest = keys.newest_page(showing)
        busts = [record for record in table.records if drama.is_yelled(record) and record.page >= newest]
        if not busts or not (await self.servers.get_or_default(table.venue.guild)).spoken:
            return []
        words = taunts.spoken(max(busts, key=drama.loudness), say)
        return [
            Wanted(f"speech:{busts[-1].page}", table.venue, drawn(partial(Screen, text=words, spoken=True)), "once")
        ]


def _as_shown(table: Table, showing: Showing) -> Table:
    if showing.only_edits:  # since an edit never changes who sees a message
        return replace(table, options=replace(table.options, quiet=True))
    if table.venue.private and showing.reply and showing.reply.language != table.venue.language:
        return replace(table, venue=replace(table.venue, language=showing.reply.language))
    return table


def _remnant(table: Table, say: Language) -> Screen:
    """Give what is left of a message that has no turn to tell."""
    return Screen([card(GREY, say("-# This game is over.") if table.over else say("-# The board has moved down. ⬇️"))])


def _pings(table: Table, showing: Showing, say: Language) -> Iterator[Wanted]:
    def linking(screen: Callable[[str], Screen]) -> Draw:
        return drawn(lambda: screen(keys.link(table, showing)))

    phase = table.phase
    if clock.calls_by_line(table):
        yield Wanted(f"ping:{table.page}", table.venue, drawn(ping.turn, table, say), "once")
    if isinstance(phase, Playing) and table.reminded:
        yield Wanted(f"reminder:{table.page}", table.venue, linking(partial(ping.reminder, table, say)), "once")
    if isinstance(phase, OnBreak) and now() - phase.called_at < FRESH and breaks.missing(phase, now()):
        call = linking(partial(on_break.call, table, phase, now(), say))
        yield Wanted(f"call:{phase.called_at}", table.venue, call, "once")


def _notice(table: Table, say: Language) -> Wanted:
    """A rematch is in a thread that has been announced already."""
    return Wanted(
        keys.NOTICE,
        Venue(table.venue.guild, table.venue.parent),
        drawn(threads.notice, table, say),
        "final" if table.over else "live",
        version=(type(table.phase), table.venue.language),
        post=isinstance(table.phase, Lobby) and not table.previous,
        priority=Priority.REDRAW,
    )
