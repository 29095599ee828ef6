"""Reading the snapshots of formats 1 to 3, which held their messages and what had been told in them."""

from typing import NamedTuple

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.store import format_1, messages, meta
from bot.store.database import Database, Statement
from bot.store.messages import StoredMessage
from bot.table.table import LOBBY, Finished, OnBreak, Playing, Record, Table


class _Record(Record, frozen=True):
    told: bool = False  # by a try that then failed to post the next board


class _Display(Struct):
    message: int = 0
    page: int | None = None  # that the message shows
    notice: int = 0
    shared_in: int = 0  # format 2 kept only the last channel
    shared_to: tuple[int, ...] = ()
    records: tuple[_Record, ...] = ()


class _Stored(Struct):
    display: _Display = field(default_factory=_Display)
    message: int = 0  # this and the rest are format 1's, and this a contest's too
    shown: int | None = None
    untold: tuple[_Record, ...] = ()


class _Old(NamedTuple):
    table: Table
    display: _Display
    is_current: bool  # whether its message is the current page's


def read(snapshot: str, written_as: int) -> Table:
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
    phase = table.phase
    if isinstance(phase, Playing):
        unstored = 1 + sum(seat.turns for seat in phase.game.seats)  # before format 3, computers had pages too
        return display.page == (phase.page if written_as == 3 else unstored)
    if isinstance(phase, Finished):
        only_computers = all(each.seat.computer for each in display.records) and display.page not in (LOBBY, None)
        return phase.why == "replaced" or phase.after_break or bool(phase.game.mover.computer and only_computers)
    return True


def _with_pages(table: Table, old: tuple[_Record, ...]) -> Table:
    """Number the pages afresh: the lobby, one for a message with no turn to tell, and then those of the records."""
    page = 2
    records = []
    for each in old:
        records.append(replace(msgspec.convert(each, Record, from_attributes=True), page=page))
        page += not each.seat.computer
    phase = table.phase
    if isinstance(phase, OnBreak):
        phase = replace(phase, playing=replace(phase.playing, page=page))
    elif isinstance(phase, Playing | Finished):
        phase = replace(phase, page=page)
    return replace(table, phase=phase, records=tuple(records))


def _stored_messages(old: _Old) -> dict[str, StoredMessage]:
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
    """Fill the table of messages from the snapshots, once, before any of those is written again."""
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
            continue  # it is set aside when it is next read
        channels = {*old.display.shared_to, old.display.shared_in} - {0}
        writes.append(messages.save("share", game, dict.fromkeys(map(str, channels), StoredMessage(0, final=True))))
        if not old.table.venue.private:
            writes.append(messages.save("table", game, _stored_messages(old)))
    for contest, snapshot in await database.fetch_slow("SELECT id, snapshot FROM contests WHERE status <> 'over'"):
        if card := msgspec.json.decode(snapshot, type=_Stored).message:
            writes.append(messages.save("contest", contest, {"card": StoredMessage(card, final=False)}))
    await database.write(*writes, meta.upsert("messages", ""))
