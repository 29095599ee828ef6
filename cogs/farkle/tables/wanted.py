"""The messages that a table wants. A new turn is "the last page is final, and the next is live"."""

import dataclasses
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
from bot.store import games, yells
from bot.store.database import Database
from bot.table import breaks, clock, highlights, pages, revisions
from bot.table.table import LOBBY, Finished, Lobby, OnBreak, Playing, Table, Venue
from bot.words.catalogues import Languages
from bot.words.language import Language
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.lobby import screen as lobby
from cogs.farkle.lobby import threads
from cogs.farkle.play import board, ping, taunts
from cogs.farkle.tables.busts import BustCards

FRESH = 600  # seconds for which a call back from a break is still worth sending


@dataclass
class TableMessages:
    database: Database
    sessions: Sessions
    servers: Servers
    busts: BustCards
    languages: Languages

    async def wanted(self, showing: Showing) -> list[Wanted] | None:
        try:
            table = _as_shown(await self.sessions.get(showing.id), showing)
        except Refusal:  # it has been deleted
            return []
        key = keys.live(table, showing)
        if table.computer_to_move and not table.computers_are_watched and not showing[key].anew:
            return None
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

        venue = table.venue
        return Wanted(
            key,
            venue,
            partial(self.busts.current_page, table),
            "final" if table.over and not venue.private else "live",
            version=(table.phase, table.players, table.host, table.options, table.origin, venue),  # all but its clock
            revision=revisions.current(table),
            post=not venue.private,
            moved=drawn(_remnant, table, say),
        )

    def _past_pages(self, table: Table, showing: Showing, say: Language) -> Iterator[Wanted]:
        """While the next page cannot be posted, the last one that was offers it."""
        posted = keys.posted_pages(showing)
        newest = max(posted, default=LOBBY)
        current = table.page
        for page in sorted({*posted, *[record.page for record in table.records]}):
            key = keys.of_page(page)
            offering = page == newest and showing.stuck
            if page >= current or (showing.is_final(key) and not offering):
                continue
            draw = partial(self._past_page, table, page, say, offering)
            news = page >= newest and bool(pages.records_of_past_page(table, page))
            if news and _is_a_bust_out_of_sight(table, page, showing):
                showing.post_again(key)
            yield Wanted(key, table.venue, draw, "live" if offering else "final", "offer", post=news and not offering)

    async def _past_page(self, table: Table, page: int, say: Language, offering: bool) -> Screen:
        if records := pages.records_of_past_page(table, page):
            names = await yells.names(self.database, table.id, page) if highlights.worst_bust(records) else []
            screen = self.busts.past_page(table, records, names)
        elif page == LOBBY and table.game:
            screen = Screen([lobby.started(table, say)])
        else:
            screen = _remnant(table, say)
        return (
            dataclasses.replace(screen, cards=[*screen.cards, board.show_board_offer(table, say)])
            if offering
            else screen
        )

    async def _speech(self, table: Table, showing: Showing, say: Language) -> list[Wanted]:
        newest = keys.newest_page(showing)
        busts = [
            record
            for record in table.records
            if highlights.is_human_bust(record) and newest <= record.page < table.page
        ]
        if not busts or not (await self.servers.get_or_default(table.venue.guild)).spoken:
            return []
        words = taunts.spoken(max(busts, key=highlights.loudness), say)
        return [
            Wanted(f"speech:{busts[-1].page}", table.venue, drawn(partial(Screen, text=words, spoken=True)), "once")
        ]


def _as_shown(table: Table, showing: Showing) -> Table:
    if showing.only_edits:  # since an edit never changes who sees a message
        return replace(table, options=replace(table.options, quiet=True))
    if table.venue.private and showing.reply and showing.reply.language != table.venue.language:
        return replace(table, venue=replace(table.venue, language=showing.reply.language))
    return table


def _is_a_bust_out_of_sight(table: Table, page: int, showing: Showing) -> bool:
    """Whether the click that has just bust says that chat has pushed its board up."""
    reply = showing.reply
    board = showing[keys.of_page(page)]
    if not reply or reply.message != board.id or board.failures or board.anew or board.behind_since:
        return False
    ours = {message.id for message in showing.messages.values()}
    pushed_up = reply.last_message > board.id and reply.last_message not in ours
    return pushed_up and any(map(highlights.is_human_bust, pages.records_of_past_page(table, page)))


def _remnant(table: Table, say: Language) -> Screen:
    """Give what is left of a message that has no turn to tell."""
    return Screen([card(GREY, say("-# This game is over.") if table.over else say("-# The board has moved down. ⬇️"))])


def _pings(table: Table, showing: Showing, say: Language) -> Iterator[Wanted]:
    def linking(screen: Callable[[str], Screen]) -> Draw:
        return drawn(lambda: screen(keys.link(table, showing)))

    phase = table.phase
    if clock.pings_in_plain_message(table):
        yield Wanted(f"ping:{table.page}", table.venue, drawn(ping.turn, table, say), "once")
    if isinstance(phase, Playing) and table.reminded:
        yield Wanted(f"reminder:{table.page}", table.venue, linking(partial(ping.reminder, table, say)), "once")
    if isinstance(phase, Finished) and table.options.timer == "day" and not (table.solo or table.options.quiet):
        present = showing.reply.user if showing.reply else 0
        if users := ping.outcome_recipients(table, phase.game, present):
            yield Wanted("outcome", table.venue, linking(partial(ping.outcome, table, phase.game, users, say)), "once")
    if isinstance(phase, OnBreak) and now() - phase.called_at < FRESH and breaks.unready_seats(phase, now()):
        call = linking(partial(on_break.resume_ping, table, phase, now(), say))
        yield Wanted(f"call:{phase.called_at}", table.venue, call, "once")


def _notice(table: Table, say: Language) -> Wanted:
    """A rematch is in a thread that has been announced already."""
    return Wanted(
        keys.NOTICE,
        Venue(table.venue.guild, table.venue.parent),
        drawn(threads.notice, table, say),
        "final" if table.over else "live",
        version=(type(table.phase), table.venue.language),
        post=isinstance(table.phase, Lobby) and not table.series,
        priority=Priority.REDRAW,
    )
