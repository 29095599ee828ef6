"""Leaderboards and statistics over a million results."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from functools import partial

from benchmarks.arena import FLOOR, arena, compare
from bot.game import PRESETS
from bot.league.ledger import Rating, Total
from bot.league.periods import periods
from bot.league.results import Result
from bot.league.standing import Ranking
from bot.services.analysis import solutions
from bot.store import boards, league, opening
from bot.store.database import columns, insert
from bot.table.calendar import Calendar
from cogs.farkle.league.boards import BOARDS

BIG = 1 << 22
SMALL = 2 << 22
NOW = int(time.time())
TODAY = Calendar().day_at(NOW).date
PEOPLE = 5000  # in the big server; its keenest player is in one game of every 20
REGULAR = 1


def _results(guild, games, people):
    chance = random.Random(guild)
    for number in range(1, games + 1):
        users = chance.sample(range(2, people + 1), 2)
        if number % 20 == 0:
            users[chance.randrange(2)] = REGULAR
        for seat, user in enumerate(users):
            who = guild, number, seat, user, f"player{user}", guild + number, NOW - games + number
            how = ("won", "lost")[seat], seat + 1, 1, 1, 1, "classic" * (not seat), "", 10_000, chance.randrange(8, 30)
            figures = (chance.randrange(1, limit) for limit in (10_000, 4000, 12, 3000, 5, 60))
            yield Result(*who, *how, *figures, 5.0, 40, 30, 0, date=TODAY)


async def _fill(path):
    async with opening.connected(str(path)) as database:
        await opening.migrate(database)
        for guild, games, people in ((BIG, 50_000, PEOPLE), (SMALL, 500, 50)):
            await database.write(insert("results", Result, _results(guild, games, people)))
            await database.write(*await league.rebuild(database, guild, 0, TODAY))


def _clone(path, servers):
    """Add servers like the small one. The same people play in them all, which is the hardest case for an index."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, kind in (("results", Result), ("totals", Total), ("ratings", Rating)):
            select = columns(kind).replace("guild_id", "?")
            sql = f"INSERT INTO {table} ({columns(kind)}) SELECT {select} FROM {table} WHERE guild_id = {SMALL}"
            connection.executemany(sql, [(SMALL + server,) for server in servers])
        return connection.execute("SELECT count(*) FROM results").fetchone()[0]


async def _slowest(path):
    async with opening.connected(str(path)) as database:
        asks = {"stats": partial(boards.career, database, BIG, REGULAR, 2)}
        for board, ranking in [
            (each, section.ranking)
            for each in BOARDS.values()
            for section in each.sections
            if isinstance(section.ranking, Ranking)
        ]:
            for name, period in periods(TODAY).items():
                for page in (0, PEOPLE // 20, PEOPLE):
                    scope = period, "classic" if board.by_preset else "", page
                    asks[f"{board.title}, {ranking.listed}, {name}, page {page}"] = partial(
                        boards.page, database, BIG, ranking, *scope, 2
                    )
        times = {}
        for name, ask in [*asks.items()] * 5:
            began = time.perf_counter()
            await ask()
            times[name] = min(times.get(name, 1e9), time.perf_counter() - began)
    return times


async def queries(folder):
    path = folder / "league.db"
    solutions.obtain(PRESETS["classic"])
    await _fill(path)
    _clone(path, range(1, 90))
    tenth = await _slowest(path)
    stored = _clone(path, range(90, 900))
    full = await _slowest(path)
    async with arena(folder, command=FLOOR) as floor:
        (click,) = await compare([floor], turns=15)
    print(f"{stored:,} results; the floor's click takes {click.cost * 1000:.2f} ms")
    for name in (max(full.keys() - {"stats"}, key=full.get), "stats"):
        print(f"{name}: {full[name] * 1000:.1f} ms, {full[name] / click.cost:.0f} floor clicks")
    print(f"beside a tenth as much elsewhere: {max(full[name] / tenth[name] for name in full):.2f} times")
    async with arena(folder, FARKLE_DATABASE=str(path)) as ours:
        await _clicks_beside_queries(ours)


async def _clicks_beside_queries(ours):
    async def ask():
        channel = ours.fake.channel(BIG >> 22)
        while True:
            for command in ("leaderboard", "stats"):
                interaction = await ours.fake.slash(channel, REGULAR, command)
                interaction.timed = False
                await asyncio.sleep(0.25)

    (usual,) = await compare([ours], turns=30, rate=200)
    asking = asyncio.create_task(ask())
    (busy,) = await compare([ours], turns=30, rate=200)
    asking.cancel()
    print(f"p99 of clicks beside four queries a second: {busy.p99 * 1000:.1f} ms, against {usual.p99 * 1000:.1f} ms")
