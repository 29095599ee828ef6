"""How a game is divided into pages, each of which is one message.

The pages are the lobby, each person's turn with the computers' turns before it (or each round, in an all-at-once game),
and the result.
"""

from msgspec.structs import replace

from bot.game import events as e
from bot.game.state import Game
from bot.table import checks
from bot.table.table import Finished, Record, Table

PAGES_KEPT = 2  # pages before the current one whose records a table keeps
MAX_RECORDS = 20


def add_record(records: tuple[Record, ...], new: Record) -> tuple[Record, ...]:
    """Return the records with `new` appended, and without those that are too old or too many to keep."""
    latest = records[1 - MAX_RECORDS :]
    kept = [record for record in latest if record.page > new.page - PAGES_KEPT]
    return (*kept, new)


def starts_page(event: e.Event, game: Game) -> bool:
    """Return whether an event starts a new page. `game` is the state after that event."""
    if game.all_at_once:
        return isinstance(event, e.RoundBegan)
    return isinstance(event, e.TurnEnd) and not game.mover.computer and game.turn.seat not in game.away


def records_of_past_page(table: Table, page: int) -> list[Record]:
    """Return the turns that were played on a page, or an empty list unless a person's turn ended on it."""
    records = [record for record in table.records if record.page == page]
    return records if any(not record.seat.computer for record in records) else []


def ended_since(before: Table | None, table: Table) -> list[list[Record]]:
    """Return the turns of each page that has ended between the table `before` and `table`, as one list a page."""
    first = max(before.page if before else table.page, table.page - PAGES_KEPT - 1)
    ended = [records_of_past_page(table, page) for page in range(first, table.page)]
    return [records for records in ended if records]


def leading_records(table: Table) -> tuple[Record, ...]:
    """Return the finished turns to show above the current board.

    These are the computers' turns, and in a quiet game the last person's too.
    """
    if table.all_at_once:  # its card has the computers' turns
        return tuple(records_of_past_page(table, table.page - 1)) if table.options.quiet else ()
    if table.options.quiet:
        return _since_last_person(table)
    if table.on_break or (isinstance(table.phase, Finished) and not table.phase.game.mover.computer):
        return ()
    return tuple(record for record in table.records if record.page == table.page)


def _since_last_person(table: Table) -> tuple[Record, ...]:
    """Return the last turn by a person and all turns since, or nothing if that person has thrown again."""
    people = [at for at, record in enumerate(table.records) if not record.seat.computer]
    if not (people and table.game):
        return table.records
    records = table.records[people[-1] :]
    turn = table.game.turn
    has_read_them = turn.seat == records[0].turn.seat and turn.throws and turn != records[0].turn
    return () if has_read_them else records


def move_to_new_page(table: Table) -> Table:
    """Move the turn in play, and the current page's records, to a new page.

    A new message notifies its player, which an edit does not.
    """
    playing = checks.in_play(table)
    records = (replace(each, page=each.page + 1) if each.page == playing.page else each for each in table.records)
    return replace(table, phase=replace(playing, page=playing.page + 1), records=tuple(records))


def final_page(page: int, game: Game) -> int:
    """Return the page for the result of a game that ended on `page`.

    That is the next page, unless a computer moved last in a game played in turns.
    """
    return page if game.mover.computer and not game.all_at_once else page + 1
