"""All that is stored about one person: finding it, exporting it and erasing it."""

import secrets
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot import chat_ids
from bot.contest.entries import Entry
from bot.league.ledger import Rating, Total
from bot.league.results import Result
from bot.store import meta, training, yells
from bot.store.database import Database, Statement, columns, compare_and_set, statement
from bot.store.seasons import Title
from bot.strategy.moves import Verdict


class GameOfPerson(NamedTuple):
    """A game that holds a person's id."""

    id: int
    guild_id: int
    channel_id: int
    status: str
    private: int

    @property
    def under_way(self) -> bool:
        return self.status in ("live", "private", "break")

    @property
    def theirs_alone(self) -> bool:
        """Whether the game is in a direct message, or is a private game that is still under way."""
        return (
            chat_ids.kind(self.guild_id) == "direct"
            or self.status == "private"
            or bool(self.private and self.status == "break")
        )


async def games_of(database: Database, user: int) -> list[GameOfPerson]:
    """List every stored game that mentions a person, in any server."""
    sql = "SELECT id, guild_id, channel_id, status, private FROM people JOIN games ON id = game_id WHERE user_id = ?1"
    return [GameOfPerson(*row) for row in await database.fetch_slow(sql, user)]


async def under_way(database: Database, user: int) -> list[GameOfPerson]:
    return [game for game in await games_of(database, user) if game.under_way]


async def live_games(database: Database, user: int, guild: int) -> list[int]:
    """Return the ids of a person's live public games in one server."""
    # The + keeps SQLite from going through all the server's games.
    sql = "SELECT id FROM people JOIN games ON id = game_id WHERE user_id = ?1 AND +guild_id = ?2 AND status = 'live'"
    return [row[0] for row in await database.fetch_slow(sql, user, guild)]


async def private_games(database: Database, user: int) -> list[int]:
    """Return the ids of a person's private games that are being played, in any server."""
    sql = "SELECT id FROM people JOIN games ON id = game_id WHERE user_id = ?1 AND status = 'private'"
    return [row[0] for row in await database.fetch_slow(sql, user)]


async def games_on_break(database: Database, user: int) -> list[int]:
    sql = "SELECT id FROM people JOIN games ON id = game_id WHERE user_id = ?1 AND status = 'break'"
    return [row[0] for row in await database.fetch_slow(sql, user)]


async def export(database: Database, user: int) -> dict[str, object]:
    """Return everything that is stored about a person, ready to be encoded as JSON."""
    found: dict[str, object] = {"user_id": user}
    found["games"] = [game._asdict() for game in await games_of(database, user)]
    kinds: dict[str, type[Struct]] = {
        "results": Result,
        "totals": Total,
        "ratings": Rating,
        "entries": Entry,
        "titles": Title,
    }
    for table, kind in kinds.items():
        rows = await database.fetch_slow(f"SELECT {columns(kind)} FROM {table} WHERE user_id = ?1", user)
        found[table] = [kind(*row) for row in rows]
    found["mistakes"] = await _mistakes(database, user)
    found["training"] = await training.export(database, user)
    hidden = await database.fetch_slow("SELECT guild_id FROM hidden WHERE user_id = ?1", user)
    found["hidden_in"] = [guild for (guild,) in hidden]
    hosted = await database.fetch_slow("SELECT id FROM contests WHERE host_id = ?1", user)
    found["yells"] = await yells.export(database, user)
    found["races_hosted"] = [contest for (contest,) in hosted]
    return found


async def _mistakes(database: Database, user: int) -> list[dict[str, object]]:
    """Return a person's own mistakes from their games' verdicts, which hold every seat's."""
    sql = "SELECT id, seat, verdict FROM results JOIN games ON id = game_id WHERE user_id = ?1 AND verdict IS NOT NULL"
    return [
        {"game_id": game, "step": mistake.step, "made": mistake.made._asdict(), "best": mistake.best._asdict()}
        for game, seat, verdict in await database.fetch_slow(sql, user)
        for mistake in msgspec.json.decode(verdict, type=Verdict).mistakes[seat]
    ]


def request_erasure(user: int) -> Statement:
    """Build the statement that queues a person's data for erasure."""
    return statement("INSERT INTO erasures VALUES (?1) ON CONFLICT (user_id) DO NOTHING", user)


async def awaiting_erasure(database: Database) -> list[int]:
    return [row[0] for row in await database.fetch_slow("SELECT user_id FROM erasures")]


async def erasure_token(database: Database) -> str:
    """Return a value that changes whenever anyone is erased."""
    return await meta.read(database, "erasure")


async def erasure_guard(database: Database) -> Statement:
    """Return a statement that makes a write raise Conflict if anyone has been erased since this call."""
    unchanged = compare_and_set("meta.value", "?1", "?1")
    sql = f"INSERT INTO meta VALUES ('erasure', ?1) ON CONFLICT (name) DO UPDATE SET value = {unchanged}"
    return statement(sql, await erasure_token(database))


def erase(user: int, stand_in: int) -> list[Statement]:
    """Build the statements that delete a person's own data, and anonymise what they share with others.

    Shared results stay under the id `stand_in`, so that others' ratings can still be rebuilt.
    """
    theirs = "id IN (SELECT game_id FROM people WHERE user_id = ?1)"
    unclosed = "SELECT 1 FROM contests WHERE id = contest_id AND status IN ('open', 'closing')"
    return [
        meta.upsert("erasure", secrets.token_hex(8)),
        statement("DELETE FROM erasures WHERE user_id = ?1", user),
        *yells.erase(user),
        statement(f"DELETE FROM games WHERE status = 'unreadable' AND {theirs}", user),
        statement(  # the + keeps SQLite from going by server, since all direct messages are one
            "DELETE FROM contests WHERE +guild_id = 0 AND id IN (SELECT contest_id FROM entries WHERE user_id = ?1)",
            user,
        ),
        statement(f"DELETE FROM entries WHERE user_id = ?1 AND EXISTS ({unclosed})", user),
        statement("UPDATE hidden SET user_id = ?2 WHERE user_id = ?1", user, stand_in),
        statement("UPDATE contests SET host_id = 0 WHERE host_id = ?1", user),
        statement(
            "UPDATE entries SET user_id = ?2, name = '', username = '', playing = 0 WHERE user_id = ?1", user, stand_in
        ),
        statement("DELETE FROM results WHERE user_id = ?1 AND guild_id = 0", user),
        statement("UPDATE results SET user_id = ?2, name = '', username = '' WHERE user_id = ?1", user, stand_in),
        *(statement(f"DELETE FROM {table} WHERE user_id = ?1", user) for table in ("totals", "ratings", "puzzles")),
        statement("UPDATE titles SET user_id = ?2 WHERE user_id = ?1", user, stand_in),  # so that it passes to nobody
    ]
