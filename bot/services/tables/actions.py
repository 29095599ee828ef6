"""Making a move for a person: check that it was meant for this table, save it, and then show it."""

from contextlib import AbstractAsyncContextManager
from functools import partial

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.contests.service import ContestService
from bot.services.tables.flow import TableFlow
from bot.services.tables.sessions import Sessions
from bot.services.under_way import UnderWay
from bot.table import clock, display, seats
from bot.table.refusals import GameOver, Stale, ThrowOver
from bot.table.server import Server
from bot.table.table import Change, Player, Reach, Table, Transition, Venue


class Actions:
    def __init__(self, sessions: Sessions, flow: TableFlow, contests: ContestService, under_way: UnderWay) -> None:
        self._sessions = sessions
        self._flow = flow
        self._contests = contests
        self._under_way = under_way

    def taking_seat(self, reply: Reply, table_id: int) -> AbstractAsyncContextManager[None]:
        """Enclose the opening, joining or resuming of a table, which is refused to someone who has too many."""
        return self._under_way.adding(reply.user, table_id)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Give the table that a button names."""
        return _here(await self._sessions.get(table_id), reply)

    async def make(self, reply: Reply, table_id: int, move: Transition) -> Table:
        """Save a move, and leave the showing to the caller."""
        if contest := (await self._sessions.get(table_id)).contest:
            await self._contests.current(contest.id)  # its alarm may be late, and must not be all that stops a move

        def acting(table: Table) -> Change:
            table, events = move(replace(seats.rename(_here(table, reply), player(reply)), active=now()))
            if table.venue.private:
                table = replace(table, venue=replace(table.venue, language=reply.language))
            elif table.venue.channel == reply.channel:
                table = display.reachable(table, can_post=reply.can_post)
            return Change(table, events)

        return await self._sessions.change(table_id, acting)

    async def press(self, reply: Reply, table_id: int, move: Transition) -> Table:
        """Make a move from a button on a lobby or a board. A stale click mends the board that it was on."""
        if reply.on_private_message and not (await self.table(reply, table_id)).venue.private:
            table = await self.make(reply, table_id, move)  # a copy that one person sees must not become the board
            await self._flow.show(table, reply)
            return table

        def adopting(table: Table) -> Change:
            if reply.message == table.display.message and clock.claimable(table, reply.user, now()):
                return seats.time_out(table)
            return move(display.clicked(table, reply.message))

        try:
            table = await self.make(reply, table_id, adopting)
        except Refusal as refusal:
            table = await self.table(reply, table_id)
            if table.game and not isinstance(refusal, Stale) and display.in_place(table):
                raise  # but a lobby's buttons carry no step, so any refusal there may come of an old picture
            if not table.over or table.venue.private:
                table = await self._sessions.change(
                    table_id, partial(display.choose_live_message, message=reply.message)
                )
            if table.display.message != reply.message:
                raise
            await self._flow.show(table, reply)
            if isinstance(refusal, ThrowOver) or (table.over and table.venue.private):
                return table  # a double tap: the redraw says it all, and a notice would push the board away
            raise
        await self._flow.show(table, reply)
        return table


def venue_of(reply: Reply, server: Server) -> Venue:
    reach: Reach = "channel" if reply.can_post else "clicks"
    return Venue(reply.guild, reply.channel, reach, language=server.language or reply.chat_language)


def private_venue(reply: Reply) -> Venue:
    return Venue(reply.guild, reply.channel, "private", language=reply.language)


def player(reply: Reply) -> Player:
    return Player(reply.user, reply.name, username=reply.interaction.user.name)


def _here(table: Table, reply: Reply) -> Table:
    # A private board can be brought back in any channel, but only by its player.
    if table.venue.private:
        here = table.host == reply.user
    else:  # /farkle games lists those of other channels too
        here = table.venue.channel == reply.channel or (reply.on_private_message and reply.user in table.users)
    if not here:
        raise GameOver
    if not table.venue.private:
        reply.quote(table.venue.language)
    return table
