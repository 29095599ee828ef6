"""Hashes of the people who used their try at an open contest and then deleted their data, so that they get no other."""

from collections.abc import Sequence

from bot.store.database import Database, Statement, statement


async def open_contests(database: Database, user: int) -> list[int]:
    """List the open contests in which a person has thrown."""
    is_open = "SELECT 1 FROM contests WHERE id = contest_id AND status = 'open'"
    sql = f"SELECT contest_id FROM entries WHERE user_id = ?1 AND started = 1 AND EXISTS ({is_open})"
    return [contest for (contest,) in await database.fetch_slow(sql, user)]


def add_spent(hashes: Sequence[tuple[int, str]]) -> Statement:
    """Build the insert of (contest id, hash) pairs. It skips any contest that is no longer open."""
    still_open = "SELECT id, ?2 FROM contests WHERE id = ?1 AND status = 'open'"
    return Statement(f"INSERT INTO spent_tries {still_open} ON CONFLICT (contest_id, hash) DO NOTHING", hashes)


async def is_spent(database: Database, contest: int, hashed: str) -> bool:
    return bool(await database.fetch("SELECT 1 FROM spent_tries WHERE contest_id = ?1 AND hash = ?2", contest, hashed))


def delete_spent(contest: int) -> Statement:
    return statement("DELETE FROM spent_tries WHERE contest_id = ?1", contest)
