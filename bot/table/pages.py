"""How a game is divided into pages, each of which is one message.

The pages are the lobby, each person's turn with the computers' turns before it (or each round, in an all-at-once game),
and the result.
"""

from msgspec.structs import replace

from bot.table import checks
from bot.table.table import Record, Table

PAGES_KEPT = 2  # pages before the current one whose records a table keeps
MAX_RECORDS = 20


def add_record(records: tuple[Record, ...], new: Record) -> tuple[Record, ...]:
    """Return the records with `new` appended, and without those that are too old or too many to keep.

    A computer's turn makes none too old, since the pages before it may not have been shown yet.
    """
    latest = records[1 - MAX_RECORDS :]
    if new.seat.computer:
        return (*latest, new)
    kept = [record for record in latest if record.page > new.page - PAGES_KEPT]
    return (*kept, new)


def records_of_past_page(table: Table, page: int) -> list[Record]:
    """Return the turns that were played on a page, or an empty list unless a person's turn ended on it."""
    records = [record for record in table.records if record.page == page]
    return records if any(not record.seat.computer for record in records) else []


def ended_since(before: Table | None, table: Table) -> list[list[Record]]:
    """Return the turns of each page that has ended between the table `before` and `table`, as one list a page."""
    first = max(before.page if before else table.page, table.page - PAGES_KEPT - 1)
    ended = [records_of_past_page(table, page) for page in range(first, table.page)]
    return [records for records in ended if records]


def move_to_new_page(table: Table) -> Table:
    """Move the turn in play, and the current page's records, to a new page.

    A new message notifies its player, which an edit does not.
    """
    playing = checks.in_play(table)
    records = (replace(each, page=each.page + 1) if each.page == playing.page else each for each in table.records)
    return replace(table, phase=replace(playing, page=playing.page + 1), records=tuple(records))
