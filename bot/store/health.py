"""The health check: whether a move could be stored now, and would still be there after a restart."""

import shutil

from bot.store.database import Database, StoreError, statement
from bot.store.sqlite import SQLite

MIN_FREE_BYTES = 1 << 20
_PADDING = "x" * 32_000  # more than a move needs, since a small write can fit where a move does not


async def check(database: Database) -> None:
    """Make a test write and undo it. Raise StoreError with the cause if it fails, or the disk is nearly full."""
    database.before_write()
    if isinstance(database, SQLite) and shutil.disk_usage(database.path.resolve().parent).free < MIN_FREE_BYTES:
        raise StoreError(f"The disk that holds the database {database.name} is full: free some space.")
    await database.write(
        statement("INSERT INTO meta VALUES ('health', ?1) ON CONFLICT (name) DO NOTHING", _PADDING),
        statement("DELETE FROM meta WHERE name = 'health'"),
    )
