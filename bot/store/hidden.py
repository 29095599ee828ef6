"""The people whom a manager has taken off a server's leaderboards. Their games still count."""

from bot.store.database import Database, Statement, statement

USERS = "SELECT user_id FROM hidden WHERE guild_id = ?1"


async def users(database: Database, guild: int) -> set[int]:
    """Return the ids of a server's hidden users.

    Someone who has deleted their data stays here, under the negative id that their entries keep.
    """
    return {user for (user,) in await database.fetch(USERS, guild)}


def add(guild: int, user: int) -> Statement:
    return statement("INSERT INTO hidden VALUES (?1, ?2) ON CONFLICT DO NOTHING", guild, user)


def remove(guild: int, user: int) -> Statement:
    return statement("DELETE FROM hidden WHERE guild_id = ?1 AND user_id = ?2", guild, user)
