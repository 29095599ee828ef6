"""Storing each table's snapshot and its log of events."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from bot.game.events import Event
from bot.game.refusals import Refusal
from bot.store import format_3, messages
from bot.store.database import Database, Row, Statement, compare_and_set, placeholders, statement
from bot.table.table import Table

log = logging.getLogger(__name__)
FORMAT = 4
_SELECT = "SELECT id, format, snapshot FROM games"
_NEXT_VERSION = compare_and_set("games.version", "?2 - 1", "?2")
_TABLE = msgspec.json.Decoder(Table)
_EVENTS = msgspec.json.Decoder(list[Event])


class Unreadable(Refusal):
    """A game's stored state is damaged, and its status is now 'unreadable'."""


class UnfinishedGame(NamedTuple):
    id: int
    guild: int


def encode(value: object) -> str:
    """Return a value as JSON text."""
    return msgspec.json.encode(value).decode()


async def _read(database: Database, rows: Sequence[Row]) -> Table | None:
    """Decode the first row's table, if any. If it is damaged, mark it unreadable and raise Unreadable."""
    if not rows:
        return None
    game_id, written_as, snapshot = rows[0]
    try:
        return _TABLE.decode(snapshot) if written_as == FORMAT else format_3.read(snapshot, written_as)
    except (msgspec.DecodeError, TypeError):
        raise await _mark_unreadable(database, game_id) from None


async def _mark_unreadable(database: Database, game_id: int) -> Unreadable:
    """Log and store that a game is damaged, and return the exception for the caller to raise."""
    log.error("Game %d is unreadable, and has been set aside.", game_id)
    # The new version keeps a copy that is still in memory from being saved.
    await database.write(
        statement("UPDATE games SET status = 'unreadable', version = version + 1 WHERE id = ?1", game_id)
    )
    return Unreadable()


async def by_id(database: Database, game_id: int) -> Table | None:
    """Return a game's table, or None if there is none. The read that first finds it damaged raises Unreadable."""
    return await _read(database, await database.fetch(f"{_SELECT} WHERE id = ?1 AND status <> 'unreadable'", game_id))


async def by_ids(database: Database, game_ids: Sequence[int]) -> list[Table]:
    """Return these games' tables, the latest first. A damaged one is marked unreadable, and left out."""
    if not game_ids:
        return []
    marks = placeholders(len(game_ids))
    tables = []
    for row in await database.fetch_slow(f"{_SELECT} WHERE id IN ({marks}) ORDER BY id DESC", *game_ids):
        with suppress(Unreadable):
            tables.append(await _read(database, [row]))
    return [table for table in tables if table]


async def live(database: Database, channel: int) -> Table | None:
    """Return the public lobby or game that is under way in a channel, if any. One on a break does not count."""
    return await _read(database, await database.fetch(f"{_SELECT} WHERE channel_id = ?1 AND status = 'live'", channel))


async def last(database: Database, channel: int) -> Table | None:
    """Return a channel's live game, or else its latest public one."""
    sql = f"{_SELECT} WHERE channel_id = ?1 AND private = 0 AND status <> 'unreadable' ORDER BY id DESC LIMIT 1"
    return await live(database, channel) or await _read(database, await database.fetch(sql, channel))


async def last_started(database: Database, channel: int) -> Table | None:
    """Return the latest public game that got past its lobby in a channel, or in a thread made for it there."""
    latest = "SELECT id FROM games WHERE {} AND private = 0 AND status <> 'unreadable' ORDER BY id DESC LIMIT 10"
    rows = await database.fetch(latest.format("channel_id = ?1"), channel)
    rows = [*rows, *await database.fetch(latest.format("parent_id = ?1 AND parent_id <> 0"), channel)]
    return next((table for table in await by_ids(database, [row[0] for row in rows]) if table.game), None)


async def under_way_in(database: Database, guild: int) -> list[Table]:
    """Return up to 500 of a server's tables that are live or on a break, the latest first."""
    sql = "SELECT id FROM games WHERE guild_id = ?1 AND status IN ('live', 'break') ORDER BY id DESC LIMIT 500"
    return await by_ids(database, [row[0] for row in await database.fetch_slow(sql, guild)])


async def breaks_in(database: Database, channel: int) -> list[Table]:
    """Return up to 100 of a channel's public games that are on a break, the latest first."""
    sql = "SELECT id FROM games WHERE channel_id = ?1 AND status = 'break' AND private = 0 ORDER BY id DESC LIMIT 100"
    return await by_ids(database, [row[0] for row in await database.fetch(sql, channel)])


