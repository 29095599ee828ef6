"""The keys by which the presenter knows a table's messages, and the choice of layout that decides them."""

from functools import lru_cache

from bot.delivery.view import View
from bot.table.table import LOBBY, ONE_MESSAGE, Layout, Table
from bot.words.markup import message_link

NOTICE = "notice"  # in the channel, of a game in a thread
ONLY_MESSAGE = "only"  # of a finished game in one message, when a click finds it after its key is forgotten
_PAGE = "page:"


def layout(table: Table, view: View) -> Layout:
    """Return the table's layout or, where Discord makes new messages private, the one that needs only edits."""
    return ONE_MESSAGE if view.edits_only else table.layout


@lru_cache(1024)
def of_page(page: int) -> str:
    return f"{_PAGE}{page}"


@lru_cache(1024)  # each click asks it of every key, several times
def page_of(key: str) -> int | None:
    """Return the page that a key stands for, or None if it is another kind of key."""
    return int(key.removeprefix(_PAGE)) if key.startswith(_PAGE) else None


def posted_pages(view: View) -> list[int]:
    return [page for page in map(page_of, view.posted_keys()) if page is not None]


def newest_page(view: View) -> int:
    return max(posted_pages(view), default=LOBBY)


def newest_message(view: View) -> int:
    return view.message(of_page(newest_page(view)))


def live_page(table: Table, view: View) -> int:
    """Return the page whose message shows the table as it is now. A layout with no pages stays in the last one."""
    return table.page if layout(table, view).has_pages else newest_page(view)


def live(table: Table, view: View) -> str:
    return of_page(live_page(table, view))


def link(table: Table, view: View) -> str:
    """Return the URL of the table's newest message."""
    return message_link(table.venue.guild, table.venue.channel, newest_message(view))
