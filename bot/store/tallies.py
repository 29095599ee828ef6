"""The leaderboards and statistics that come from contests. Each has one row a player, so they are paged in memory."""

from math import ceil

from bot.contest.kinds import traits
from bot.league.standing import ContestCareer, Page, Standing, Tally, TallyKind
from bot.store import hidden
from bot.store.database import Database
from bot.table.calendar import Day

# Which entries count, and what is made of each player's. ?2 is today's number, ?3 the first date, ?4 the reset.
_TALLIES: dict[TallyKind, tuple[str, str]] = {
    "daily": ("kind = 'daily' AND day = ?2", "max(score)"),
    "streak": ("kind = 'daily' AND day >= ?2 - 1", "max(streak)"),
    "races": ("won_at > 0 AND won_at > ?4 AND date >= ?3", "count(*)"),
    "crowns": ("crowned_at > 0 AND crowned_at > ?4 AND date >= ?3", "count(*)"),
}


async def page(
    database: Database, guild: int, kind: TallyKind, scope: tuple[Day, int, int], number: int, user: int, size: int
) -> Page:
    """`scope` is today, the first date of the period, and when the boards were reset."""
    (counts, figure) = _TALLIES[kind]
    (today, first, since) = scope
    sql = f"""
        SELECT user_id, name, username, figure FROM entries JOIN (
            SELECT max(game_id) AS latest, {figure} AS figure FROM entries
            WHERE guild_id = ?1 AND {counts} AND user_id > 0 AND user_id NOT IN ({hidden.USERS}) AND ?2 + ?3 + ?4 > 0
            GROUP BY user_id
        ) AS figures ON game_id = latest ORDER BY figure DESC, user_id
    """
    places: dict[int, int] = {}
    tallies = [Tally(*row) for row in await database.fetch_slow(sql, guild, today.number, first, since)]
    standings = [Standing(places.setdefault(each.figure, at), each) for at, each in enumerate(tallies, 1)]
    pages = max(1, ceil(len(standings) / size))
    number = min(max(number, 0), pages - 1)
    caller = next((standing for standing in standings if standing.total.user_id == user), None)
    return Page(number, pages, standings[number * size : (number + 1) * size], caller)


async def career(database: Database, guild: int, user: int, today: Day) -> ContestCareer:
    sql = "SELECT kind, day, score, streak, won_at, crowned_at FROM entries WHERE user_id = ?1 AND guild_id = ?2"
    rows = await database.fetch_slow(sql, user, guild)
    dailies = {day: (score, streak) for kind, day, score, streak, *_ in rows if traits(kind).has_par}
    return ContestCareer(
        races=len(rows) - len(dailies),
        wins=sum(won_at > 0 for *_, won_at, _ in rows),
        crowns=sum(crowned_at > 0 for *_, crowned_at in rows),
        dailies=len(dailies),
        today=dailies[today.number][0] if today.number in dailies else None,
        streak=max((streak for day, (_, streak) in dailies.items() if day >= today.number - 1), default=0),
        longest=max((streak for _, streak in dailies.values()), default=0),
    )
