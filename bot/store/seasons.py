"""Seasons: their points, and the titles that have been settled."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from bot.contest import season
from bot.league.standing import Tally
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


async def totals(database: Database, guild: int, month: int) -> list[Tally]:
    """Return everyone's points in a month, under their latest name in it. Hidden and erased people are included."""
    sql = """
        SELECT user_id, name, username, total FROM entries JOIN (
            SELECT max(game_id) AS latest, sum(points) AS total FROM entries
            WHERE guild_id = ?1 AND date >= ?2 AND date < ?3 AND points > 0 GROUP BY user_id
        ) AS totals ON game_id = latest
    """
    rows = await database.fetch_slow(sql, guild, season.first_date(month), season.first_date(month + 1))
    return [Tally(user, name, username, int(total)) for user, name, username, total in rows]


async def settled_months(database: Database, guild: int) -> list[int]:
    """List the months that are settled, the latest first."""
    sql = "SELECT month FROM seasons WHERE guild_id = ?1 ORDER BY month DESC"
    return [month for (month,) in await database.fetch(sql, guild)]


async def months_with_points(database: Database, guild: int, limit: int) -> list[int]:
    """List up to `limit` months in which anyone has points, the latest first."""
    sql = "SELECT date FROM entries WHERE guild_id = ?1 AND date < ?2 AND points > 0 ORDER BY date DESC LIMIT 1"
    months: list[int] = []
    before = date.max.toordinal()
    while len(months) < limit:
        rows = await database.fetch_slow(sql, guild, before)
        if not rows:
            break
        months.append(season.month_of(rows[0][0]))
        before = season.first_date(months[-1])
    return months


async def months_of(database: Database, guild: int, user: int) -> set[int]:
    """Return the months in which a person has season points."""
    sql = "SELECT date FROM entries WHERE user_id = ?1 AND guild_id = ?2 AND points > 0"
    return {season.month_of(day) for (day,) in await database.fetch_slow(sql, user, guild)}


async def title_holders(database: Database, guild: int, month: int) -> set[int]:
    """Return the ids of the users who hold a month's title, including hidden and erased ones."""
    rows = await database.fetch("SELECT user_id FROM titles WHERE guild_id = ?1 AND month = ?2", guild, month)
    return {user for (user,) in rows}


def replace_titles(guild: int, month: int, titles: Iterable[Title]) -> list[Statement]:
    return [
        statement("DELETE FROM titles WHERE guild_id = ?1 AND month = ?2", guild, month),
        insert("titles", Title, titles),
    ]


async def last_settled(database: Database, guild: int) -> int:
    """Return the latest month that is settled, or 0."""
    ((last,),) = await database.fetch("SELECT max(month) FROM seasons WHERE guild_id = ?1", guild)
    return int(last or 0)


async def first_unsettled(database: Database, guild: int) -> int | None:
    """Return the earliest month after the last settled one that has entries, or None."""
    last = await last_settled(database, guild)
    since = season.first_date(last + 1) if last else 0
    ((first,),) = await database.fetch("SELECT min(date) FROM entries WHERE guild_id = ?1 AND date >= ?2", guild, since)
    return season.month_of(first) if first else None


def settle(guild: int, month: int, titles: Iterable[Title], *, announce: bool) -> list[Statement]:
    """Build the statements that close a month and store its titles. Writing them twice raises Duplicate."""
    settled = statement("INSERT INTO seasons VALUES (?1, ?2, ?3)", guild, month, int(not announce))
    return [settled, insert("titles", Title, titles)]


def reopen(guild: int, since: int) -> list[Statement]:
    """Build the statements that unsettle month `since` and every later one, and delete their titles."""
    where = "WHERE guild_id = ?1 AND month >= ?2"
    return [statement(f"DELETE FROM {table} {where}", guild, since) for table in ("seasons", "titles")]


async def unannounced_months(database: Database, guild: int) -> list[int]:
    sql = "SELECT month FROM seasons WHERE guild_id = ?1 AND announced = 0 ORDER BY month"
    return [month for (month,) in await database.fetch(sql, guild)]


def mark_announced(guild: int, month: int) -> Statement:
    return statement("UPDATE seasons SET announced = 1 WHERE guild_id = ?1 AND month = ?2", guild, month)


async def titles(database: Database, guild: int, since: int) -> list[Title]:
    """List the titles from month `since` on, the latest first, without those of hidden or erased people."""
    where = f"guild_id = ?1 AND month >= ?2 AND user_id > 0 AND user_id NOT IN ({hidden.USERS})"
    sql = f"SELECT {columns(Title)} FROM titles WHERE {where} ORDER BY month DESC, user_id"
    return [Title(*row) for row in await database.fetch(sql, guild, since)]


async def activity(database: Database, guild: int, month: int) -> Activity:
    """Count a month's players and games. A try at a contest is a game of the month in which that contest opened."""
    sql = f"""
        SELECT count(DISTINCT results.user_id), count(DISTINCT results.game_id)
        FROM results LEFT JOIN entries ON entries.game_id = results.game_id
        WHERE results.guild_id = ?1 AND throws > 0 AND results.user_id NOT IN ({hidden.USERS})
        AND coalesce(entries.date, results.date) >= ?2 AND coalesce(entries.date, results.date) < ?3
    """
    rows = await database.fetch_slow(sql, guild, season.first_date(month), season.first_date(month + 1))
    return Activity(*rows[0])
