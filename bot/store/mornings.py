"""When each server's morning post is due, and on which days it has played the daily."""

from bot.contest.morning import Morning
from bot.store.database import Database, Statement, columns, insert, statement

_SELECT = f"SELECT {columns(Morning)} FROM mornings"


async def load_all(database: Database) -> list[Morning]:
    return [Morning(*row) for row in await database.fetch_slow(_SELECT)]


async def load(database: Database, guild: int) -> Morning | None:
    rows = await database.fetch(f"{_SELECT} WHERE guild_id = ?1", guild)
    return Morning(*rows[0]) if rows else None


def save(morning: Morning) -> Statement:
    return insert("mornings", Morning, [morning], key="guild_id")


def delete(guild: int) -> Statement:
    return statement("DELETE FROM mornings WHERE guild_id = ?1", guild)


async def days_played(database: Database, guild: int) -> set[int]:
    """Return the numbers of the days on which somebody threw in the server's daily."""
    played = "SELECT 1 FROM entries WHERE contest_id = contests.id AND started = 1"
    sql = f"SELECT day FROM contests WHERE home_id = ?1 AND kind = 'daily' AND EXISTS ({played})"
    return {day for (day,) in await database.fetch_slow(sql, guild)}
