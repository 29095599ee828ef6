"""A queue of the games that one process has changed, and that the process serving their shard must redraw."""

from collections.abc import Iterable

from bot.store.database import Database, Statement, statement
from bot.store.games import UnfinishedGame


def add(game_id: int, guild: int) -> Statement:
    return statement("INSERT INTO handovers VALUES (?1, ?2) ON CONFLICT (game_id) DO NOTHING", game_id, guild)


def remove(game_ids: Iterable[int]) -> Statement:
    return Statement("DELETE FROM handovers WHERE game_id = ?1", [(game_id,) for game_id in game_ids])


async def load_all(database: Database) -> list[UnfinishedGame]:
    return [UnfinishedGame(*row) for row in await database.fetch("SELECT game_id, guild_id FROM handovers")]
