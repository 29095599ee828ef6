"""The queries behind leaderboards, statistics and history. Each stays within one server."""

from math import ceil

from bot.league.ledger import PROVISIONAL_GAMES, Total
from bot.league.results import Result
from bot.league.standing import Career, Page, Ranking, Standing
from bot.store import hidden
from bot.store.database import Database, columns, placeholders
from bot.store.league import RESULTS, TOTALS

PAGE_SIZE = 10
MAX_RATINGS = 200  # the latest ratings, which are all that a small picture can show
_AS_SHOWN = {"rating": "round(40 * mu)"}  # Total.rating, so that ratings which read the same share a place


async def leaderboard_page(
    database: Database,
    guild: int,
    ranking: Ranking,
    period: str,
    preset: str,
    number: int,
    user: int,
    size: int = PAGE_SIZE,
) -> Page:
    """Return page `number` of a leaderboard, with the standing of `user`. Tied players share a place.

    Pages count from 0, and a number out of range returns the nearest page. Hidden players are left out.
    """
    established = [f"CASE WHEN rated >= {PROVISIONAL_GAMES} THEN 1 ELSE 0 END"] if ranking.provisional_last else []
    keys = [*established, *(_AS_SHOWN.get(key, key) for key in ranking.order)]
    scope = guild, period, preset
    where = f"WHERE guild_id = ?1 AND period = ?2 AND preset = ?3 AND {ranking.listed} > 0"
    where += f" AND user_id NOT IN ({hidden.USERS})"
    select = f"SELECT {columns(Total)}, {', '.join(keys)} FROM totals {where}"
    width = len(keys)
    marks = placeholders(len(keys), first=4)

    async def place(key: tuple[object, ...]) -> int:
        sql = f"SELECT count(*) FROM totals {where} AND ({', '.join(keys)}) > ({marks})"
        return 1 + int((await database.fetch_slow(sql, *scope, *key))[0][0])

    count = (await database.fetch_slow(f"SELECT count(*) FROM totals {where}", *scope))[0][0]
    pages = max(1, ceil(count / size))
    number = min(max(number, 0), pages - 1)
    order = ", ".join(f"{key} DESC" for key in keys)
    # Sorting ids alone, and then fetching their rows, keeps the last pages as quick as the first.
    ids = f"SELECT user_id FROM totals {where} ORDER BY {order}, user_id LIMIT ?4 OFFSET ?5"
    rows = await database.fetch_slow(
        f"{select} AND user_id IN ({ids}) ORDER BY {order}, user_id", *scope, size, number * size
    )
    places: dict[tuple[object, ...], int] = {}
    standings = []
    for position, row in enumerate(rows, number * size + 1):
        key = tuple(row[-width:])
        if number > 0 and not places:
            places[key] = await place(key)  # the first row may be tied with rows on earlier pages
        places.setdefault(key, position)
        standings.append(Standing(places[key], Total(*row[:-width])))
    own = await database.fetch_slow(f"{select} AND user_id = ?4", *scope, user)
    caller = None
    if own:
        own_place = await place(tuple(own[0][-width:]))
        caller = Standing(own_place, Total(*own[0][:-width]))
    return Page(number, pages, standings, caller)


async def has_entries(database: Database, guild: int, ranking: Ranking) -> bool:
    """Return whether the all-time leaderboard lists anyone, under any preset."""
    where = f"guild_id = ?1 AND period = 'all' AND {ranking.listed} > 0 AND user_id NOT IN ({hidden.USERS})"
    return bool(await database.fetch_slow(f"SELECT 1 FROM totals WHERE {where} LIMIT 1", guild))


async def career(database: Database, guild: int, user: int) -> Career:
    """Return a person's statistics from their ordinary and practice games in one server."""
    mine = "FROM results WHERE user_id = ?1 AND guild_id = ?2"
    sums = ("turns", "banked", "farkles", "throws", "expected_farkles", "decisions", "sound", "luck")
    select = ", ".join(f"CAST(coalesce(sum({name}), 0) AS DOUBLE PRECISION)" for name in sums)
    judged = "count(CASE WHEN decisions > 0 OR luck <> 0 THEN 1 END)"
    sql = f"SELECT count(*), {judged}, {select} {mine} AND outcome IN ('won', 'lost', 'left', 'practice')"
    (totals,) = await database.fetch_slow(sql, user, guild)
    sql = f"SELECT number, outcome, ranked, beat, lost_to {mine} AND outcome IN ('won', 'lost', 'left')"
    games = sorted(await database.fetch_slow(sql, user, guild), key=lambda row: row[0])
    sql = f"SELECT rating FROM ratings WHERE user_id = ?1 AND guild_id = ?2 ORDER BY number DESC LIMIT {MAX_RATINGS}"
    ratings = [row[0] for row in reversed(await database.fetch_slow(sql, user, guild))]
    sql = f"{TOTALS} WHERE user_id = ?1 AND guild_id = ?2 AND period = 'all' AND preset = ''"
    total = next((Total(*row) for row in await database.fetch_slow(sql, user, guild)), None)
    # A verdict is stored as a JSON array, whose last item says whether it is exact.
    sql = f"SELECT 1 FROM games WHERE id IN (SELECT game_id {mine} AND decisions > 0) AND verdict LIKE ?3 LIMIT 1"
    estimated = await database.fetch_slow(sql, user, guild, "%false]")
    return Career(
        **dict(zip(("games", "judged", *sums), totals, strict=True)),
        won=[outcome == "won" for _, outcome, *_ in games],
        wins=[outcome == "won" for _, outcome, ranked, *_ in games if ranked],
        beat=[computer for *_, beat, _ in games for computer in beat.split()],
        lost_to=[computer for *_, lost_to in games for computer in lost_to.split()],
        ratings=ratings,
        rated=total.rated if total else 0,
        skill_is_estimate=bool(estimated),
    )


async def history(database: Database, guild: int, user: int, limit: int, offset: int = 0) -> list[Result]:
    """Return a person's results in one server, the latest first."""
    sql = f"{RESULTS} WHERE user_id = ?1 AND guild_id = ?2 ORDER BY ended DESC, number DESC LIMIT ?3 OFFSET ?4"
    return [Result(*row) for row in await database.fetch_slow(sql, user, guild, limit, offset)]


async def end_time(database: Database, game_id: int) -> int:
    """Return the Unix time at which a game ended, or 0 if it left no result."""
    return (await database.fetch_slow("SELECT max(ended) FROM results WHERE game_id = ?1", game_id))[0][0] or 0
