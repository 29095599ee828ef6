"""Where every command, click and form comes in, and the one place that turns errors into answers."""

import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.background import BackgroundTasks
from bot.chat.buttons import Button
from bot.chat.failures import FAILURES
from bot.chat.metrics import Metrics
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.throttle import Throttle
from bot.words.catalogues import Languages

log = logging.getLogger(__name__)
B = TypeVar("B", bound=Button)
Handler = Callable[[Reply], Awaitable[object]]
Choices = list[app_commands.Choice[str]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]
DEFER_AFTER_SECONDS = 1.5  # Discord allows three seconds for the first response


class UnknownButton(Exception):
    pass


class Unanswered(Exception):
    """The work was done, but nothing reached the person who asked for it."""


class UnknownChannel(Exception):
    """An option names a channel that the gateway has not told of, as it tells of none in a server without the bot."""

    def __init__(self, channel: int) -> None:
        self.channel = channel


class _Route(NamedTuple):
    kind: type[Button]
    pattern: re.Pattern[str]
    handler: Callable[[Reply, Any], Awaitable[object]]


class Router(commands.Cog):
    """Dispatches commands, clicks and forms to their handlers, and makes sure that each gets a response.

    `explain` turns an exception into a message for the user. `on_activity` is called for each interaction.
    """

    def __init__(
        self,
        background: BackgroundTasks,
        metrics: Metrics,
        languages: Languages,
        stand_ins: Mapping[str, str],
        explain: Callable[[Exception, Reply], Awaitable[Screen | str]],
        on_activity: Callable[[Reply], None],
    ) -> None:
        self._on_activity = on_activity
        self._background = background
        self._metrics = metrics
        self._explain = explain
        self._languages = languages
        self._stand_ins = stand_ins
        self.before_commands: dict[str, Handler] = {}  # hooks that run before a command, by its name
        self._routes: list[_Route] = []
        self._click_throttle = Throttle(max_pending=20, seconds=1)
        self._command_throttle = Throttle(max_pending=10, seconds=10)

    def add(self, kind: type[B], handler: Callable[[Reply, B], Awaitable[object]]) -> None:
        """Register the handler for a button class. Raise ValueError if its ids overlap those of a registered class."""
        pattern = kind.pattern()
        for other in self._routes:
            if pattern.fullmatch(other.kind.example()) or other.pattern.fullmatch(kind.example()):
                raise ValueError(f"{kind.__name__} and {other.kind.__name__} claim the same id")
        self._routes.append(_Route(kind, pattern, handler))

    def reply(self, interaction: discord.Interaction) -> Reply:
        """Wrap an interaction in a Reply, without sending anything."""
        return Reply(interaction, self._languages, self._stand_ins, self._metrics.latency.observe)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Dispatch a click or a submitted form to its handler, and ignore other interactions."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self._metrics.clicks.inc()
            await self._run(self.reply(interaction), self._click_throttle, self._click)

    async def _click(self, reply: Reply) -> None:
        """Parse the custom id and call its handler. Raise UnknownButton if no registered class can read it."""
        custom_id = reply.data["custom_id"]
        for kind, pattern, handler in self._routes:
            if match := pattern.fullmatch(custom_id):
                try:
                    value = kind.read(match)
                except ValueError:
                    break
                await handler(reply, value)
                return
        raise UnknownButton

    async def command(self, interaction: discord.Interaction, work: Handler) -> None:
        """Run a slash command's `before_commands` hook and then `work`, with throttling and error handling."""
        self._metrics.commands.inc()
        first = self.before_commands.get(interaction.command.qualified_name if interaction.command else "")

        async def run(reply: Reply) -> None:
            if first:
                await first(reply)
            await work(reply)

        await self._run(self.reply(interaction), self._command_throttle, run)

    def completer(self, suggest: Callable[[Reply, str], Awaitable[Choices]]) -> Completer:
        """Wrap `suggest`, which takes a Reply and the typed text, as a discord.py autocomplete callback."""

        async def complete(interaction: discord.Interaction, typed: str) -> Choices:
            return await suggest(self.reply(interaction), typed)

        return complete

    async def _run(self, reply: Reply, throttle: Throttle, work: Handler) -> None:
        """Run a handler under a throttle, defer if it is slow, and tell the user of any error or missing answer."""
        self._background.track_current_task()
        self._on_activity(reply)
        watchdog = self._background.later(DEFER_AFTER_SECONDS, reply.defer)
        answer = None
        try:
            with throttle.admit(reply.user):
                await work(reply)
        except Exception as error:
            answer = await self._explain(error, reply)
        finally:
            watchdog.cancel()
        if answer:
            await _try_private_reply(reply, answer)
        await reply.reset_menu()
        if reply.message and not reply.taken_back:
            await reply.defer()
        elif not reply.finished:
            await _try_private_reply(reply, answer or await self._explain(Unanswered(), reply))

    async def answer_failed_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Tell the user that a command failed inside discord.py, before it reached its handler."""
        self._background.track_current_task()
        if isinstance(error, app_commands.TransformerError) and isinstance(error.value, app_commands.AppCommandChannel):
            reply = self.reply(interaction)
            await _try_private_reply(reply, await self._explain(UnknownChannel(error.value.id), reply))
            return
        log.warning("A command could not be run: %r", error)  # it is out of date, or we are shutting down
        if interaction.type is discord.InteractionType.application_command:
            reply = self.reply(interaction)
            await _try_private_reply(
                reply, reply.say("I could not run that. Try again in a moment, or restart Discord.")
            )


async def _try_private_reply(reply: Reply, answer: Screen | str) -> None:
    """Send an ephemeral message, ignoring any failure to deliver it."""
    with suppress(*FAILURES):  # if even this cannot reach them, there is nobody to tell
        await reply.private(answer)
