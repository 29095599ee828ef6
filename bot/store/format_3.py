"""Reading the snapshots of formats 1 to 3, which also held their Discord message ids and the turns yet to be shown."""

from typing import NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.store import format_1, messages, meta
from bot.store.database import Database, Statement
from bot.store.messages import StoredMessage
from bot.table.table import LOBBY, Finished, OnBreak, Playing, Record, Table


class _Record(Record, frozen=True):
    told: bool = False  # the turn was shown, but posting the next board failed


class _Display(Struct):
    message: int = 0
    page: int | None = None  # that the message shows
    notice: int = 0
    shared_in: int = 0  # format 2 kept only the last channel
    shared_to: tuple[int, ...] = ()
    records: tuple[_Record, ...] = ()


class _Stored(Struct):
    display: _Display = field(default_factory=_Display)
    message: int = 0  # in format 1 and in contests; the fields below are only in format 1
    shown: int | None = None
    untold: tuple[_Record, ...] = ()


class _Old(NamedTuple):
    table: Table
    display: _Display
    is_current: bool  # whether its message is the current page's


def read(snapshot: str, written_as: int) -> Table:
    """Decode a snapshot of format `written_as`, from 1 to 3, as a current Table."""
    return _read(snapshot, written_as).table


def _read(snapshot: str, written_as: int) -> _Old:
    stored = msgspec.json.decode(snapshot, type=_Stored)
    if written_as == 1:
        table = format_1.read(snapshot)
        display = _Display(stored.message, stored.shown, records=stored.untold)
    else:
        table = msgspec.json.decode(snapshot.replace('"reach":"refused"', '"reach":"clicks"'), type=Table)
        display = stored.display
    return _Old(_with_pages(table, display.records), display, _is_current(table, display, written_as))


def _is_current(table: Table, display: _Display, written_as: int) -> bool:
    """Return whether the snapshot's message shows the table's current page, and not an earlier one."""
    phase = table.phase
    if isinstance(phase, Playing):
        unstored = 1 + sum(seat.turns for seat in phase.game.seats)  # before format 3, computers had pages too
        return display.page == (phase.page if written_as == 3 else unstored)
    if isinstance(phase, Finished):
        only_computers = all(each.seat.computer for each in display.records) and display.page not in (LOBBY, None)
        ended_by_computer = bool(phase.game.mover.computer and only_computers)
        return phase.why == "replaced" or phase.after_break or ended_by_computer
    return True


def _with_pages(table: Table, old: tuple[_Record, ...]) -> Table:
    """Return the table with the old records, and with its pages renumbered.

    The lobby comes first, then a page for a message that shows no turn, and then the records' pages.
    """
    page = 2
    records = []
    for each in old:
        records.append(replace(msgspec.convert(each, Record, from_attributes=True), page=page))
        if not each.seat.computer:
            page += 1
    phase = table.phase
    if isinstance(phase, OnBreak):
        phase = replace(phase, playing=replace(phase.playing, page=page))
    elif isinstance(phase, Playing | Finished):
        phase = replace(phase, page=page)
    return replace(table, phase=phase, records=tuple(records))


def _stored_messages(old: _Old) -> dict[str, StoredMessage]:
    """Return the rows of the messages table for an old snapshot, by presenter key."""
    table, display, is_current = old
    done = StoredMessage(0, final=True)
    notes = {"notice": StoredMessage(display.notice, final=False)}
    for record, stored in zip(table.records, display.records, strict=True):
        if stored.told:
            notes |= {f"page:{record.page}": done, f"speech:{record.page}": done}
    if table.options.quiet or (display.page == LOBBY and not is_current):
        page = LOBBY
    elif is_current:
        page = table.page
        notes[f"ping:{page}"] = done
    else:
        page = 2 if table.page > 2 and display.page is not None else 1
    if table.reminded:
        notes[f"reminder:{table.page}"] = done
    if isinstance(table.phase, OnBreak):
        notes[f"call:{table.phase.called_at}"] = done
    notes[f"page:{page}"] = StoredMessage(display.message, final=False)
    return {key: note for key, note in notes.items() if note.message or note.final}


async def move_messages(database: Database) -> None:
    """Copy the message ids from old snapshots to the messages table, unless that has been done.

    This must run before any of those snapshots is saved again.
    """
    if not await meta.read(database, "messages"):
        return
    writes: list[Statement] = []
    unfinished = "status IN ('live', 'ending', 'break') AND private = 0"
    shared = """snapshot LIKE '%"shared_%'"""
    for game, written_as, snapshot in await database.fetch_slow(
        f"SELECT id, format, snapshot FROM games WHERE ({unfinished}) OR {shared}"
    ):
        try:
            old = _read(snapshot, written_as)
        except (msgspec.DecodeError, TypeError):
            continue  # it is marked unreadable when it is next read
        channels = {*old.display.shared_to, old.display.shared_in} - {0}
        writes.append(messages.save("share", game, dict.fromkeys(map(str, channels), StoredMessage(0, final=True))))
        if not old.table.venue.private:
            writes.append(messages.save("table", game, _stored_messages(old)))
    for contest, snapshot in await database.fetch_slow("SELECT id, snapshot FROM contests WHERE status <> 'over'"):
        if card := msgspec.json.decode(snapshot, type=_Stored).message:
            writes.append(messages.save("contest", contest, {"card": StoredMessage(card, final=False)}))
    await database.write(*writes, meta.upsert("messages", ""))
