"""Tables and their logs."""

import logging
from collections.abc import Sequence

import msgspec

from bot.game.events import Event
from bot.game.refusal import Refusal
from bot.store.database import Database, Row, Statement, statement
from bot.table.table import END, Table

log = logging.getLogger(__name__)
_TABLE = msgspec.json.Decoder(Table)
_EVENTS = msgspec.json.Decoder(list[Event])


class Unreadable(Refusal):
    pass


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _status(table: Table) -> str:
    return "live" if not table.over else "over" if table.shown == END else "ending"


async def _read(database: Database, rows: Sequence[Row]) -> Table | None:
    if not rows:
        return None
    game_id, snapshot = rows[0]
    try:
        return _TABLE.decode(snapshot)
    except (msgspec.DecodeError, TypeError):
        raise await _set_aside(database, game_id) from None


async def _set_aside(database: Database, game_id: int) -> Unreadable:
    log.error("Game %d is unreadable, and has been set aside.", game_id)
    await database.write(statement("UPDATE games SET status = 'unreadable' WHERE id = ?1", game_id))
    return Unreadable("Sorry, that game's saved state is damaged, so it was set aside. Use /farkle start to play on.")


async def by_id(database: Database, game_id: int) -> Table | None:
    sql = "SELECT id, snapshot FROM games WHERE id = ?1 AND status <> 'unreadable'"
    return await _read(database, await database.fetch(sql, game_id))


async def live(database: Database, channel: int) -> Table | None:
    sql = "SELECT id, snapshot FROM games WHERE channel_id = ?1 AND status = 'live'"
    return await _read(database, await database.fetch(sql, channel))


async def unfinished(database: Database) -> Sequence[Row]:
    """List (id, guild, channel) of the games that are live, or whose end has not been shown."""
    select = "SELECT id, guild_id, channel_id FROM games WHERE status ="
    return await database.report(f"{select} 'live' UNION ALL {select} 'ending'")


async def live_count(database: Database) -> int:
    return int((await database.report("SELECT count(*) FROM games WHERE status = 'live'"))[0][0])


async def events(database: Database, game_id: int) -> list[Event]:
    rows = await database.fetch("SELECT events FROM moves WHERE game_id = ?1 ORDER BY version", game_id)
    try:
        return [event for (move,) in rows for event in _EVENTS.decode(move)]
    except (msgspec.DecodeError, TypeError):
        raise await _set_aside(database, game_id) from None


def create(table: Table) -> list[Statement]:
    sql = "INSERT INTO games (id, guild_id, channel_id, status, version, snapshot) VALUES (?1, ?2, ?3, 'live', ?4, ?5)"
    return [statement(sql, table.id, table.guild, table.channel, table.version, encode(table)), *index_people(table)]


def save(table: Table, new: Sequence[Event]) -> list[Statement]:
    """Store a table as the version after the stored one. Any other version makes a NULL, which is a Conflict."""
    update = "UPDATE games SET version = CASE WHEN version + 1 = ?2 THEN version + 1 END, snapshot = ?3"
    values = (table.id, table.version, encode(table))
    return [
        statement(f"{update}, status = ?4 WHERE id = ?1", *values, _status(table))
        if table.over
        else statement(f"{update} WHERE id = ?1", *values),
        Statement("INSERT INTO moves VALUES (?1, ?2, ?3)", [(table.id, table.version, encode(new))] if new else []),
    ]


def index_people(table: Table) -> list[Statement]:
    return [
        statement("DELETE FROM people WHERE game_id = ?1", table.id),
        Statement("INSERT INTO people VALUES (?1, ?2)", [(table.id, user) for user in table.users]),
    ]
