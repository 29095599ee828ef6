"""The busts that can be yelled at, and who has."""

from collections.abc import Sequence

import msgspec

from bot.store.database import Database, Statement, statement
from bot.store.games import encode
from bot.table.table import Record

SPECTATOR = -1


def add_bust(game: int, records: Sequence[Record]) -> Statement:
    """Build the statement that stores a finished page's turns, which hold a bust, so that people can yell at it."""
    sql = "INSERT INTO busts VALUES (?1, ?2, ?3) ON CONFLICT (game_id, page) DO UPDATE SET records = excluded.records"
    return statement(sql, game, records[-1].page, encode(records))


def open_page(game: int, page: int) -> Statement:
    """Build the statement that lets people yell at the busts of a round that is still being played."""
    return statement("INSERT INTO busts VALUES (?1, ?2, '[]') ON CONFLICT (game_id, page) DO NOTHING", game, page)


async def bust_records(database: Database, game: int, page: int) -> list[Record]:
    """Return the turns shown on a bust's page, or an empty list once yelling is closed."""
    rows = await database.fetch("SELECT records FROM busts WHERE game_id = ?1 AND page = ?2", game, page)
    return msgspec.json.decode(rows[0][0], type=list[Record]) if rows else []


def add(game: int, bust: Record, user: int, seat: int, name: str, click: int) -> Statement:
    """Build the insert of a yell. A person's second yell at a bust raises Duplicate; one after `close` is dropped."""
    sql = "INSERT INTO yells SELECT game_id, page, ?3, ?4, ?5, ?6, ?7 FROM busts WHERE game_id = ?1 AND page = ?2"
    return statement(sql, game, bust.page, user, seat, name, click, bust.farkles)


async def names(database: Database, game: int, bust: Record) -> dict[int, str]:
    """Return who has yelled at a bust, in order, as names by user id. Deleting one's data leaves no name."""
    at_this_bust = "bust IN (0, ?2) AND (bust > 0 OR page = ?3)"  # format 4 stored only the page
    sql = f"SELECT user_id, name FROM yells WHERE game_id = ?1 AND {at_this_bust} ORDER BY click_id"
    return {int(user): name for user, name in await database.fetch(sql, game, bust.farkles, bust.page)}


async def counts_by_seat(database: Database, game: int) -> dict[int, int]:
    """Return how many times each seat has yelled in a game. Spectators are not counted."""
    sql = "SELECT seat, count(*) FROM yells WHERE game_id = ?1 AND seat >= 0 GROUP BY seat"
    return {int(seat): int(count) for seat, count in await database.fetch(sql, game)}


async def games_to_close(database: Database) -> list[int]:
    """Return the ids of the games that are over, and still store who yelled."""
    over = "SELECT 1 FROM games WHERE id = game_id AND status IN ('ending', 'over', 'unreadable')"
    return [game for (game,) in await database.fetch_slow(f"SELECT DISTINCT game_id FROM busts WHERE EXISTS ({over})")]


def close(game: int) -> list[Statement]:
    """Build the statements that end yelling in a game, and keep only each seat's count."""
    return [statement("DELETE FROM busts WHERE game_id = ?1", game), *_keep_only_counts("game_id = ?1", game)]


def erase(user: int) -> list[Statement]:
    """Build the statements that anonymise a person's yells as a player, and delete those as a spectator."""
    return _keep_only_counts("user_id = ?1 AND user_id > 0", user)


def _keep_only_counts(where: str, value: int) -> list[Statement]:
    return [
        statement(f"DELETE FROM yells WHERE {where} AND seat = {SPECTATOR}", value),
        statement(f"UPDATE yells SET user_id = -1 - seat, name = '', click_id = 0 WHERE {where}", value),
    ]


async def export(database: Database, user: int) -> list[dict[str, object]]:
    """Return the yells that are still stored under a person's id, for their data export."""
    rows = await database.fetch_slow("SELECT game_id, page, name FROM yells WHERE user_id = ?1 AND user_id > 0", user)
    return [dict(zip(("game_id", "page", "name"), row, strict=True)) for row in rows]
