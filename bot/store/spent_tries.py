"""The hashes by which an open contest knows those who have had their try and then deleted their data."""

from collections.abc import Sequence

from bot.store.database import Database, Statement, statement


async def open_contests(database: Database, user: int) -> list[int]:
    """List the open contests in which a person has thrown."""
    is_open = "SELECT 1 FROM contests WHERE id = contest_id AND status = 'open'"
    sql = f"SELECT contest_id FROM entries WHERE user_id = ?1 AND started = 1 AND EXISTS ({is_open})"
    return [contest for (contest,) in await database.fetch_slow(sql, user)]


def add_spent(hashes: Sequence[tuple[int, str]]) -> Statement:
    """Store each with its contest, unless that has closed since."""
    still_open = "SELECT id, ?2 FROM contests WHERE id = ?1 AND status = 'open'"
    return Statement(f"INSERT INTO spent_tries {still_open} ON CONFLICT (contest_id, hash) DO NOTHING", hashes)


async def is_spent(database: Database, contest: int, hashed: str) -> bool:
    return bool(await database.fetch("SELECT 1 FROM spent_tries WHERE contest_id = ?1 AND hash = ?2", contest, hashed))


def delete_spent(contest: int) -> Statement:
    return statement("DELETE FROM spent_tries WHERE contest_id = ?1", contest)
