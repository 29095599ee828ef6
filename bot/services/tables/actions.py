"""Making a move for a person: check that it was meant for this table, save it, and then show it."""

import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.contests.service import ContestService
from bot.services.game_limit import GameLimit
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.showing.appearances import Appearances
from bot.showing.closed import ClosedChannels
from bot.showing.presenter import Presenter
from bot.showing.showing import Showing
from bot.store.database import StoreError
from bot.table import clock, lobby, revisions, seats
from bot.table.refusals import GameOver, Stale, ThrowOver
from bot.table.server import Server
from bot.table.table import Change, Player, Reach, Table, Transition, Venue

DOUBLE_TAP_SECONDS = 0.3  # at pace 1


@dataclass
class Actions:
    sessions: Sessions
    presenter: Presenter
    contests: ContestService
    game_limit: GameLimit
    closed: ClosedChannels
    pace: float

    def taking_seat(self, reply: Reply, table_id: int) -> AbstractAsyncContextManager[None]:
        """Enclose the opening, joining or resuming of a table, which is refused to someone who has too many."""
        return self.game_limit.reserve(reply.user, table_id)

    def batch(self, reply: Reply, table_id: int) -> AbstractAsyncContextManager[object]:
        """Enclose several moves, of which only the last state is to be shown."""
        return self.presenter.answering(table_id, reply)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Give the table that a button names."""
        return _here(await self.sessions.get(table_id), reply)

    async def link(self, table: Table) -> str:
        return keys.link(table, await self.presenter.peek(table.id))

    async def open(self, reply: Reply, table: Table) -> None:
        """Store a new table, and show it. A private one takes the place of any other that they have."""
        async with self.presenter.answering(table.id, reply) as showing:
            if table.venue.private:
                await self.sessions.suspend_private_tables(reply.user)
                await self.sessions.add(Change(table))
                showing.post_again(keys.live(table, showing))
            else:
                await self.sessions.open(table)

    async def bring(self, reply: Reply, table: Table) -> None:
        """Show a table at the bottom of the chat, or in a new copy if it is private."""
        async with self.presenter.answering(table.id, reply) as showing:
            showing.post_again(keys.live(await self.sessions.get(table.id), showing))

    async def catch_up(self, reply: Reply, table: Table) -> bool:
        """Show what a table has yet to. Say whether the clicked message was the last that it had."""
        async with self.presenter.answering(table.id, reply) as showing:
            showing.redraw(keys.live(table, showing))
            return keys.newest_message(showing) == reply.message

    async def redraw(self, reply: Reply, table: Table) -> None:
        """Answer a click on a table's message by drawing it again, which keeps it within this reply's reach."""
        await self.press(reply, table.id, Change, redraw=True)

    async def make(
        self, reply: Reply, table_id: int, move: Transition, lower: Callable[[Table], bool] = lambda _: False
    ) -> Table:
        """Make a move from anywhere. If `lower` says so of the result, its message comes to the bottom of the chat."""
        async with self.presenter.answering(table_id, reply) as showing:
            table = await self._save(reply, table_id, move)
            if lower(table):
                showing.post_again(keys.live(table, showing))
            return table

    async def press(
        self, reply: Reply, table_id: int, move: Transition, *, redraw: bool = False, debounce: bool = False
    ) -> Table:
        """Make a move from a button on a lobby or a board. A stale click mends the board that it was on.

        With `debounce`, for a button whose id never changes, a press on what has only just appeared is ignored.
        """
        table = await self.table(reply, table_id)
        if reply.on_private_message and not table.venue.private:  # a copy that one person sees is not the board
            return await self.make(reply, table_id, move)
        async with self.presenter.answering(table_id, reply) as showing:
            key = keys.live(table, showing)
            _adopt(table, showing, key, reply.message)
            if redraw:
                showing.redraw(key)
            if debounce and self._is_double_tap(reply, table, showing[key].appearances):
                return table

            def pressing(table: Table) -> Change:
                claims = showing.message(key) == reply.message and clock.may_claim_timeout(table, reply.user, now())
                return seats.time_out(table) if claims else move(table)

            on_board = any(each.id == reply.message and not each.final for each in showing.messages.values())
            try:
                return await self._save(reply, table_id, pressing)
            except Refusal as refusal:
                # A lobby's buttons carry no step, so any refusal there may come of an old picture.
                if on_board and (isinstance(refusal, Stale) or not table.game):
                    showing.redraw(key)
                if on_board and (isinstance(refusal, ThrowOver) or (table.over and table.venue.private)):
                    return table  # a double tap: the redraw says it all, and a notice would push the board away
                raise

    def _is_double_tap(self, reply: Reply, table: Table, appearances: Appearances) -> bool:
        appearances.record_found(reply.revision or 0)
        revision = revisions.last_change_for(table, reply.user)
        return revision is not None and appearances.is_new(revision, reply.arrived, DOUBLE_TAP_SECONDS * self.pace)

    async def _save(self, reply: Reply, table_id: int, move: Transition) -> Table:
        if contest := (await self.sessions.get(table_id)).contest:
            await self.contests.current(contest.id)  # its alarm may be late, and must not be all that stops a move

        def acting(table: Table) -> Change:
            table = replace(seats.rename(_here(table, reply), player(reply)), active=now())
            if table.venue.private:
                table = replace(table, venue=replace(table.venue, language=reply.language))
            elif table.venue.channel == reply.channel:
                table = clock.with_post_permission(table, can_post=reply.can_post and reply.channel not in self.closed)
            return move(table)

        table = await self.sessions.change(table_id, acting)
        if contest and table.over:
            with suppress(StoreError):  # the move is safe, and the contest's own alarm will close it
                await self.contests.close_if_idle(contest.id)
        return table


def _adopt(table: Table, showing: Showing, key: str, clicked: int) -> None:
    """A board's button proves that its message is one. Of private copies, the one that was clicked is edited."""
    if table.venue.private:
        showing.stored = False
        showing.replace(key, clicked)
    elif not table.over and clicked != showing.message(key) and clicked > keys.newest_message(showing):
        showing.adopt(key, clicked)


def venue_of(reply: Reply, server: Server) -> Venue:
    reach: Reach = "channel" if reply.can_post else "clicks"
    return Venue(reply.guild, reply.channel, reach, language=server.language or reply.chat_language)


def private_venue(reply: Reply) -> Venue:
    return Venue(reply.guild, reply.channel, "private", language=reply.language)


def player(reply: Reply) -> Player:
    return Player(reply.user, reply.name, username=reply.interaction.user.name)


def starting(reply: Reply, *, anyway: bool = False, all_at_once: bool | None = None) -> Transition:
    """The salt is the click's id, which Discord makes, so the bot could not know it when it chose the key."""
    salt = str(reply.interaction.id)
    return partial(
        lobby.start, user=reply.user, salt=salt, lot=secrets.randbits(64), anyway=anyway, all_at_once=all_at_once
    )


def _here(table: Table, reply: Reply) -> Table:
    # A private board can be brought back in any channel, but only by its player.
    if table.venue.private:
        here = table.host == reply.user
    else:  # /farkle games lists those of other channels too
        here = table.venue.channel == reply.channel or (reply.on_private_message and reply.user in table.users)
    if not here:
        raise GameOver
    if not table.venue.private:
        reply.quote_buttons_in(table.venue.language)
    return table
