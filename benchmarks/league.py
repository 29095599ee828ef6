"""Leaderboards, statistics and training over a million results."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from benchmarks.arena import FLOOR, arena, compare
from bot.contest.contest import new_daily
from bot.contest.entries import Entry
from bot.game import PRESETS
from bot.game.replay import replay
from bot.league.ledger import Rating, Total
from bot.league.periods import periods
from bot.league.results import Result
from bot.league.standing import Ranking
from bot.services.analysis import jobs, solutions
from bot.store import boards, contests, league, opening
from bot.store.database import Statement, columns, insert
from bot.table.calendar import Calendar
from bot.table.clock import DAY
from bot.table.table import Venue
from cogs.farkle.league.boards import BOARDS
from tests.support import messages, simulation

BIG = 1 << 22
SMALL = 2 << 22
NOW = int(time.time())
TODAY = Calendar().day_at(NOW).date
PEOPLE = 5000  # in the big server; its keenest player is in one game of every 20
REGULAR = 1
LEARNER = PEOPLE + 1  # who has half of their games at the big server's tables, and half in its dailies
LEARNED = 2000


def _results(guild, games, people):
    chance = random.Random(guild)
    for number in range(1, games + 1):
        users = chance.sample(range(2, people + 1), 2)
        if number % 20 == 0:
            users[chance.randrange(2)] = REGULAR
        if guild == BIG and number % (2 * games // LEARNED) == 1:
            users[0] = LEARNER
        for seat, user in enumerate(users):
            who = guild, number, seat, user, f"player{user}", guild + number, NOW - games + number
            how = ("won", "lost")[seat], seat + 1, 1, 1, 1, "classic" * (not seat), "", 10_000, chance.randrange(8, 30)
            figures = (chance.randrange(1, limit) for limit in (10_000, 4000, 12, 3000, 5, 60))
            yield Result(*who, *how, *figures, 5.0, 40, 30, 0, date=TODAY)


async def _fill(path):
    async with opening.connected(str(path), create=True) as database:
        await opening.migrate(database)
        for guild, games, people in ((BIG, 50_000, PEOPLE), (SMALL, 500, 50)):
            await database.write(insert("results", Result, _results(guild, games, people)))
            await database.write(*await league.rebuild(database, guild, 0, TODAY))


async def _learn(path):
    """Give the learner their dailies, and every game of theirs the moves and verdict of a careless `classic` game."""
    _, log = simulation.play(PRESETS["classic"], [partial(simulation.careless, random.Random(1))] * 2, 1)
    events = msgspec.json.encode(log).decode()
    verdict = msgspec.json.encode(jobs.verdict(replay(log[:1]), log)[0]).decode()
    async with opening.connected(str(path), create=True) as database:
        tables = await boards.history(database, BIG, LEARNER, LEARNED)
        dailies = [
            replace(table, number=-days, game_id=days, outcome="daily", turns=10, ranked=0)
            for days, table in enumerate(tables, 1)
        ]
        writes = [insert("results", Result, dailies)]
        for result in dailies:
            day = Calendar().day_at(NOW + result.number * DAY)
            daily = replace(new_daily(result.game_id, Venue(BIG, 1), day, "0" * 64), status="closed", par=5000)
            who = daily.id, LEARNER, result.game_id, BIG, "daily", day.date, day.number, result.name, ""
            writes += [
                contests.create(daily, 0),
                contests.insert_entry(Entry(*who, 1, result.banked, 10, 0, started=1)),
            ]
        ids = [result.game_id for result in (*tables, *dailies)]
        assert len(ids) == LEARNED
        game = "INSERT INTO games (id, guild_id, channel_id, status, version, snapshot, verdict)"
        await database.write(
            *writes,
            Statement(f"{game} VALUES (?1, {BIG}, 1, 'over', 1, '', ?2)", [(each, verdict) for each in ids]),
            Statement("INSERT INTO moves VALUES (?1, 1, ?2)", [(each, events) for each in ids]),
        )


def _clone(path, servers):
    """Add servers like the small one. The same people play in them all, which is the hardest case for an index."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, kind in (("results", Result), ("totals", Total), ("ratings", Rating)):
            select = columns(kind).replace("guild_id", "?")
            sql = f"INSERT INTO {table} ({columns(kind)}) SELECT {select} FROM {table} WHERE guild_id = {SMALL}"
            connection.executemany(sql, [(SMALL + server,) for server in servers])
        return connection.execute("SELECT count(*) FROM results").fetchone()[0]


async def _slowest(path):
    async with opening.connected(str(path), create=True) as database:
        asks = {"stats": partial(boards.career, database, BIG, REGULAR)}
        for board, ranking in [
            (each, section.ranking)
            for each in BOARDS.values()
            for section in each.sections
            if isinstance(section.ranking, Ranking)
        ]:
            for name, period in zip(("week", "month", "all"), periods(TODAY), strict=True):
                for page in (0, PEOPLE // 20, PEOPLE):
                    scope = period, "classic" if board.by_preset else "", page
                    asks[f"{board.title}, {ranking.listed}, {name}, page {page}"] = partial(
                        boards.leaderboard_page, database, BIG, ranking, *scope, 2
                    )
        times = {}
        for name, ask in [*asks.items()] * 5:
            began = time.perf_counter()
            await ask()
            times[name] = min(times.get(name, 1e9), time.perf_counter() - began)
    return times


async def queries(folder):
    path = folder / "league.db"
    solutions.load_or_solve(PRESETS["classic"])
    await _fill(path)
    await _learn(path)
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
    # The first daily backup of so large a file would count as the commands' time.
    async with arena(folder, FARKLE_DATABASE=str(path), FARKLE_BACKUP_DAYS="0") as ours:
        for command, words in (("stats", "Best daily"), ("train", "What is the best move?")):
            used, taken, worked = await _answer(ours, command, words)
            print(
                f"/farkle {command} with {LEARNED:,} games: {used * 1000:.1f} ms of processor, "
                f"{used / click.cost:.0f} floor clicks; answered in {taken * 1000:.1f} ms, "
                f"{taken / click.cost:.0f} floor clicks, besides {worked * 1000:.1f} ms in the worker"
            )
        await _clicks_beside_queries(ours)


async def _answer(ours, command, words):
    """Give a command's mean processor time and its quickest answer, both without the worker's, and the worker's."""
    channel = ours.fake.channel(BIG >> 22)
    worker = Path(f"/proc/{ours.child('bot.services.analysis.worker').pid}/schedstat")

    def in_worker():
        return int(worker.read_text().split()[0]) / 1e9

    times = []
    began = sum(ours.process.cpu_times()[:2])
    for _ in range(20):
        await asyncio.sleep(0.5)
        before = in_worker()
        interaction = await ours.fake.slash(channel, LEARNER, command)
        await interaction.answered.wait()
        taken = time.perf_counter() - interaction.sent
        worked = in_worker() - before
        times.append((taken - worked, worked))
    assert words in messages.text(interaction.original or interaction.whispers[-1])
    return (sum(ours.process.cpu_times()[:2]) - began) / len(times), *min(times)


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
