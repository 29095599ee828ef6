"""What a subject tells the presenter: which messages should exist."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, ParamSpec, Protocol

from bot.chat.pacer import Priority
from bot.chat.screen import Screen

P = ParamSpec("P")
Render = Callable[[], Awaitable[Screen]]
# "live" is edited as it changes, "final" is edited a last time, and "once" is sent at most once, as a ping is.
Life = Literal["live", "final", "once"]


class Destination(Protocol):
    @property
    def guild(self) -> int: ...

    @property
    def channel(self) -> int: ...

    @property
    def private(self) -> bool:
        """Whether only one person sees the message, which then exists only as a reply to them."""

    @property
    def bot_can_post(self) -> bool: ...


@dataclass(slots=True)
class DesiredMessage:
    key: str  # unique within its subject, and stored with the message's id
    to: Destination
    render: Render  # called only when the message is about to be sent
    life: Life = "live"
    version: object = None  # a live message is edited when this changes
    revision: int = 0  # the number that its card carries, if it has one
    edit_only: bool = False  # whether to do without it if it has no message yet
    spoken: bool = False  # whether to do without it where it would not be read aloud
    priority: Priority = Priority.BOARD
    debounce_seconds: int = 0  # between edits that no click asked for
    render_extra: Render | None = None  # what a second copy of it shrinks to; without this it is never doubled


class Desired(NamedTuple):
    messages: Sequence[DesiredMessage] = ()  # those that are missing are posted in this order
    stored: bool = True  # whether their ids are kept in the database


def as_render(screen: Callable[P, Screen], *arguments: P.args, **keywords: P.kwargs) -> Render:
    """Wrap a synchronous renderer and its arguments as a coroutine function."""

    async def render() -> Screen:
        return screen(*arguments, **keywords)

    return render
