"""What a lobby's buttons, menus and forms do."""

from dataclasses import dataclass
from functools import partial

from bot.chat.components import GREY, card
from bot.chat.forms import answers
from bot.chat.reply import Reply
from bot.chat.router import Router, UnknownButton
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.servers import Servers
from bot.services.tables.actions import Actions, player, starting
from bot.services.tables.sessions import Sessions
from bot.table import checks, ending, lobby, revisions, seats
from bot.table.table import Cancelled, Change, Lobby, Table, Transition
from bot.words import catalogues
from bot.words.computers import COMPUTERS
from bot.words.language import mark
from bot.words.markup import lines
from bot.words.players import TIMERS
from cogs.farkle.lobby import buttons, forms, options, screen
from cogs.guidance.refusals import WordedRefusal


@dataclass
class LobbyButtons:
    sessions: Sessions
    servers: Servers
    actions: Actions

    def add_routes(self, router: Router) -> None:
        router.add(buttons.Join, self._join)
        router.add(buttons.Leave, self._leave)
        router.add(buttons.Start, self._start)
        router.add(buttons.StartAnyway, self._start)
        router.add(buttons.StartAs, self._start_as)
        router.add(buttons.Cancel, self._cancel)
        router.add(buttons.ChooseFirst, self._choose_first)
        router.add(buttons.ChooseTimer, self._choose_timer)
        router.add(buttons.AddComputer, self._add_computer)
        router.add(buttons.SwapComputer, self._swap_computer)
        router.add(buttons.SetHints, self._set_hints)
        router.add(buttons.SetEditing, self._set_editing)
        router.add(buttons.ChoosePreset, self._choose_preset)
        router.add(buttons.ChooseSaved, self._choose_preset)
        router.add(buttons.ShowOptions, self._show_options)
        router.add(buttons.OpenForm, self._open_form)
        router.add(buttons.SubmitForm, self._submit_form)
        router.add(buttons.AskLanguage, self._ask_language)
        router.add(buttons.SubmitLanguage, self._submit_language)

    async def _join(self, reply: Reply, button: buttons.Join) -> None:
        def join(table: Table) -> Change:
            checks.in_lobby(table)
            return seats.join(table, player(reply))

        async with self.actions.taking_seat(reply, button.table):
            await self.actions.press(reply, button.table, join)

    async def _leave(self, reply: Reply, button: buttons.Leave) -> None:
        def leave(table: Table) -> Change:
            phase = checks.in_lobby(table)  # a click that crossed with Start must not cost a loss
            if reply.user in phase.invited:
                return lobby.decline(table, reply.user)
            return seats.leave(table, reply.user)

        await self.actions.press(reply, button.table, leave)

    async def _start(self, reply: Reply, button: buttons.Start | buttons.StartAnyway) -> None:
        anyway = isinstance(button, buttons.StartAnyway) or reply.revision == revisions.ASKED
        await self._press_start(reply, button.table, starting(reply, anyway=anyway))

    async def _press_start(self, reply: Reply, table_id: int, start: Transition) -> Table:
        """Start the game as its host, or as a seated guest who takes over from a host who has gone quiet."""

        def start_if_allowed(table: Table) -> Change:
            checks.in_lobby(table)
            if reply.user in table.seated and not lobby.may_start(table, reply.user, now()):
                raise _too_soon_to_start(table)
            return start(table)

        return await self.actions.press(reply, table_id, start_if_allowed, debounce=True)

    async def _start_as(self, reply: Reply, button: buttons.StartAs) -> None:
        """Start the game all at once or in turns, as the button says.

        If it was pressed on a private message for a public table, update that message too.
        """
        anyway = button.anyway or reply.revision == revisions.ASKED
        move = starting(reply, anyway=anyway, all_at_once=button.way == "together")
        table = await self._press_start(reply, button.table, move)
        if reply.on_private_message and table.layout.is_public:
            started = Screen([card(GREY, reply.say("🎲 **Game on!**"))])
            await reply.edit(started if table.game else await self._options(reply, table))

    async def _add_computer(self, reply: Reply, button: buttons.AddComputer) -> None:
        """Add a computer player to the lobby, always with the `perfect` character."""
        move = partial(lobby.add_computer, user=reply.user, character="perfect", names=COMPUTERS["perfect"].names)
        await self.actions.press(reply, button.table, move)

    async def _show_options(self, reply: Reply, button: buttons.ShowOptions) -> None:
        table = await self.actions.table(reply, button.table)
        if not (table.venue.bot_can_post and isinstance(table.phase, Lobby)):
            # Where the bot cannot post, only an answer to this click can show the lobby what is changed in private.
            table = await self.actions.press(reply, table.id, _look_at_lobby, redraw=True)
        await reply.private(await self._options(reply, table))
        await self.sessions.record_presence(table, reply.user)

    async def _options(self, reply: Reply, table: Table, *, editing: bool = False) -> Screen:
        """Return the private Options screen that suits the caller: the host's, a guest's, or the rules editor."""
        if isinstance(table.phase, Cancelled):
            return screen.closed(table.phase, reply.say)
        phase = checks.in_lobby(table)
        if reply.user != table.host:
            return options.for_a_guest(table, reply.say, moderator=reply.is_moderator)
        if editing:
            return options.editor(table, reply.say)
        server = await self.servers.get_or_default(reply.guild)
        last = await self.sessions.last_started_in(table.venue.parent or table.venue.channel)
        return options.for_the_host(table, phase, options.KnownRules(server.saved, last), reply.say)

    async def _change(self, reply: Reply, table_id: int, move: Transition, *, editing: bool = False) -> None:
        """Apply a change to the lobby, and redraw the private Options message that asked for it."""
        _require_options(reply)
        table = await self.actions.make(reply, table_id, move)
        await reply.edit(await self._options(reply, table, editing=editing))

    async def _cancel(self, reply: Reply, button: buttons.Cancel) -> None:
        await self._change(reply, button.table, partial(ending.cancel, user=reply.user, moderator=reply.is_moderator))

    async def _choose_first(self, reply: Reply, menu: buttons.ChooseFirst) -> None:
        handle = None if reply.choice == options.RANDOM else reply.choice
        await self._change(reply, menu.table, partial(lobby.set_first, user=reply.user, handle=handle))

    async def _choose_timer(self, reply: Reply, menu: buttons.ChooseTimer) -> None:
        for timer in TIMERS:
            if timer == reply.choice:
                await self._change(reply, menu.table, partial(lobby.set_timer, user=reply.user, timer=timer))

    async def _swap_computer(self, reply: Reply, menu: buttons.SwapComputer) -> None:
        """Replace the chosen computer with the chosen character, or only remove it if the choice names no character."""
        wanted, _, name = reply.choice.partition(":")

        def swap(table: Table) -> Change:
            removed = lobby.remove_computer(table, reply.user, name)
            for character in COMPUTERS:
                if character == wanted:
                    return lobby.add_computer(removed.table, reply.user, character, COMPUTERS[character].names)
            return removed

        await self._change(reply, menu.table, swap)

    async def _set_hints(self, reply: Reply, button: buttons.SetHints) -> None:
        await self._change(reply, button.table, partial(lobby.set_hints, user=reply.user, hints=button.switch == "on"))

    async def _set_editing(self, reply: Reply, button: buttons.SetEditing) -> None:
        _require_options(reply)
        table = await self.actions.table(reply, button.table)
        checks.require_host(table, reply.user)
        shown = await self._options(reply, table, editing=button.switch == "on")
        await reply.edit(shown)
        await self.sessions.record_presence(table, reply.user)

    async def _choose_preset(self, reply: Reply, menu: buttons.ChoosePreset | buttons.ChooseSaved) -> None:
        origin = (await self.servers.get_or_default(reply.guild)).find(reply.choice)
        move = partial(lobby.set_origin, user=reply.user, origin=origin)
        await self._change(reply, menu.table, move)

    async def _open_form(self, reply: Reply, button: buttons.OpenForm) -> None:
        _require_options(reply)
        table = await self.actions.table(reply, button.table)
        rules = checks.require_host(table, reply.user).rules
        await reply.form(forms.form(button.table, button.form, rules, reply.say))
        await self.sessions.record_presence(table, reply.user)

    async def _submit_form(self, reply: Reply, form: buttons.SubmitForm) -> None:
        amend = partial(forms.amend, answers=dict(answers(reply.data)), say=reply.say)
        _, remarks = amend((await self.actions.table(reply, form.table)).rules)
        await self._change(
            reply, form.table, lambda table: lobby.set_rules(table, reply.user, amend(table.rules)[0]), editing=True
        )
        if remarks:
            await reply.private(lines(*remarks))

    async def _ask_language(self, reply: Reply, button: buttons.AskLanguage) -> None:
        table = await self.actions.table(reply, button.table)
        checks.require_host(table, reply.user)
        await reply.form(forms.language(table.id, table.venue.language, reply.say))
        await self.sessions.record_presence(table, reply.user)

    async def _submit_language(self, reply: Reply, form: buttons.SubmitLanguage) -> None:
        language = catalogues.nearest_language(dict(answers(reply.data))["language"])
        move = partial(lobby.set_language, user=reply.user, language=language)
        await self._change(reply, form.table, move)


def _too_soon_to_start(table: Table) -> WordedRefusal:
    """Return the refusal that tells a seated guest when they may start the game."""
    if table.options.timer == "day":
        return WordedRefusal(mark("Only the host can start now. If they press nothing for a day, you can."))
    return WordedRefusal(mark("Only the host can start now. If they press nothing for five minutes, you can."))


def _require_options(reply: Reply) -> None:
    """Raise UnknownButton unless the click was on a private message.

    The answer replaces the clicked message, which must never be the public lobby.
    """
    if not reply.on_private_message:
        raise UnknownButton


def _look_at_lobby(table: Table) -> Change:
    """Return a change that does nothing, after refusing if the table is no longer a lobby."""
    checks.in_lobby(table)
    return Change(table)
