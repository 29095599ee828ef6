"""What a subject asks of the presenter."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, ParamSpec, Protocol

from bot.chat.pacer import Priority
from bot.chat.screen import Screen

P = ParamSpec("P")
Draw = Callable[[], Awaitable[Screen]]
# Edited as it changes; edited a last time; sent at most once, as speech and pings are.
Life = Literal["live", "final", "once"]


class Destination(Protocol):
    @property
    def guild(self) -> int: ...

    @property
    def channel(self) -> int: ...

    @property
    def private(self) -> bool:
        """Whether it is for one person, and so exists only as answers to them."""

    @property
    def bot_can_post(self) -> bool: ...


@dataclass(slots=True)
class Wanted:
    """One message that should be in a chat. Those of a subject are posted in the order in which it lists them."""

    key: str
    to: Destination
    draw: Draw  # called only when it is to be sent
    life: Life = "live"
    version: object = None  # a live message is edited when this changes
    revision: int = 0  # that its card carries
    post: bool = True  # if False, it is only edited, where it has a message already
    priority: Priority = Priority.BOARD
    rest: int = 0  # seconds between the edits that nobody's click asked for
    moved: Draw | None = None  # what is left of its message when a newer one takes its place


def drawn(screen: Callable[P, Screen], *arguments: P.args, **keywords: P.kwargs) -> Draw:
    """Make a `draw` of a screen that waits for nothing."""

    async def draw() -> Screen:
        return screen(*arguments, **keywords)

    return draw
