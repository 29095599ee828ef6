"""The messages that a table desires. A new turn is "the last page is final, and the next is live"."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.delivery.desired import Desired, DesiredMessage, as_render
from bot.delivery.view import View
from bot.game.refusals import Refusal
from bot.services.servers import Servers
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.store import games
from bot.store.database import Database
from bot.table import highlights, modes, pages, revisions
from bot.table.table import ONE_MESSAGE, Layout, Lobby, Table, Venue
from bot.words.catalogues import Languages
from bot.words.language import Language
from cogs.farkle.lobby import threads
from cogs.farkle.play import board, taunts
from cogs.farkle.tables import pings, screens
from cogs.farkle.tables.screens import TableScreens


@dataclass
class TableSubject:
    database: Database
    sessions: Sessions
    servers: Servers
    screens: TableScreens
    languages: Languages

    async def load(self, subject_id: int) -> Table | None:
        try:
            return await self.sessions.get(subject_id)
        except Refusal:
            return None

    async def desired(self, table: Table, view: View) -> Desired | None:
        """Return a table's messages in order, or None while computers play turns that are to be shown whole."""
        layout = keys.layout(table, view)
        key = keys.live(table, view)
        if table.computer_to_move and not (modes.of(table).shows_computers_throws(table) or view.awaits_repost(key)):
            return None
        say = self.languages(view.reply.language if view.reply and not layout.is_public else table.venue.language)
        if table.over and layout.is_public and not await games.is_ending(self.database, table.id):
            return Desired(list(self._after_the_end(table, view, say)), stored=False)
        messages = list(self._past_pages(table, view, say, posts=layout.has_pages))
        if layout.has_pages and not view.message(key):
            messages += await self._speech(table, view, say)
        messages.append(self._current_page(table, key, layout, say, edit_only=not layout.is_public))
        if layout.notifies:
            messages += pings.desired(table, view, say)
        if table.venue.parent:
            messages.append(_notice(table, say))
        return Desired(messages, stored=layout.is_public)

    def _after_the_end(self, table: Table, view: View, say: Language) -> Iterator[DesiredMessage]:
        """Once the result has been shown, nothing more is posted. A click may still have a message edited."""
        yield from self._past_pages(table, view, say, posts=False)
        yield self._current_page(table, keys.live(table, view), keys.layout(table, view), say, edit_only=True)
        if view.message(keys.ONLY_MESSAGE):
            yield self._current_page(table, keys.ONLY_MESSAGE, ONE_MESSAGE, say, edit_only=True)

    def _current_page(
        self, table: Table, key: str, layout: Layout, say: Language, *, edit_only: bool
    ) -> DesiredMessage:
        return DesiredMessage(
            key,
            table.venue,
            partial(self.screens.current_page, table, layout, say),
            "final" if table.over and layout.is_public else "live",
            # All but its clock, which changes with no need of an edit.
            version=(table.phase, table.players, table.host, table.options, table.origin, table.venue, say),
            revision=revisions.current(table),
            edit_only=edit_only,
            render_extra=as_render(screens.remnant, table, say),
        )

    def _past_pages(self, table: Table, view: View, say: Language, *, posts: bool) -> Iterator[DesiredMessage]:
        """Yield the finished pages that have yet to get their last edit and, with `posts`, those yet to be posted.

        While the next page cannot be posted, the last one that was stays live, with a button that shows the next.
        """
        posted = keys.posted_pages(view)
        newest = max(posted, default=0)
        current = keys.live_page(table, view)
        played = [record.page for record in table.records] if posts else []
        offering = newest if posts and view.has_failed_post else None
        for page in sorted({*posted, *played}):
            key = keys.of_page(page)
            offers_next = page == offering
            if page >= current or (view.is_done(key) and not offers_next):
                continue
            if offers_next:
                render = partial(self._offering_next_page, table, page, say)
                yield DesiredMessage(key, table.venue, render, "live", version="offer", edit_only=True)
            else:
                is_news = posts and page >= newest and bool(pages.records_of_past_page(table, page))
                render = partial(self.screens.past_page, table, page, say, may_wait=not is_news)
                yield DesiredMessage(key, table.venue, render, "final", edit_only=not is_news)

    async def _offering_next_page(self, table: Table, page: int, say: Language) -> Screen:
        screen = await self.screens.past_page(table, page, say, may_wait=False)
        return dataclasses.replace(screen, cards=[*screen.cards, board.show_board_offer(table, say)])

    async def _speech(self, table: Table, view: View, say: Language) -> list[DesiredMessage]:
        """Return the spoken FAARKLE for the loudest bust since the last page that was posted, if there is one."""
        since = keys.newest_page(view)
        ended = [record for record in table.records if since <= record.page < table.page]
        busts = [record for record in ended if modes.of(table).is_spoken(record)]
        worst = highlights.worst_bust(busts)
        if not worst or not (await self.servers.get_or_default(table.venue.guild)).spoken:
            return []
        render = as_render(Screen, text=taunts.spoken(worst, say), spoken=True)
        return [DesiredMessage(f"speech:{busts[-1].page}", table.venue, render, "once", spoken=True)]


def _notice(table: Table, say: Language) -> DesiredMessage:
    """Return the line in the channel that points to a game's thread. A rematch's thread has been announced already."""
    return DesiredMessage(
        keys.NOTICE,
        Venue(table.venue.guild, table.venue.parent),
        as_render(threads.notice, table, say),
        "final" if table.over else "live",
        version=(type(table.phase), table.venue.language),
        edit_only=not isinstance(table.phase, Lobby) or bool(table.series),
        priority=Priority.REDRAW,
    )