async def live_in_threads(database: Database, parent: int) -> list[int]:
    """Return the ids of up to 100 live games in a channel's threads, the latest first."""
    sql = "SELECT id FROM games WHERE parent_id = ?1 AND status = 'live' AND parent_id <> 0 ORDER BY id DESC LIMIT 100"
    return [row[0] for row in await database.fetch(sql, parent)]


async def unfinished(database: Database) -> list[UnfinishedGame]:
    """List the games that are live or on a break, or whose end has not been shown."""
    select = "SELECT id, guild_id FROM games WHERE status ="
    alone = f"{select} 'private' AND NOT EXISTS (SELECT 1 FROM entries WHERE game_id = id)"  # a contest ends its own
    return [
        UnfinishedGame(*row)
        for row in await database.fetch_slow(
            f"{select} 'live' UNION ALL {select} 'ending' UNION ALL {select} 'break' UNION ALL {alone}"
        )
    ]


async def live_count(database: Database) -> int:
    return int((await database.fetch_slow("SELECT count(*) FROM games WHERE status = 'live'"))[0][0])


async def events(database: Database, game_id: int) -> list[Event]:
    """Return a game's whole log. If it is damaged, mark the game unreadable and raise Unreadable."""
    rows = await database.fetch("SELECT events FROM moves WHERE game_id = ?1 ORDER BY version", game_id)
    try:
        return [event for (move,) in rows for event in _EVENTS.decode(move)]
    except (msgspec.DecodeError, TypeError):
        raise await _mark_unreadable(database, game_id) from None


def _status(table: Table) -> str:
    if table.over:
        return "over" if table.venue.private else "ending"
    if table.on_break:
        return "break"
    return "private" if table.venue.private else "live"


def create(table: Table) -> list[Statement]:
    sql = (
        "INSERT INTO games "
        "(id, guild_id, channel_id, status, version, snapshot, format, parent_id, private, series_id) "
        f"VALUES (?1, ?2, ?3, ?7, ?4, ?5, {FORMAT}, ?6, ?8, ?9)"
    )
    venue = table.venue
    return [
        statement(
            sql,
            table.id,
            venue.guild,
            venue.channel,
            table.version,
            encode(table),
            venue.parent,
            _status(table),
            int(venue.private),
            table.series,
        ),
        *index_people(table),
    ]


def save(before: Table, table: Table, new: Sequence[Event]) -> list[Statement]:
    """Build the statements that store a table and append its new events.

    Writing them raises Conflict unless the stored version is one below the table's.
    """
    changes = f"version = {_NEXT_VERSION}, snapshot = ?3, format = {FORMAT}"
    if _status(table) != _status(before):  # else left alone, so that a move need not touch the indexes on it
        changes += f", status = '{_status(table)}'"
    return [
        statement(f"UPDATE games SET {changes} WHERE id = ?1", table.id, table.version, encode(table)),
        append_events(table, new),
    ]


def append_events(table: Table, new: Sequence[Event]) -> Statement:
    return Statement("INSERT INTO moves VALUES (?1, ?2, ?3)", [(table.id, table.version, encode(new))] if new else [])


def delete(game_ids: Sequence[int]) -> list[Statement]:
    return [
        Statement("DELETE FROM games WHERE id = ?1", [(game,) for game in game_ids]),
        messages.delete_subjects(game_ids),
    ]


async def is_ending(database: Database, game_id: int) -> bool:
    """Return whether a game is over and its end has yet to be shown."""
    return bool(await database.fetch("SELECT 1 FROM games WHERE id = ?1 AND status = 'ending'", game_id))


def mark_shown(game_id: int) -> list[Statement]:
    """Build the statements that mark an ended game as over, and delete its stored message ids."""
    over = statement("UPDATE games SET status = 'over' WHERE id = ?1 AND status = 'ending'", game_id)
    return [over, messages.delete_subjects([game_id])]


def index_people(table: Table) -> list[Statement]:
    """Build the statements that record which users a game mentions, so that it can be found by user."""
    return [
        statement("DELETE FROM people WHERE game_id = ?1", table.id),
        Statement("INSERT INTO people VALUES (?1, ?2)", [(table.id, user) for user in table.users]),
    ]
