"""Asks which time zone or hour a manager meant, and finishes their command with the answer."""

from collections.abc import Awaitable, Callable, Mapping
from datetime import time
from functools import partial
from typing import TypeVar

from bot.chat.buttons import Button
from bot.chat.components import BLUE, GREY, button, card, rows
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.night import possible_times
from bot.words.escaping import escape_markdown
from bot.words.language import mark
from bot.words.markup import lines, small, time_of_day
from cogs.admin import zones
from cogs.admin.settings import require_manager
from cogs.guidance import refusals

MAX_OPEN_QUESTIONS = 1000
T = TypeVar("T")
Finish = Callable[[Reply, T], Awaitable[None]]


class Answer(Button, frozen=True):
    ID = "f1:0:0:meant:{question:x},{index}"
    question: int
    index: int


class Questions:
    """Holds the commands that wait for an answer. They are in memory, as their options do not fit in a custom id."""

    def __init__(self) -> None:
        self._open: dict[int, list[tuple[str, Handler]]] = {}  # each choice's label, and what it does

    async def with_zone(self, reply: Reply, typed: str, finish: Finish[str]) -> None:
        """Call `finish` with a zone: at once if the text is a zone's name or an offset, or else once chosen."""
        if zone := zones.exact(typed):
            await finish(reply, zone)
            return
        say = reply.say
        choices = zones.choices(typed, now(), say, reply.interaction.locale)
        prompt = lines(
            say("### Which place do you mean?"),
            say("Your own clock says {time}. Nothing is saved until you choose.", time=time_of_day(now())),
            small(say("If yours is not here, use the command again with the nearest large city.")),
        )
        await self._ask(reply, prompt, choices, finish)

    async def with_time(self, reply: Reply, typed: str, finish: Finish[int]) -> None:
        """Call `finish` with minutes past midnight: at once if the text can only be one, or else once chosen."""
        times = possible_times(typed)
        if len(times) == 1:
            await finish(reply, times[0])
            return
        locale = reply.interaction.locale
        choices = {zones.readers_time(time(*divmod(each, 60)), locale): each for each in times}
        prompt = lines(
            reply.say("### Which time do you mean?"),
            reply.say("Nothing is saved until you choose."),
        )
        await self._ask(reply, prompt, choices, finish)

    async def _ask(self, reply: Reply, prompt: str, choices: Mapping[str, T], finish: Finish[T]) -> None:
        question = reply.interaction.id
        self._open[question] = [(label, partial(_finish_with, finish, value)) for label, value in choices.items()]
        if len(self._open) > MAX_OPEN_QUESTIONS:
            del self._open[next(iter(self._open))]
        buttons = [button(label, Answer(question, index)) for index, label in enumerate(choices)]
        await reply.private(Screen([card(BLUE, prompt, *rows(buttons, 1))]))

    async def press(self, reply: Reply, answer: Answer) -> None:
        """Replace the question with the choice, and finish the command that raised it."""
        require_manager(reply)
        if not (question := self._open.pop(answer.question, None)):
            raise refusals.WordedRefusal(mark("That question is no longer open. Use the command again."))
        label, finish = question[answer.index]
        await reply.edit(Screen([card(GREY, reply.say("You chose **{choice}**.", choice=escape_markdown(label)))]))
        await finish(reply)


async def _finish_with(finish: Finish[T], value: T, reply: Reply) -> None:
    await finish(reply, value)
