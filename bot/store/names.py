"""What the people on a server's boards are called. A person's latest result holds their current name."""

from collections.abc import Collection

from bot.store import games
from bot.store.database import Database, placeholders, statement

People = dict[int, tuple[str, str]]  # user: (name, username)
_THEIRS = "WHERE user_id = ?1 AND guild_id = ?2"
_LATEST = f"FROM results {_THEIRS} ORDER BY ended DESC, number DESC LIMIT 1"
_LISTED = "SELECT DISTINCT user_id, name, username FROM totals WHERE guild_id = ?1 AND period = 'all'"
_NAMES = "SELECT user_id, name, username FROM {} WHERE guild_id = ?1 AND user_id > 0 GROUP BY user_id, name, username"
_ENTERED = _NAMES.format("entries") + " ORDER BY max(game_id)"
_PLAYED = _NAMES.format("results") + " ORDER BY max(ended)"
_LATEST_ENTRY = f"FROM entries {_THEIRS} ORDER BY day DESC LIMIT 1"
RENAME_TOTALS = f"UPDATE totals SET name = ?3, username = ?4 {_THEIRS} AND (name <> ?3 OR username <> ?4)"


async def latest(database: Database, guild: int, user: int) -> tuple[str, str] | None:
    """Return a person's (name, username) from their latest result, or else their latest contest entry."""
    rows = await database.fetch_slow(f"SELECT name, username {_LATEST}", user, guild)
    rows = rows or await database.fetch_slow(f"SELECT name, username {_LATEST_ENTRY}", user, guild)
    return (rows[0][0], rows[0][1]) if rows else None


async def rename(database: Database, guild: int, user: int, name: str, username: str) -> None:
    """Store a person's new name in their latest result and their totals, if they have played and it has changed."""
    if await latest(database, guild, user) not in (None, (name, username)):
        result = f"UPDATE results SET name = ?3, username = ?4 {_THEIRS} AND number = (SELECT number {_LATEST})"
        await database.write(*(statement(sql, user, guild, name, username) for sql in (result, RENAME_TOTALS)))


async def players(database: Database, guild: int) -> People:
    """Return everyone who has played or is playing in a server, hidden or not, under their latest name."""
    tables = await games.under_way_in(database, guild)
    seated = {each.user: (each.name, each.username) for table in tables for each in table.players if each.user}
    rows = [*await database.fetch_slow(_ENTERED, guild), *await database.fetch_slow(_PLAYED, guild)]
    return seated | {user: (name, username) for user, name, username in rows}


async def with_names(database: Database, guild: int, names: Collection[str]) -> People:
    """Return the people in a server's all-time totals whose display name is one of these."""
    marks = placeholders(len(names), first=2)
    rows = await database.fetch_slow(f"{_LISTED} AND name IN ({marks})", guild, *names)
    return {user: (name, username) for user, name, username in rows}
