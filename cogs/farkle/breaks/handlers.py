"""What the buttons of a game on a break do."""

from functools import partial

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.time import now
from bot.services.tables.actions import Actions
from bot.services.tables.breaks import Breaks
from bot.table import breaks, checks
from bot.table.refusals import ChannelTaken
from bot.table.table import Change, Table
from bot.words.players import TIMERS
from cogs.farkle.breaks import buttons, screen
from cogs.guidance.buttons import Resume
from cogs.guidance.refusals import ChannelBusy


class BreakButtons:
    def __init__(self, actions: Actions, breaks: Breaks) -> None:
        self._actions = actions
        self._breaks = breaks

    def add_routes(self, router: Router) -> None:
        router.add(Resume, self._resume_or_go_on)
        router.add(buttons.GoOnWithout, self._resume_or_go_on)
        router.add(buttons.BreakOptions, self._options)
        router.add(buttons.ChooseBreakTimer, self._choose_timer)

    async def _resume_or_go_on(self, reply: Reply, button: Resume | buttons.GoOnWithout) -> None:
        async with self._actions.taking_seat(reply, button.table):
            if isinstance(button, Resume):
                await self._resume(reply, button)
            else:
                await self._go_on_without(reply, button)

    async def _resume(self, reply: Reply, button: Resume) -> None:
        """Mark the caller as ready, and resume play if everyone now is."""

        def say_ready(table: Table) -> Change:
            return breaks.mark_unready_pinged(breaks.mark_ready(table, reply.user, now()).table, now())

        async with self._actions.batch(reply, button.table):
            table = await self._actions.save(reply, await self._actions.table(reply, button.table), say_ready)
            if not breaks.unready_seats(checks.on_break(table), now()):
                table = await self._restart_play(table)
        await self._send_link(reply, table)

    async def _go_on_without(self, reply: Reply, button: buttons.GoOnWithout) -> None:
        """Mark the caller as ready, and resume play without those who are not."""
        async with self._actions.batch(reply, button.table):
            table = await self._actions.make(
                reply, button.table, partial(breaks.mark_ready, user=reply.user, now=now())
            )
            table = await self._restart_play(table)
        await self._send_link(reply, table)

    async def _restart_play(self, waiting: Table) -> Table:
        """Resume a game and return its table. Raise ChannelBusy if its channel has another game."""
        try:
            return await self._breaks.resume(waiting)
        except ChannelTaken:
            raise ChannelBusy(waiting.venue.channel) from None

    async def _send_link(self, reply: Reply, table: Table) -> None:
        """Send the caller a private link to the game, if they may not be able to see it.

        A press on a private message during a break is told that play waits for the others. Otherwise the link is sent
        only for a press away from the board, and never for a private table.
        """
        elsewhere = reply.channel != table.venue.channel or (reply.on_private_message and not table.layout.has_pages)
        link = await self._actions.link(table)
        if table.on_break and reply.on_private_message:
            await reply.private(reply.say("You are ready. Play goes on when the others are: {link}", link=link))
        elif elsewhere and table.layout.is_public:
            await reply.private(reply.say("Play goes on: {link}", link=link))

    async def _options(self, reply: Reply, button: buttons.BreakOptions) -> None:
        table = await self._actions.table(reply, button.table)
        checks.on_break(table)
        if not table.venue.bot_can_post:  # only an answer to this click can show the card what is changed in private
            await self._actions.redraw(reply, table)
        await reply.private(screen.options(table, reply.user, reply.say))

    async def _choose_timer(self, reply: Reply, menu: buttons.ChooseBreakTimer) -> None:
        timer = next(timer for timer in TIMERS if timer == reply.choice)
        table = await self._actions.make(reply, menu.table, partial(breaks.set_timer, user=reply.user, timer=timer))
        await reply.edit(screen.options(table, reply.user, reply.say))
