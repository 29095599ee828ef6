"""Seasons: the entries that give their points, and the titles that have been settled."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from bot.contest import season
from bot.contest.entries import Entry
from bot.store import hidden
from bot.store.database import Database, Statement, columns, insert, statement


class Title(Struct, frozen=True):
    guild_id: int
    month: int
    user_id: int
    points: int


class Activity(NamedTuple):
    players: int
    games: int


async def closed_entries(database: Database, guild: int, month: int) -> list[Entry]:
    """Give the entries of the closed contests that bear on a month's points."""
    closed = "SELECT 1 FROM contests WHERE id = contest_id AND status IN ('counted', 'over')"
    sql = f"SELECT {columns(Entry)} FROM entries WHERE guild_id = ?1 AND date >= ?2 AND date < ?3 AND EXISTS ({closed})"
    dates = season.monday_of(season.first_date(month)), season.first_date(month + 1)
    return [Entry(*row) for row in await database.fetch_slow(sql, guild, *dates)]


async def last_settled(database: Database, guild: int) -> int:
    ((last,),) = await database.fetch("SELECT max(month) FROM seasons WHERE guild_id = ?1", guild)
    return int(last or 0)


async def first_unsettled(database: Database, guild: int) -> int | None:
    """Find the earliest month that has entries and is not settled."""
    last = await last_settled(database, guild)
    since = season.first_date(last + 1) if last else 0
    ((date,),) = await database.fetch("SELECT min(date) FROM entries WHERE guild_id = ?1 AND date >= ?2", guild, since)
    return season.month_of(date) if date else None


def settle(guild: int, month: int, titles: Iterable[Title], *, announce: bool) -> list[Statement]:
    """A second try, by any process, is a Duplicate."""
    settled = statement("INSERT INTO seasons VALUES (?1, ?2, ?3)", guild, month, int(not announce))
    return [settled, insert("titles", Title, titles)]


def reopen(guild: int, since: int) -> list[Statement]:
    """Take back the settling of this month and every later one."""
    where = "WHERE guild_id = ?1 AND month >= ?2"
    return [statement(f"DELETE FROM {table} {where}", guild, since) for table in ("seasons", "titles")]


async def unannounced(database: Database, guild: int) -> list[int]:
    sql = "SELECT month FROM seasons WHERE guild_id = ?1 AND announced = 0 ORDER BY month"
    return [month for (month,) in await database.fetch(sql, guild)]


def mark_announced(guild: int, month: int) -> Statement:
    return statement("UPDATE seasons SET announced = 1 WHERE guild_id = ?1 AND month = ?2", guild, month)


async def titles(database: Database, guild: int, since: int) -> list[Title]:
    """List the titles from a month on, the latest first, without those of anyone who is hidden."""
    where = f"guild_id = ?1 AND month >= ?2 AND user_id NOT IN ({hidden.USERS})"
    sql = f"SELECT {columns(Title)} FROM titles WHERE {where} ORDER BY month DESC, user_id"
    return [Title(*row) for row in await database.fetch(sql, guild, since)]


async def activity(database: Database, guild: int, begins: int, ends: int) -> Activity:
    """Count the people who played and the games that ended between two times. A try at a contest is a game."""
    counts = "count(DISTINCT user_id), count(DISTINCT game_id)"
    sql = f"SELECT {counts} FROM results WHERE guild_id = ?1 AND ended >= ?2 AND ended < ?3 AND throws > 0"
    return Activity(*(await database.fetch_slow(sql, guild, begins, ends))[0])
