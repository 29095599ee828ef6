"""Keeping track of the message that shows a table."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.table.table import LOBBY, Change, Finished, Reach, Record, Table


def posted(table: Table, sent: Table, message: int) -> Change:
    """Note that a message shows this table as it was when `sent`. It may have moved on since."""
    old = table.display
    records = table.display.records
    if not table.options.quiet:
        records = tuple(record for record in records if not _among(record, untold(sent)))
    if (old.message, old.page) != (sent.display.message, sent.display.page):  # a click has found the board already
        return Change(replace(table, display=replace(old, records=records)))
    return Change(replace(table, display=replace(old, message=message, page=sent.page, records=records)))


def untold(table: Table) -> tuple[Record, ...]:
    """Give the turns that are to be left above the next message: all up to the last person's."""
    if table.options.quiet:
        return ()
    records = table.display.records
    return records[: max((at for at, record in enumerate(records, 1) if not record.seat.computer), default=0)]


def heading(table: Table) -> tuple[Record, ...]:
    """Give the turns that head the table's own message: the computers', and in a quiet game the last person's too."""
    if table.options.quiet:
        return table.display.records
    if table.on_break or (table.over and not _ended_by_computer(table)):
        return ()
    return table.display.records[len(untold(table)) :]


def _ended_by_computer(table: Table) -> bool:
    return isinstance(table.phase, Finished) and bool(table.phase.game.mover.computer)


def told(table: Table, records: Sequence[Record]) -> Change:
    """Note that these turns have been posted and spoken, though the board after them has not."""
    marked = (replace(record, told=True) if _among(record, records) else record for record in table.display.records)
    return Change(replace(table, display=replace(table.display, records=tuple(marked))))


def _among(record: Record, records: Sequence[Record]) -> bool:
    return any((other.turn.seat, other.seat.turns) == (record.turn.seat, record.seat.turns) for other in records)


def announced(table: Table, notice: int) -> Change:
    return Change(replace(table, display=replace(table.display, notice=notice)))


def shared(table: Table, channel: int) -> Change:
    return Change(replace(table, display=replace(table.display, shared_to=(*table.display.shared_to, channel))))


def set_reach(table: Table, reach: Reach) -> Change:
    return Change(replace(table, venue=replace(table.venue, reach=reach)))


def keep_to_one_message(table: Table) -> Change:
    """Make a table quiet, once a new message has been shown to one person. An edit never changes who sees one."""
    records = table.display.records[max(len(untold(table)) - 1, 0) :]  # from the last person's turn
    options = replace(table.options, quiet=True)
    return Change(replace(table, options=options, display=replace(table.display, records=records)))


def reachable(table: Table, *, can_post: bool) -> Table:
    """Take a click's word for whether the bot may post here, unless Discord has shown otherwise."""
    if table.venue.private or can_post == table.venue.bot_can_post or (can_post and table.venue.reach == "refused"):
        return table
    return replace(table, venue=replace(table.venue, reach="channel" if can_post else "clicks"))


def clicked(table: Table, message: int) -> Table:
    """A current button proves that its message is the board, even if a crash kept that from being saved."""
    newest = message >= table.display.message  # ids rise with time
    if newest or table.venue.private or (table.display.page != table.page and not table.options.quiet):
        return posted(table, table, message).table
    return table


def choose_live_message(table: Table, message: int) -> Change:
    """After a stale click on `message`, choose which copy of the board is edited from now on.

    In a channel that is the newer one, which people are watching. Of private copies it is the one that was clicked.
    """
    live = message if table.venue.private else max(table.display.message, message)
    return Change(replace(table, display=replace(table.display, message=live)))


def in_place(table: Table) -> bool:
    """Whether the table's message is edited to show it, and not left as a record above a new one."""
    if not table.display.message:
        return False
    if table.display.page == table.page or table.options.quiet or not table.game or table.on_break:
        return True
    if not isinstance(table.phase, Finished):
        return False
    computers_shown = _ended_by_computer(table) and not untold(table) and table.display.page not in (LOBBY, None)
    return computers_shown or table.phase.why == "replaced" or table.phase.after_break
