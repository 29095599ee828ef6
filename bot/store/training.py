"""When each of a person's puzzles comes back."""

from bot.store.database import Database, Statement, statement
from bot.strategy.schedule import Schedule


async def schedules(database: Database, guild: int, user: int) -> dict[tuple[int, int], Schedule]:
    sql = "SELECT game_id, step, solved, due FROM puzzles WHERE user_id = ?1 AND guild_id = ?2"
    return {(game, step): Schedule(*rest) for game, step, *rest in await database.fetch_slow(sql, user, guild)}


async def seats_due(database: Database, guild: int, user: int, now: int, limit: int) -> dict[int, int]:
    """Give their seat in the games whose puzzles have been due for longest, however old those games are."""
    sql = """
        SELECT game_id, min(seat) FROM puzzles WHERE user_id = ?1 AND guild_id = ?2 AND due <= ?3
        GROUP BY game_id ORDER BY min(due) LIMIT ?4
    """
    return {int(game): int(seat) for game, seat in await database.fetch_slow(sql, user, guild, now, limit)}


def save(user: int, game: int, step: int, schedule: Schedule) -> Statement:
    """It goes by their result, so nothing is stored of someone who has just deleted their data."""
    sql = """
        INSERT INTO puzzles SELECT user_id, guild_id, game_id, seat, ?3, ?4, ?5 FROM results
        WHERE game_id = ?2 AND +user_id = ?1
        ON CONFLICT (user_id, guild_id, game_id, step) DO UPDATE SET solved = ?4, due = ?5
    """
    return statement(sql, user, game, step, *schedule)


async def export(database: Database, user: int) -> list[dict[str, object]]:
    rows = await database.fetch_slow("SELECT game_id, step, solved, due FROM puzzles WHERE user_id = ?1", user)
    return [dict(zip(("game_id", "step", "solved", "due"), row, strict=True)) for row in rows]
