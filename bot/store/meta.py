"""A key-value table of facts about the installation."""

from bot.store.database import Database, Statement, statement


async def read(database: Database, name: str) -> str:
    """Return the value stored under a name, or "" if there is none."""
    rows = await database.fetch("SELECT value FROM meta WHERE name = ?1", name)
    return rows[0][0] if rows else ""


def upsert(name: str, value: str) -> Statement:
    return statement("INSERT INTO meta VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2", name, value)


async def write(database: Database, name: str, value: str) -> None:
    await database.write(upsert(name, value))
