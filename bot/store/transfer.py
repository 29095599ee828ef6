"""Copying every row from one database to another, and checking the copy."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

import msgspec

from bot.store.database import Database, Row, StoreError, insert_sql

Progress = Callable[[int, int], object]  # (rows just copied, rows in all)


def _layout(migrations: Sequence[str]) -> dict[str, list[str]]:
    """List the tables that these migrations make, in order of creation, with their columns."""
    with closing(sqlite3.connect(":memory:")) as blank:
        for script in migrations:
            blank.executescript(script)
        tables = blank.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid").fetchall()
        return {table: [row[1] for row in blank.execute(f"PRAGMA table_info({table})")] for (table,) in tables}


def _digest(rows: Sequence[Row]) -> int:
    """Sum the rows' hashes, so that their order does not matter."""
    return sum(int.from_bytes(hashlib.sha256(msgspec.json.encode(row)).digest()) for row in rows)


async def _digests(database: Database, layout: dict[str, list[str]]) -> dict[str, int]:
    digests = dict.fromkeys(layout, 0)
    async with database.snapshot() as scan:
        for table, names in layout.items():
            async for rows in scan(_select(table, names)):
                digests[table] += _digest(rows)
    return digests


def _select(table: str, names: Sequence[str]) -> str:
    return f"SELECT {', '.join(names)} FROM {table}"


async def same_rows(first: Database, second: Database, migrations: Sequence[str]) -> bool:
    layout = _layout(migrations)
    return await _digests(first, layout) == await _digests(second, layout)


async def has_rows(database: Database, migrations: Sequence[str]) -> bool:
    for table in _layout(migrations):
        if await database.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
            return True
    return False


async def copy(source: Database, destination: Database, migrations: Sequence[str], progress: Progress | None) -> int:
    """Copy every row into empty tables, verify the copy, and return the number of rows.

    It is one transaction, so a failure while copying leaves the destination empty.

    Raise StoreError if the destination has rows or the copy does not match.
    """
    layout = _layout(migrations)
    if await has_rows(destination, migrations):
        raise StoreError("The destination is not empty. Choose a new one, so that nothing is overwritten.")
    digests = dict.fromkeys(layout, 0)
    async with source.snapshot() as scan, destination.transaction() as transaction:
        total = 0
        for table in layout:
            async for counts in scan(f"SELECT count(*) FROM {table}"):
                total += counts[0][0]
        for table, names in layout.items():
            async for rows in scan(_select(table, names)):
                await transaction.executemany(insert_sql(table, names), rows)
                digests[table] += _digest(rows)
                if progress:
                    progress(len(rows), total)
    for table, digest in (await _digests(destination, layout)).items():
        if digest != digests[table]:
            raise StoreError(f"The copy of {table} differs from the source: do not use the destination.")
    return int(total)
