"""Opening a lobby: /farkle start, New game and Rematch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.router import Router, Unanswered
from bot.game import codes
from bot.game.events import Character
from bot.game.rules import Named, adjust
from bot.services.servers import Servers
from bot.services.tables.actions import Actions, player, private_venue, venue_of
from bot.services.tables.sessions import Sessions
from bot.store.database import StoreError, Unconfirmed
from bot.table import lobby, seats
from bot.table.refusals import ChannelTaken
from bot.table.server import Server
from bot.table.table import Lobby, Options, Table, Timer, Venue
from bot.words.computers import COMPUTERS
from bot.words.language import mark
from bot.words.markup import lines
from bot.words.rules import resolve
from cogs.farkle.lobby import threads
from cogs.farkle.lobby.buttons import Rematch, StartInThread
from cogs.farkle.lobby.threads import Threads
from cogs.guidance import advice, refusals, sentences
from cogs.guidance.start_buttons import NewGame


@dataclass
class StartCommand:
    sessions: Sessions
    servers: Servers
    actions: Actions
    threads: Threads
    timers: bool

    def add_routes(self, router: Router) -> None:
        router.add(NewGame, lambda reply, _: self.start(reply))
        router.add(StartInThread, self._start_in_thread)
        router.add(Rematch, self._rematch)

    async def start(
        self,
        reply: Reply,
        named: str | None = None,
        changes: Mapping[str, int | None] = {},
        timer: Timer | None = None,
        rivals: int = 0,
        invited: int = 0,
        *,
        in_thread: bool = False,
    ) -> None:
        """Open a lobby with the caller as host.

        `named` names the rules, `rivals` counts computers, and `invited` is a user's id or 0.
        """
        server = await self._server(reply)
        origin = resolve(server, named)
        rules = origin.rules
        reuses_last_rules = named is None and not reply.has_settings
        if reuses_last_rules and (last := await self.sessions.last_started_in(reply.channel)):
            origin = last.origin or Named("", last.rules)
            rules = last.rules
        if invited and not reply.others_can_see:
            raise refusals.WordedRefusal(
                mark("Nobody else could join a game here. Invite them in a server or a group chat.")
            )
        phase = Lobby(adjust(rules, **changes), invited=tuple({invited} - {0, reply.user}))
        options = Options(
            (timer or server.timer) if self.timers else None, server.quiet, all_at_once=server.all_at_once
        )
        table = self._table(reply, venue_of(reply, server), origin, phase, options, ["perfect"] * rivals)
        try:
            async with self.actions.taking_seat(reply, table.id):
                await self._start(reply, origin, table, in_thread=in_thread or server.threads)
        except ChannelTaken as taken:
            if in_thread or server.threads or not self.threads.can_make(reply):
                raise
            instead = StartInThread(codes.encode(table.rules), timer or server.timer, rivals, invited)
            raise refusals.TakenButForThread(taken.table, instead) from None

    async def _start_in_thread(self, reply: Reply, asked: StartInThread) -> None:
        await self.start(reply, asked.rules, {}, asked.timer, asked.rivals, asked.invited, in_thread=True)

    async def _start(self, reply: Reply, origin: Named, table: Table, *, in_thread: bool) -> None:
        """Open the lobby in private, in a new thread or in the channel, as the situation allows."""
        if reply.only_private:
            await self._open_privately(reply, table)
            offer = reply.say("You can practise here, play computers, or use /farkle daily.")
            await reply.private(lines(sentences.explain(refusals.OnlyPrivate(), reply.say), offer))
            return
        try:
            thread = await self.threads.make(reply, origin, table.venue.language) if in_thread else None
        except refusals.NoThread:
            await self._open(reply, table)
            raise
        await (self._open_in(thread, reply, table) if thread else self._open(reply, table))

    async def _open_in(self, thread: discord.Thread, reply: Reply, table: Table) -> None:
        """Open the lobby in a new thread, and remove the thread if the lobby was certainly not stored."""
        venue = Venue(reply.guild, thread.id, parent=reply.channel, language=table.venue.language)
        try:
            await self.actions.open(reply, replace(table, venue=venue))
        except StoreError as error:
            if not isinstance(error, Unconfirmed):
                self.threads.background.start(threads.remove(thread))
            raise

    async def _rematch(self, reply: Reply, button: Rematch) -> None:
        """Open a rematch of the old table, or join the channel's lobby if it already invites the caller.

        Raise ChannelTaken if any other table holds the channel.
        """
        server = await self._server(reply)
        old = await self.actions.table(reply, button.table)
        options = replace(old.options, timer=old.options.timer if self.timers else None, quiet=server.quiet)
        here = venue_of(reply, server)
        here = replace(here, parent=old.venue.parent, language=options.language or here.language)
        table = self._table(reply, here, old.origin, Lobby(old.rules), options, old.computers)
        table = lobby.rematch(table, old)
        try:
            async with self.actions.taking_seat(reply, table.id):
                await (self._open_privately if old.venue.private else self._open)(reply, table)
        except ChannelTaken as taken:
            if not (isinstance(taken.table.phase, Lobby) and reply.user in taken.table.phase.invited):
                raise
            await self._join_rematch(reply, taken.table)

    async def _server(self, reply: Reply) -> Server:
        """Load the server's settings, and refuse if games may not start here."""
        server = await self.servers.get(reply.guild)
        if channels := advice.start_channels_elsewhere(server, reply):
            raise refusals.StartsElsewhere(channels)
        return server

    def _table(
        self,
        reply: Reply,
        here: Venue,
        origin: Named | None,
        phase: Lobby,
        options: Options,
        rivals: Iterable[Character],
    ) -> Table:
        """Build an unsaved lobby with the caller as host and these computers seated."""
        table = replace(self.sessions.new_table(here, player(reply), phase, options), origin=origin)
        for character in rivals:
            table = lobby.add_computer(table, reply.user, character, COMPUTERS[character].names).table
        return table

    async def _open(self, reply: Reply, table: Table) -> None:
        """Open the table and post its message.

        Raise NotOpened if the message came out private and was deleted, or Unanswered if it was not delivered.
        """
        await self.actions.open(reply, table)
        if reply.taken_back:
            raise refusals.NotOpened
        if reply.undelivered:
            raise Unanswered

    async def _open_privately(self, reply: Reply, table: Table) -> None:
        await self.actions.open(reply, replace(table, venue=private_venue(reply), options=Options(None, quiet=True)))

    async def _join_rematch(self, reply: Reply, table: Table) -> None:
        """Seat the caller in the rematch that another player has already opened."""
        async with self.actions.taking_seat(reply, table.id):
            table = await self.actions.make(reply, table.id, partial(seats.join, player=player(reply)))
        await reply.private(reply.say("You have a seat in the rematch: {link}", link=await self.actions.link(table)))
