"""The queries behind a person's progress. Each reads only their own rows, in one server or chat."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.contest.contest import DAILY_TURNS
from bot.league.progress import DailyScore, PersonalBests
from bot.store.database import Database

_THEIRS = "FROM results WHERE user_id = ?1 AND guild_id = ?2"


class RecentGame(NamedTuple):
    game_id: int
    seat: int
    decisions: int
    sound: int


class _Par(Struct):
    par: int | None = None


_PAR = msgspec.json.Decoder(_Par)


async def recent_games(database: Database, guild: int, user: int, limit: int) -> list[RecentGame]:
    """List a person's finished games, the latest first. A daily counts only if they played all its turns."""
    finished = f"throws > 0 AND outcome <> 'kicked' AND (outcome <> 'daily' OR turns >= {DAILY_TURNS})"
    sql = f"SELECT game_id, seat, decisions, sound {_THEIRS} AND {finished} ORDER BY ended DESC, game_id DESC LIMIT ?3"
    return [RecentGame(*row) for row in await database.fetch_slow(sql, user, guild, limit)]


async def dailies(database: Database, guild: int, user: int) -> list[DailyScore]:
    """List the dailies that a person threw in and is no longer playing, the oldest first."""
    sql = """
        SELECT entries.day, score, snapshot, streak, turns FROM entries JOIN contests ON id = contest_id
        WHERE user_id = ?1 AND entries.guild_id = ?2 AND entries.kind = 'daily' AND started = 1 AND playing = 0
        ORDER BY entries.day
    """
    rows = await database.fetch_slow(sql, user, guild)
    return [
        DailyScore(day, score, _PAR.decode(contest).par, streak, turns >= DAILY_TURNS)
        for day, score, contest, streak, turns in rows
    ]


async def bests_before(database: Database, guild: int, user: int, game_id: int) -> PersonalBests:
    """Return a person's best turn, and the computers that they had beaten, before a given game.

    Later games are ignored, so that the game's result reads the same whenever it is drawn.
    """
    this = "FROM results WHERE game_id = ?3"
    earlier = f"number < (SELECT max(number) {this}) AND ended <= (SELECT max(ended) {this}) AND outcome <> 'kicked'"
    sql = f"SELECT outcome, beat, max(best_turn * fair) {_THEIRS} AND {earlier} GROUP BY outcome, beat"
    rows = await database.fetch_slow(sql, user, guild, game_id)
    beaten = {computer for outcome, beat, _ in rows if outcome == "won" for computer in beat.split()}
    return PersonalBests(max((best for *_, best in rows), default=0), beaten)
