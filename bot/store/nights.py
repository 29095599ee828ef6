"""The schedule of each server's weekly game night. One that is turned off keeps its row, with `due` at 0."""

from bot.contest.night import Night
from bot.store.database import Database, Statement, columns, compare_and_set, insert, statement

_SELECT = f"SELECT {columns(Night)} FROM nights"


async def load_all(database: Database) -> list[Night]:
    """Return every night that is on."""
    return [Night(*row) for row in await database.fetch_slow(f"{_SELECT} WHERE due > 0")]


async def load(database: Database, guild: int) -> Night | None:
    """Return a server's night, or None if it has none or that is off."""
    night = await load_last(database, guild)
    return night if night and night.due else None


async def load_last(database: Database, guild: int) -> Night | None:
    """Return a server's night as it was last set, even if it is off now."""
    rows = await database.fetch(f"{_SELECT} WHERE guild_id = ?1", guild)
    return Night(*rows[0]) if rows else None


async def servers_with_night_or_event(database: Database) -> set[int]:
    """Return the servers that have a weekly night, or whose settings hold a Discord event for one."""
    with_night = await database.fetch_slow("SELECT guild_id FROM nights WHERE due > 0")
    with_event = await database.fetch_slow("SELECT guild_id FROM servers WHERE settings LIKE ?1", '%"night_event":{%')
    return {guild for (guild,) in (*with_night, *with_event)}


def save(night: Night) -> Statement:
    return insert("nights", Night, [night], key="guild_id")


def advance(old: Night, due: int, skipped: int) -> Statement:
    """Build the update that sets the next night's time. Writing it raises Conflict if another process already has."""
    new_due = compare_and_set("nights.due", "?2", "?3")
    sql = f"UPDATE nights SET due = {new_due}, skipped = ?4 WHERE guild_id = ?1"
    return statement(sql, old.guild_id, old.due, due, skipped)


def turn_off(guild: int) -> Statement:
    return statement("UPDATE nights SET due = 0, skipped = 0 WHERE guild_id = ?1", guild)
