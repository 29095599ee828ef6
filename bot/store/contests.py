"""Contests and their entries."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import msgspec

from bot.contest.contest import Contest
from bot.contest.entries import Entry
from bot.game.state import Game, Turn
from bot.store import hidden, messages
from bot.store.database import Database, Row, Statement, columns, compare_and_set, insert, statement
from bot.store.games import encode
from bot.table.table import Table

ENTRIES = f"SELECT {columns(Entry)} FROM entries"
_SELECT = "SELECT snapshot FROM contests"


def _read_all(rows: Sequence[Row]) -> list[Contest]:
    return [msgspec.json.decode(snapshot, type=Contest) for (snapshot,) in rows]


def _read(rows: Sequence[Row]) -> Contest | None:
    return next(iter(_read_all(rows)), None)


async def by_id(database: Database, contest_id: int) -> Contest | None:
    return _read(await database.fetch(f"{_SELECT} WHERE id = ?1", contest_id))


async def open_in(database: Database, channel: int) -> list[Contest]:
    """List the open contests that have a card in this channel, the latest first."""
    rows = await database.fetch(f"{_SELECT} WHERE channel_id = ?1 AND status = 'open' ORDER BY id DESC", channel)
    return [contest for contest in _read_all(rows) if contest.traits.has_card]


async def unclosed_at(database: Database, home: int) -> list[Contest]:
    """List the open and closing contests whose `Venue.home` is `home`."""
    sql = f"{_SELECT} WHERE home_id = ?1 AND status IN ('open', 'closing')"
    return _read_all(await database.fetch(sql, home))


async def races_hosted(database: Database, user: int) -> list[Contest]:
    """List the open races that a person started."""
    return _read_all(await database.fetch(f"{_SELECT} WHERE host_id = ?1 AND kind = 'race' AND status = 'open'", user))


async def closed_entered_by(database: Database, guild: int, user: int) -> list[Contest]:
    """List the closed contests that a person entered."""
    entered = "SELECT contest_id FROM entries WHERE user_id = ?2 AND guild_id = ?1"
    sql = f"{_SELECT} WHERE id IN ({entered}) AND status IN ('counted', 'over')"
    return _read_all(await database.fetch_slow(sql, guild, user))


async def daily(database: Database, home: int, day: int) -> Contest | None:
    """Return the daily challenge with this day number and `Venue.home`, or None if it has not been created."""
    return _read(await database.fetch(f"{_SELECT} WHERE home_id = ?1 AND day = ?2 AND kind = 'daily'", home, day))


async def unfinished(database: Database) -> Sequence[Row]:
    """List (id, guild) of the contests that are open, closing, or waiting for their result to be posted."""
    return await database.fetch_slow("SELECT id, guild_id FROM contests WHERE status <> 'over'")


async def host_id(database: Database, contest_id: int) -> int:
    """Return the id of the user who started a contest, or 0 if there is none."""
    rows = await database.fetch("SELECT host_id FROM contests WHERE id = ?1", contest_id)
    return int(rows[0][0]) if rows else 0


def create(contest: Contest, host_id: int) -> Statement:
    venue = contest.venue
    where = venue.guild, venue.channel, venue.home
    values = contest.id, *where, contest.kind, contest.day.number, host_id, encode(contest)
    return statement("INSERT INTO contests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'open', 0, ?8)", *values)


def save(contest: Contest) -> Statement:
    """Build the update that stores a contest. Writing it raises Conflict unless the stored version is one lower."""
    version = compare_and_set("contests.version", "?2 - 1", "?2")
    changes = f"version = {version}, status = ?3, snapshot = ?4"
    closed = "counted" if contest.traits.has_card else "over"  # only a card has a result to post
    status = closed if contest.status == "closed" else contest.status
    values = contest.id, contest.version, status, encode(contest)
    return statement(f"UPDATE contests SET {changes} WHERE id = ?1", *values)


async def awaits_result(database: Database, contest_id: int) -> bool:
    """Return whether a contest has closed and its result has yet to be posted."""
    return bool(await database.fetch("SELECT 1 FROM contests WHERE id = ?1 AND status = 'counted'", contest_id))


def mark_shown(contest_id: int) -> list[Statement]:
    """Build the statements that mark a closed contest as over, and delete its stored message ids."""
    over = statement("UPDATE contests SET status = 'over' WHERE id = ?1 AND status = 'counted'", contest_id)
    return [over, messages.delete_subjects([contest_id])]


async def entries(database: Database, contest_id: int) -> list[Entry]:
    return [Entry(*row) for row in await database.fetch_slow(f"{ENTRIES} WHERE contest_id = ?1", contest_id)]


async def entry(database: Database, contest_id: int, user: int) -> Entry | None:
    rows = await database.fetch(f"{ENTRIES} WHERE contest_id = ?1 AND user_id = ?2", contest_id, user)
    return Entry(*rows[0]) if rows else None


async def last_daily_entry(
    database: Database, guild: int, user: int, now: int, *, started: bool = False
) -> Entry | None:
    """Return a person's latest entry in a daily, or with `started` the latest in which they threw.

    Entries dated in the future, which a wrong clock can leave, are ignored.
    """
    latest_date = datetime.fromtimestamp(now, UTC).toordinal() + 1  # in any zone
    theirs = "user_id = ?1 AND guild_id = ?2 AND kind = 'daily' AND started >= ?3 AND +date <= ?4"
    sql = f"{ENTRIES} WHERE {theirs} ORDER BY day DESC LIMIT 1"
    rows = await database.fetch(sql, user, guild, int(started), latest_date)
    return Entry(*rows[0]) if rows else None


def insert_entry(new: Entry) -> Statement:
    return insert("entries", Entry, [new])


def update_entry(table: Table, game: Game, turn: Turn | None, now: int) -> Statement:
    """Build the update that copies a table's score to its contest entry. `turn` is the one just ended, if any."""
    sql = """
        UPDATE entries SET score = ?2, turns = ?3, playing = ?4, name = ?8, username = ?9, started = ?10,
        best_turn = CASE WHEN best_turn < ?5 THEN ?5 ELSE best_turn END,
        worst_bust = CASE WHEN worst_bust < ?6 THEN ?6 ELSE worst_bust END,
        last_bust = CASE WHEN ?7 > 0 THEN ?6 ELSE last_bust END,
        last_bust_at = CASE WHEN ?7 > 0 THEN ?7 ELSE last_bust_at END
        WHERE game_id = ?1
    """
    seat = game.mover
    player = table.players[0]
    bank = turn.points if turn and turn.end == "banked" else 0
    bust_points, bust_at = (turn.points, now) if turn and turn.end == "farkled" else (0, 0)
    figures = seat.score, seat.turns, int(not table.over), bank, bust_points, bust_at
    return statement(sql, table.id, *figures, player.name, player.username, int(game.thrown > 0))


