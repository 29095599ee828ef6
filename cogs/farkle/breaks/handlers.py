"""What the buttons of a game on a break do."""

from functools import partial

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.time import now
from bot.services.tables.actions import Actions
from bot.services.tables.breaks import Breaks
from bot.services.tables.flow import TableFlow
from bot.table import breaks, checks
from bot.table.refusals import ChannelTaken, TooFewReady
from bot.table.table import Change, Table
from bot.words.players import TIMERS
from cogs.farkle.breaks import buttons, screen
from cogs.guidance.advice import link
from cogs.guidance.refusals import ChannelBusy
from cogs.guidance.table_buttons import Resume


class BreakButtons:
    def __init__(self, actions: Actions, flow: TableFlow, breaks: Breaks) -> None:
        self._actions = actions
        self._flow = flow
        self._breaks = breaks

    def add_routes(self, router: Router) -> None:
        router.add(Resume, self._take_up)
        router.add(buttons.GoOnWithout, self._take_up)
        router.add(buttons.BreakOptions, self._options)
        router.add(buttons.ChooseBreakTimer, self._choose_timer)

    async def _take_up(self, reply: Reply, button: Resume | buttons.GoOnWithout) -> None:
        async with self._actions.taking_seat(reply, button.table):
            if isinstance(button, Resume):
                await self._resume(reply, button)
            else:
                await self._go_on_without(reply, button)

    async def _resume(self, reply: Reply, button: Resume) -> None:
        called_before = 0

        def say_ready(table: Table) -> Change:
            nonlocal called_before
            called_before = checks.on_break(table).called_at
            return breaks.call_the_rest(breaks.say_ready(table, reply.user, now()).table, now())

        table = await self._actions.make(reply, button.table, say_ready)
        on_break = checks.on_break(table)
        if not breaks.missing(on_break, now()):
            await self._play_on(reply, table)
            return
        await self._flow.show(table, reply, again=True)
        table = await self._actions.table(reply, table.id)  # its card may be a new message
        if on_break.called_at != called_before and table.on_break:
            await self._flow.remind(table, reply)
        if reply.on_private_message:
            await reply.private(reply.say("You are ready. Play goes on when the others are: {link}", link=link(table)))

    async def _go_on_without(self, reply: Reply, button: buttons.GoOnWithout) -> None:
        table = await self._actions.make(reply, button.table, partial(breaks.say_ready, user=reply.user, now=now()))
        await self._play_on(reply, table)

    async def _play_on(self, reply: Reply, waiting: Table) -> None:
        try:
            table = await self._breaks.resume(waiting)
        except (ChannelTaken, TooFewReady) as refusal:
            await self._flow.show(waiting, reply)
            if isinstance(refusal, ChannelTaken):
                raise ChannelBusy(waiting.venue.channel) from None
            raise
        if table.venue.private:
            await self._flow.show_privately(table, reply)
            return
        await self._flow.show(table, reply)
        if reply.channel != table.venue.channel or (reply.on_private_message and table.options.quiet):
            table = await self._actions.table(reply, table.id)
            await reply.private(reply.say("Play goes on: {link}", link=link(table)))

    async def _options(self, reply: Reply, button: buttons.BreakOptions) -> None:
        table = await self._actions.table(reply, button.table)
        checks.on_break(table)
        if not table.venue.bot_can_post:  # only an answer to this click can show the card what is changed in private
            await self._flow.show(table, reply, again=True)
        await reply.private(screen.options(table, reply.user, reply.say))

    async def _choose_timer(self, reply: Reply, menu: buttons.ChooseBreakTimer) -> None:
        timer = next(timer for timer in TIMERS if timer == reply.choice)
        table = await self._actions.make(reply, menu.table, partial(breaks.set_timer, user=reply.user, timer=timer))
        await reply.edit(screen.options(table, reply.user, reply.say))
        await self._flow.show(table, reply)
