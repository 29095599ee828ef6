"""The spaced-repetition schedule of each person's puzzles."""

from bot.store.database import Database, Statement, statement
from bot.strategy.schedule import Schedule


async def schedules(database: Database, guild: int, user: int) -> dict[tuple[int, int], Schedule]:
    """Return a person's puzzle schedules in one server, keyed by (game id, step)."""
    sql = "SELECT game_id, step, solved, due FROM puzzles WHERE user_id = ?1 AND guild_id = ?2"
    return {(game, step): Schedule(*rest) for game, step, *rest in await database.fetch_slow(sql, user, guild)}


async def seats_due(database: Database, guild: int, user: int, now: int, limit: int) -> dict[int, int]:
    """Return a person's seat, by game id, in up to `limit` games whose puzzles have been due for longest."""
    sql = """
        SELECT game_id, min(seat) FROM puzzles WHERE user_id = ?1 AND guild_id = ?2 AND due <= ?3
        GROUP BY game_id ORDER BY min(due) LIMIT ?4
    """
    return {int(game): int(seat) for game, seat in await database.fetch_slow(sql, user, guild, now, limit)}


def save(user: int, game: int, step: int, schedule: Schedule) -> Statement:
    """Build the upsert of a puzzle's schedule. It stores nothing if the person's result has been erased."""
    sql = """
        INSERT INTO puzzles SELECT user_id, guild_id, game_id, seat, ?3, ?4, ?5 FROM results
        WHERE game_id = ?2 AND +user_id = ?1
        ON CONFLICT (user_id, guild_id, game_id, step) DO UPDATE SET solved = ?4, due = ?5
    """
    return statement(sql, user, game, step, *schedule)


async def export(database: Database, user: int) -> list[dict[str, object]]:
    """Return a person's puzzle schedules in every server, for their data export."""
    rows = await database.fetch_slow("SELECT game_id, step, solved, due FROM puzzles WHERE user_id = ?1", user)
    return [dict(zip(("game_id", "step", "solved", "due"), row, strict=True)) for row in rows]