def save_final_places(counted: Sequence[Entry]) -> Statement:
    """Build the update that ends these entries, and stores their places, wins and crowns."""
    sql = "UPDATE entries SET playing = 0, place = ?2, won_at = ?3, crowned_at = ?4 WHERE game_id = ?1"
    return Statement(sql, [(each.game_id, each.place, each.won_at, each.crowned_at) for each in counted])


def award_points(contest_id: int, points: Mapping[int, int]) -> Statement:
    """Build the update that stores the season points of a contest's entries. `points` is keyed by user id."""
    sql = "UPDATE entries SET points = ?3 WHERE contest_id = ?1 AND user_id = ?2"
    return Statement(sql, [(contest_id, user, won) for user, won in points.items() if won])


async def crown_holders(database: Database, guild: int) -> frozenset[int]:
    """Return the ids of the users who won the server's latest crown, except hidden ones."""
    latest = "SELECT max(crowned_at) FROM entries WHERE guild_id = ?1 AND crowned_at > 0"
    sql = f"SELECT user_id FROM entries WHERE guild_id = ?1 AND crowned_at > 0 AND crowned_at = ({latest})"
    sql += f" AND user_id NOT IN ({hidden.USERS})"  # format 2 crowned the hidden too
    return frozenset(row[0] for row in await database.fetch(sql, guild))
