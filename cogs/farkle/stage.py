"""Making the channel match the stored table. What to do is read from the state alone, so it can always be redone."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from bot.client.farkle_bot import FarkleBot
from bot.render import taunts
from bot.sessions import Decide
from bot.store import servers
from bot.store.database import StoreError
from bot.table.sitting import Sitting
from bot.table.table import END, LOBBY, Table
from cogs.farkle import lobby_screen, screens
from cogs.farkle.outlet import Outlet, Undelivered
from cogs.farkle.summary import summarise
from cogs.layout import Screen
from cogs.reply import Reply

log = logging.getLogger(__name__)
RETRIES = (10, 20, 60, 300)  # seconds before each further try, while Discord's trouble looks transient


@dataclass
class _Showing:
    """Keeps one game's messages in order. It lives only while something is being shown."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    drawn: int = -1  # the latest version that has been delivered


class Stage:
    def __init__(self, bot: FarkleBot) -> None:
        self.bot = bot
        self.after_show: Callable[[Table, Reply | None], object] = lambda table, reply: None
        self._showings: WeakValueDictionary[int, _Showing] = WeakValueDictionary()

    async def act(self, channel: int, game: int | None, decide: Decide, reply: Reply | None = None) -> Table:
        """Make a change durable, and only then show it."""
        table = await self.bot.sessions.change(channel, game, decide)
        await self.show(table, reply, fresh=True)
        return table

    async def show(
        self, table: Table, reply: Reply | None, *, fresh: bool = False, repost: bool = False, tries: int = 0
    ) -> None:
        """Bring the channel up to date. `fresh` says that nothing was awaited since the table was saved."""
        showing = self._showings.get(table.id) or self._showings.setdefault(table.id, _Showing())
        busy = showing.lock.locked()
        async with showing.lock:
            try:
                if showing.drawn >= table.version and not repost:
                    return  # another click's redraw has shown this change too
                if busy or not fresh:
                    asked, table = table, await self.bot.sessions.latest(table)
                    repost = repost and table.message == asked.message  # requests that queued up share one
                await self._draw(table, Outlet(self.bot, table.channel, reply), repost=repost)
                showing.drawn = table.version
            except Undelivered as failure:
                if failure.closed or (failure.forbidden and not reply and self._removed(table.guild)):
                    await self.abandon(table.channel, table.id)
                    return
                if failure.transient:
                    self._retry(table, reply, tries)
                elif table.over:
                    await self._note(table, table.message)  # nobody can be told, so stop trying
            except StoreError as error:  # the move itself is safe, and must not be reported as lost
                log.error("%s Game %d may be shown twice.", error, table.id)
                self._retry(table, reply, tries)
        self.after_show(table, reply)

    def _removed(self, guild: int) -> bool:
        return bool(guild) and self.bot.is_ready() and not self.bot.get_guild(guild)

    def _retry(self, table: Table, reply: Reply | None, tries: int) -> None:
        def again() -> None:
            self.bot.chores.start(self.show(table, reply, tries=tries + 1))

        if tries < len(RETRIES):
            asyncio.get_running_loop().call_later(RETRIES[tries], again)

    async def abandon(self, channel: int, game: int | None) -> None:
        """Close a game whose channel can no longer be played in, without trying to tell it."""

        def close(sitting: Sitting) -> None:
            if not sitting.table.over:
                sitting.close("lost")
            sitting.table.posted(sitting.table, sitting.table.message)

        table = await self.bot.sessions.change(channel, game, close)
        log.info("Game %d was closed, because channel %d is gone or locked.", table.id, channel)

    async def _draw(self, table: Table, outlet: Outlet, *, repost: bool) -> None:
        in_place = table.shown == table.page or table.quiet or not table.game or table.closed == "replaced"
        if not (table.message and in_place) or repost:
            return await self._turn_page(table, outlet)
        try:
            await outlet.edit(table.message, await self._screen(table, outlet))
        except Undelivered as failure:
            if not failure.needs_new_message:
                raise
            return await self._post(table, outlet)
        if table.over and table.shown != END:
            await self._note(table, table.message)
        return None

    async def _turn_page(self, table: Table, outlet: Outlet) -> None:
        """Shrink the old message to its record, tell any other turns, and post the new one below."""
        told, tell = [] if table.quiet else table.untold, partial(screens.record, table, faces=self.bot.faces)
        shrinks = table.message and told and table.shown != LOBBY
        remnant, waiting = (partial(tell, told[0]), told[1:]) if shrinks else (partial(screens.remnant, table), told)
        if table.message:
            try:
                await outlet.edit(table.message, Screen([remnant()]))
            except Undelivered as failure:
                if failure.closed:
                    raise
                waiting = told
        try:
            for record in waiting:
                await outlet.post(Screen([tell(record)], silent=True))
            await self._speak(table, outlet)
            await self._post(table, outlet)
        except Undelivered as failure:
            if table.message and not failure.closed:
                with suppress(Undelivered):
                    await outlet.edit(table.message, Screen([remnant(), screens.way_back(table)]))
            raise

    async def _speak(self, table: Table, outlet: Outlet) -> None:
        bust = table.untold and table.untold[-1].turn.end == "farkled" and not table.quiet
        if bust and outlet.may_speak and (await servers.load(self.bot.database, table.guild)).spoken:
            with suppress(Undelivered):
                await outlet.post(Screen(text=taunts.spoken(table.untold[-1]), spoken=True))

    async def _post(self, table: Table, outlet: Outlet) -> None:
        screen = await self._screen(table, outlet)
        screen.silent |= table.shown == table.page  # one notification a turn, however often it is posted
        await self._note(table, await outlet.post(screen))

    async def _note(self, sent: Table, message: int) -> None:
        await self.bot.sessions.change(sent.channel, sent.id, lambda sitting: sitting.table.posted(sent, message))

    async def _screen(self, table: Table, outlet: Outlet) -> Screen:
        game, faces, warn = table.game, self.bot.faces, outlet.shut_out and not table.over
        if not game:
            return lobby_screen.lobby(table, warn=warn)
        if game.over:
            return screens.ending(table, game, await summarise(self.bot, table, game), faces)
        return screens.board(table, game, faces, warn=warn)
