"""Results, and the totals and ratings derived from them."""

import asyncio
from collections.abc import Iterable, Sequence

import msgspec

from bot.league.ledger import Ledger, Rating, Total, group_by_game
from bot.league.periods import periods, viewable_periods
from bot.league.results import Result, without_kicked
from bot.store import names
from bot.store.database import Database, Row, Statement, columns, insert, placeholders, statement
from bot.strategy.moves import Verdict
from bot.table.clock import DAY

RESULTS = f"SELECT {columns(Result)} FROM results"
TOTALS = f"SELECT {columns(Total)} FROM totals"
REBUILD_BATCH_SIZE = 5000


async def last_number(database: Database, guild: int) -> int:
    """Return the highest sequence number among a server's results, or 0."""
    rows = await database.fetch("SELECT max(number) FROM results WHERE guild_id = ?1 AND number > 0", guild)
    return rows[0][0] or 0


async def ledger_for(database: Database, game: Sequence[Result], since: int) -> Ledger:
    """Load the ledger needed to count one more game: its players' totals, and their ranked games of the last day.

    Results numbered `since` or lower, from before the leaderboards were reset, are left out.
    """
    totals: list[Total] = []
    recent: set[Row] = set()
    for result in game:
        who = result.user_id, result.guild_id
        sql = f"{TOTALS} WHERE user_id = ?1 AND guild_id = ?2 AND period IN (?3, ?4, ?5)"
        totals += [Total(*row) for row in await database.fetch(sql, *who, *periods(result.date))]
        played = "SELECT number FROM results WHERE user_id = ?1 AND guild_id = ?2 AND ended > ?3 AND ranked = 1"
        sql = f"{RESULTS} WHERE guild_id = ?2 AND number IN ({played})"
        recent.update(await database.fetch(sql, *who, result.ended - DAY))
    results = without_kicked(Result(*row) for row in sorted(map(tuple, recent)))
    return Ledger(totals, (result for result in results if result.number > since))


def add(game: Sequence[Result], ledger: Ledger) -> list[Statement]:
    """Build the statements that store a game's results, and the totals and ratings of a ledger that has counted it."""
    called = [(result.user_id, result.guild_id, result.name, result.username) for result in game]
    derived = _save_totals_and_ratings(ledger.totals.values(), ledger.ratings)
    return [insert("results", Result, game), *derived, Statement(names.RENAME_TOTALS, called)]


def _save_totals_and_ratings(totals: Iterable[Total], ratings: Iterable[Rating]) -> list[Statement]:
    return [
        insert("totals", Total, (t for t in totals if t.user_id > 0), key="guild_id, period, preset, user_id"),
        insert("ratings", Rating, (rating for rating in ratings if rating.user_id > 0)),
    ]


async def rebuild(database: Database, guild: int, since: int, today: int) -> list[Statement]:
    """Recompute a server's totals and ratings from its results numbered above `since`.

    Return the statements that replace the stored ones. Nothing is written here.
    """
    ledger = Ledger()
    called: dict[int, tuple[str, str]] = {}

    def count(rows: Sequence[Row]) -> None:
        results = [Result(*row) for row in rows]
        called.update({result.user_id: (result.name, result.username) for result in results})
        for game in group_by_game(without_kicked(results)):
            ledger.add(game)

    for low in range(since, await last_number(database, guild), REBUILD_BATCH_SIZE):
        sql = f"{RESULTS} WHERE guild_id = ?1 AND number > ?2 AND number <= ?3 ORDER BY number, seat"
        await asyncio.to_thread(count, await database.fetch_slow(sql, guild, low, low + REBUILD_BATCH_SIZE))
    for total in ledger.totals.values():
        total.name, total.username = called[total.user_id]
    current = viewable_periods(today)
    return [
        *(statement(f"DELETE FROM {table} WHERE guild_id = ?1", guild) for table in ("totals", "ratings")),
        *_save_totals_and_ratings(
            (total for total in ledger.totals.values() if total.period in current), ledger.ratings
        ),
    ]


async def verdicts(database: Database, game_ids: Sequence[int]) -> dict[int, Verdict | None]:
    """Return each game's verdict by id, or None where it has not been judged. Unreadable games are left out."""
    if not game_ids:
        return {}
    sql = f"SELECT id, verdict FROM games WHERE id IN ({placeholders(len(game_ids))}) AND status <> 'unreadable'"
    rows = await database.fetch(sql, *game_ids)
    return {game_id: msgspec.json.decode(text, type=Verdict) if text else None for game_id, text in rows}


async def add_verdict(database: Database, game_id: int, verdict: Verdict) -> None:
    """Store how a game was judged, and with each result its decisions, sound decisions and luck.

    Format 1 stored those figures without the verdict, and they stay as they are.
    """
    sql = "UPDATE results SET decisions = ?3, sound = ?4, luck = ?5 WHERE game_id = ?1 AND seat = ?2"
    sql += " AND decisions = 0 AND luck = 0"
    await database.write(
        statement("UPDATE games SET verdict = ?2 WHERE id = ?1", game_id, msgspec.json.encode(verdict).decode()),
        Statement(sql, [(game_id, seat, *form) for seat, form in enumerate(verdict.forms)]),
    )
