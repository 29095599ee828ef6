"""Making a move for a person: load the table, check that the move is meant for it, save it, and deliver the result."""

import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.time import now
from bot.delivery.closed_channels import ClosedChannels
from bot.delivery.presenter import Presenter
from bot.delivery.view import View
from bot.game.refusals import Refusal
from bot.services.contests.outcomes import ContestOutcomes
from bot.services.contests.service import ContestService
from bot.services.game_limit import GameLimit
from bot.services.tables import keys
from bot.services.tables.sessions import Sessions
from bot.store.database import StoreError
from bot.table import clock, highlights, lobby, pages, revisions, seats
from bot.table.refusals import GameOver, Stale, ThrowOver
from bot.table.server import Server
from bot.table.table import Change, Player, Reach, Table, Transition, Venue

DOUBLE_TAP_SECONDS = 0.3  # at pace 1


@dataclass
class Actions:
    sessions: Sessions
    presenter: Presenter[Table]
    contests: ContestService
    contest_outcomes: ContestOutcomes
    game_limit: GameLimit
    closed: ClosedChannels
    pace: float

    async def press(
        self, reply: Reply, table_id: int, move: Transition, *, redraw: bool = False, debounce: bool = False
    ) -> Table:
        """Make a move from a button on a lobby or a board, and return the table. A stale press mends its message.

        With `debounce`, for a button whose id never changes, a press on what has only just appeared is ignored.
        """
        table = await self.table(reply, table_id)
        if reply.on_private_message and table.layout.is_public:  # a copy that one person sees is not the board
            return await self.make(reply, table_id, move)
        view = await self.presenter.view(table_id)
        key = keys.live(table, view)
        if debounce and self._is_double_tap(reply, table, view, key):
            return table
        is_board = _is_board(reply, table, view)

        def claim_or_move(table: Table) -> Change:
            claims = is_board and clock.may_claim_timeout(table, reply.user, now())
            return seats.time_out(table) if claims else move(table)

        after = table
        refusal = None
        try:
            after = await self.save(reply, table, claim_or_move)
        except Refusal as error:
            refusal = error

        if not table.layout.is_public:  # of its copies, the one that was clicked is edited
            self.presenter.reopen(table_id, key, reply.message)
        elif not view.key_of(reply.message):
            self.presenter.adopt(table_id, reply.message, key if is_board else None)
        # A lobby's buttons carry no step, so any refusal there may come of an outdated message.
        if redraw or (is_board and refusal and (isinstance(refusal, Stale) or not table.game)):
            self.presenter.redraw(table_id, key)
        if _is_bust_out_of_sight(reply, view, table, after):
            self.presenter.repost(table_id, key)
        await self._deliver(reply, after)

        # After a double tap the redraw says it all, and a notice would push the board away.
        is_double_tap = is_board and (isinstance(refusal, ThrowOver) or (table.over and not table.layout.is_public))
        if refusal and not is_double_tap:
            raise refusal
        return after

    async def make(
        self, reply: Reply, table_id: int, move: Transition, reposts: Callable[[Table], bool] = lambda _: False
    ) -> Table:
        """Make a move from anywhere, and return the table. If `reposts` is true of that, its message moves down."""
        view = await self.presenter.view(table_id)
        try:
            table = await self.save(reply, await self.sessions.get(table_id), move)
        except Refusal:
            await self.presenter.deliver(table_id, reply)  # whatever the table has yet to show
            raise
        if reposts(table):
            self.presenter.repost(table_id, keys.live(table, view))
        await self._deliver(reply, table)
        return table

    async def save(self, reply: Reply, table: Table, move: Transition) -> Table:
        """Save a person's move, with their present name and what their click says of the channel. Deliver nothing."""
        if table.contest:
            await self.contests.current(
                table.contest.id
            )  # its alarm may be late, and must not be all that stops a move

        def as_this_person(table: Table) -> Change:
            table = lobby.record_press(_require_here(table, reply), reply.user, now())
            table = replace(seats.rename(table, player(reply)), active=now())
            if table.venue.private:
                table = replace(table, venue=replace(table.venue, language=reply.language))
            elif table.venue.channel == reply.channel:
                table = clock.with_post_permission(table, can_post=reply.can_post and reply.channel not in self.closed)
            return move(table)

        try:
            return await self.sessions.change(table.id, as_this_person)
        except Refusal:
            await self.sessions.record_presence(table, reply.user)
            raise

    async def _deliver(self, reply: Reply, table: Table) -> None:
        """Deliver a table by this reply. An entrant's last move may close their contest, and post its result too."""
        if not (table.contest and table.over):
            await self.presenter.deliver(table.id, reply)
            return
        async with self.presenter.batch(table.id, reply):
            with suppress(StoreError):  # the move is safe, and the contest's own alarm will close it
                await self.contests.close_if_idle(table.contest.id)
        with suppress(StoreError):
            await self.contest_outcomes.deliver_result(table.contest.id, reply)

    def _is_double_tap(self, reply: Reply, table: Table, view: View, key: str) -> bool:
        revision = revisions.last_change_for(table, reply.user)
        return revision is not None and view.is_new(key, revision, reply.arrived, DOUBLE_TAP_SECONDS * self.pace)

    def taking_seat(self, reply: Reply, table_id: int) -> AbstractAsyncContextManager[None]:
        """Enclose the opening, joining or resuming of a table, which is refused to someone who has too many."""
        return self.game_limit.reserve(reply.user, table_id)

    def batch(self, reply: Reply, table_id: int) -> AbstractAsyncContextManager[None]:
        """Enclose several calls of `save`, of which only the last state is delivered."""
        return self.presenter.batch(table_id, reply)

    async def table(self, reply: Reply, table_id: int) -> Table:
        """Load the table that a button names, or raise GameOver if it cannot be played from where the reply is."""
        return _require_here(await self.sessions.get(table_id), reply)

    async def link(self, table: Table) -> str:
        """Return the URL of the table's newest message."""
        return keys.link(table, await self.presenter.view(table.id))

    async def open(self, reply: Reply, table: Table) -> None:
        """Store a new table, and deliver it. A private one takes the place of any other that its host has."""
        if table.layout.is_public:
            await self.sessions.open(table)
            await self.presenter.deliver(table.id, reply)
            return
        async with self.presenter.batch(table.id, reply):
            await self.sessions.suspend_private_tables(reply.user)
            await self.sessions.add(Change(table))
            self.presenter.repost(table.id, keys.live(table, await self.presenter.view(table.id)))

    async def repost(self, reply: Reply, table: Table) -> None:
        """Show a table at the bottom of the chat, or in a new copy if it is private."""
        view = await self.presenter.view(table.id)
        self.presenter.repost(table.id, keys.live(await self.sessions.get(table.id), view))
        await self.presenter.deliver(table.id, reply)
        await self.sessions.record_presence(table, reply.user)

    async def catch_up(self, reply: Reply, table: Table) -> bool:
        """Deliver whatever a table has yet to show. Return whether the clicked message was its newest until now."""
        view = await self.presenter.view(table.id)
        self.presenter.redraw(table.id, keys.live(table, view))
        await self.presenter.deliver(table.id, reply)
        return keys.newest_message(view) == reply.message

    async def redraw(self, reply: Reply, table: Table) -> None:
        """Answer a click on a table's message by editing it, which keeps it within this reply's reach."""
        await self.press(reply, table.id, Change, redraw=True)


