"""Deleting the data of servers and chats that the bot has left."""

from bot.store import games, messages
from bot.store.database import Database, Statement, statement
from bot.table.clock import DAY

RETENTION_SECONDS = 30 * DAY


async def removal_times(database: Database) -> dict[int, int | None]:
    """Return, for every server that has data, the Unix time at which the bot was removed from it, or None."""
    return {row[0]: row[1] for row in await database.fetch_slow("SELECT guild_id, removed FROM servers")}


def mark_removed(guild: int, now: int) -> Statement:
    return statement("UPDATE servers SET removed = ?2 WHERE guild_id = ?1 AND removed IS NULL", guild, now)


async def _played_since(database: Database, guild: int, time: int) -> bool:
    if await database.fetch_slow("SELECT 1 FROM results WHERE guild_id = ?1 AND ended > ?2 LIMIT 1", guild, time):
        return True
    live = await database.fetch_slow(
        "SELECT id FROM games WHERE guild_id = ?1 AND status IN ('live', 'private', 'break')", guild
    )
    tables = []
    for (game_id,) in live:
        tables += await games.by_ids(database, [game_id])
    return any(table.active > time for table in tables)


async def purge(database: Database, now: int) -> list[int]:
    """Delete the data of the servers that have had neither the bot nor play for RETENTION_SECONDS. Return their ids."""
    long_ago = now - RETENTION_SECONDS
    absent = await database.fetch_slow("SELECT guild_id FROM servers WHERE removed <= ?1", long_ago)
    unused = [guild for (guild,) in absent if not await _played_since(database, guild, long_ago)]
    for guild in unused:
        # Games go a few at a time, since each takes its log with it and moves elsewhere wait for the writer.
        while batch := await database.fetch_slow("SELECT id FROM games WHERE guild_id = ?1 LIMIT 20", guild):
            await database.write(*games.delete([row[0] for row in batch]))
        contests = await database.fetch_slow("SELECT id FROM contests WHERE guild_id = ?1", guild)
        await database.write(messages.delete_subjects([guild, *(contest for (contest,) in contests)]))
        tables = ("contests", "nights", "mornings", "seasons", "titles", "results", "totals", "ratings", "servers")
        await database.write(*(statement(f"DELETE FROM {table} WHERE guild_id = ?1", guild) for table in tables))
    return unused
