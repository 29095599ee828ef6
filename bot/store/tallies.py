"""The leaderboards and statistics that come from contests. Each has one row a player, so they are paged in memory."""

from typing import NamedTuple

from bot.contest.kinds import traits
from bot.league.periods import Span
from bot.league.standing import ContestCareer, Page, Tally, TallyKind, page_of
from bot.store import hidden
from bot.store.database import Database
from bot.table.calendar import Day


class Scope(NamedTuple):
    today: Day
    yesterday: int  # the day that a streak must have reached
    period: Span
    since: int  # when the boards were reset


class _Query(NamedTuple):
    figure: str  # the SQL aggregate over each player's entries
    condition: str  # which entries count; its placeholders begin at ?2
    values: tuple[int, ...]


def _query(kind: TallyKind, scope: Scope) -> _Query:
    period = scope.since, scope.period.first, scope.period.last
    match kind:
        case "daily":
            return _Query("max(score)", "kind = 'daily' AND started = 1 AND day = ?2", (scope.today.number,))
        case "streak":
            return _Query("max(streak)", "kind = 'daily' AND started = 1 AND day >= ?2", (scope.yesterday,))
        # `> 0` follows from `> ?2`, but only a literal lets the database use the partial index.
        case "races":
            return _Query("count(*)", "won_at > 0 AND won_at > ?2 AND date >= ?3 AND date <= ?4", period)
        case "crowns":
            return _Query("count(*)", "crowned_at > 0 AND crowned_at > ?2 AND date >= ?3 AND date <= ?4", period)


async def leaderboard_page(
    database: Database, guild: int, kind: TallyKind, scope: Scope, number: int, user: int, size: int
) -> Page:
    """Return page `number` of a contest leaderboard, with the standing of `user`."""
    query = _query(kind, scope)
    # Ids rise with time, so the join finds each player's latest entry, which has their latest name.
    sql = f"""
        SELECT user_id, name, username, figure FROM entries JOIN (
            SELECT max(game_id) AS latest, {query.figure} AS figure FROM entries
            WHERE guild_id = ?1 AND {query.condition} AND user_id > 0 AND user_id NOT IN ({hidden.USERS})
            GROUP BY user_id
        ) AS figures ON game_id = latest ORDER BY figure DESC, user_id
    """
    return page_of([Tally(*row) for row in await database.fetch_slow(sql, guild, *query.values)], number, user, size)


async def has_entries(database: Database, guild: int, kind: TallyKind, scope: Scope) -> bool:
    """Return whether a contest leaderboard lists anyone."""
    query = _query(kind, scope)
    listed = f"user_id > 0 AND user_id NOT IN ({hidden.USERS})"
    sql = f"SELECT 1 FROM entries WHERE guild_id = ?1 AND {query.condition} AND {listed} LIMIT 1"
    return bool(await database.fetch_slow(sql, guild, *query.values))


async def career(database: Database, guild: int, user: int, today: Day, yesterday: int) -> ContestCareer:
    """Return a person's statistics from races and dailies in one server."""
    sql = "SELECT kind, day, score, streak, won_at, crowned_at FROM entries WHERE user_id = ?1 AND guild_id = ?2"
    rows = await database.fetch_slow(f"{sql} AND started = 1", user, guild)
    dailies = {day: (score, streak) for kind, day, score, streak, *_ in rows if traits(kind).has_par}
    return ContestCareer(
        races=len(rows) - len(dailies),
        wins=sum(won_at > 0 for *_, won_at, _ in rows),
        crowns=sum(crowned_at > 0 for *_, crowned_at in rows),
        dailies=len(dailies),
        today=dailies[today.number][0] if today.number in dailies else None,
        streak=max((streak for day, (_, streak) in dailies.items() if day >= yesterday), default=0),
        longest=max((streak for _, streak in dailies.values()), default=0),
    )