def _is_board(reply: Reply, table: Table, view: View) -> bool:
    """Return whether the clicked message is one that is still being edited, or a newer one whose id was lost."""
    if not table.layout.is_public:
        return True
    if key := view.key_of(reply.message):
        return not view.is_done(key)
    return not table.over and reply.message > keys.newest_message(view)


def _is_bust_out_of_sight(reply: Reply, view: View, before: Table, after: Table) -> bool:
    """Return whether this press has ended a page with a FAARKLE, on a board that chat has pushed up."""
    key = keys.of_page(before.page)
    if after.page == before.page or not keys.layout(after, view).has_pages or view.message(key) != reply.message:
        return False
    is_pushed_up = reply.last_message > reply.message and not view.key_of(reply.last_message)
    return is_pushed_up and bool(highlights.worst_bust(pages.records_of_past_page(after, before.page)))


def venue_of(reply: Reply, server: Server) -> Venue:
    reach: Reach = "channel" if reply.can_post else "clicks"
    return Venue(reply.guild, reply.channel, reach, language=server.language or reply.chat_language)


def private_venue(reply: Reply) -> Venue:
    return Venue(reply.guild, reply.channel, "private", language=reply.language)


def player(reply: Reply) -> Player:
    return Player(reply.user, reply.name, username=reply.interaction.user.name)


def starting(reply: Reply, *, anyway: bool = False, all_at_once: bool | None = None) -> Transition:
    """Return the move that starts a game, by its host or by a guest who takes over from an idle host."""
    salt = str(reply.interaction.id)  # which the bot could not know beforehand
    lot = secrets.randbits(64)

    def start(table: Table) -> Change:
        table = lobby.take_over(table, reply.user, now())
        return lobby.start(table, reply.user, salt, lot, anyway=anyway, all_at_once=all_at_once)

    return start


def _require_here(table: Table, reply: Reply) -> Table:
    """Return the table, or raise GameOver if it cannot be played from where the reply is."""
    # A private board can be brought back in any channel, but only by its player.
    if table.venue.private:
        here = table.host == reply.user
    else:  # /farkle games lists those of other channels too
        here = table.venue.channel == reply.channel or (reply.on_private_message and reply.user in table.users)
    if not here:
        raise GameOver
    if table.layout.is_public:
        reply.quote_buttons_in(table.venue.language)
    return table
