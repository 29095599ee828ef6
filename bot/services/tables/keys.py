"""The keys by which the presenter knows a table's messages."""

from functools import lru_cache

from bot.showing.showing import Showing
from bot.table.table import LOBBY, Table
from bot.words.markup import message_link

NOTICE = "notice"  # in the channel, of a game in a thread
_PAGE = "page:"


def of_page(page: int) -> str:
    return f"{_PAGE}{page}"


@lru_cache(1024)  # each click asks it of every key, several times
def page_of(key: str) -> int | None:
    return int(key.removeprefix(_PAGE)) if key.startswith(_PAGE) else None


def posted_pages(showing: Showing) -> list[int]:
    pages = [page_of(key) for key, message in showing.messages.items() if message.id]
    return [page for page in pages if page is not None]


def newest_page(showing: Showing) -> int:
    return max(posted_pages(showing), default=LOBBY)


def newest_message(showing: Showing) -> int:
    return showing.message(of_page(newest_page(showing)))


def live(table: Table, showing: Showing) -> str:
    """Give the key of the message that shows a table as it is now. A quiet game keeps to one."""
    if showing.only_edits:
        return of_page(newest_page(showing))
    return of_page(LOBBY if table.options.quiet else table.page)


def link(table: Table, showing: Showing) -> str:
    return message_link(table.venue.guild, table.venue.channel, newest_message(showing))
