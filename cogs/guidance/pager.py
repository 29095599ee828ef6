"""The buttons that turn the pages of any list."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Generic, Literal, NamedTuple, TypeVar

from bot.chat.buttons import Button
from bot.chat.components import Part, button, row
from bot.words.language import Language, mark

T = TypeVar("T")
Towards = Literal["up", "down"]  # keeps the two buttons' ids apart
PageButtonFactory = Callable[[int, Towards], Button]  # returns the button that shows a page
LABELS = mark("Previous"), mark("Next")


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int  # from 0
    more: bool


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """Return a page of the items, or the last page if `number` is past the end."""
    last = max(ceil(len(items) / size) - 1, 0)
    number = min(number, last)
    return Page(items[number * size : (number + 1) * size], number, number < last)


def pager(
    number: int,
    turn: PageButtonFactory,
    say: Language,
    *,
    more: bool,
    between: Part | None = None,
    labels: tuple[str, str] = LABELS,
) -> Part | None:
    """Return the row of Previous and Next buttons, or None if there is only one page."""
    if not (number or more):
        return None
    return row(
        button(say(labels[0]), turn(max(number - 1, 0), "up"), enabled=number > 0),
        between,
        button(say(labels[1]), turn(number + 1, "down"), enabled=more),
    )
