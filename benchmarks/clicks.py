"""What a click costs, beside the floor.

Both bots have the same packages, run throughout, and share the cores with the simulated players. The p99 during a
solve rests on only about six seconds of clicks, so it is the noisiest figure.
"""

import os

from benchmarks.arena import FLOOR, Race, arena, compare, megabytes
from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support.players import Pair
from tests.support.postgres import Postgres
from tests.support.process import until


async def speed(folder):
    solutions.load_or_solve(PRESETS["classic"])
    async with arena(folder, command=FLOOR) as floor, arena(folder) as ours:
        low, high = await compare([floor, ours])
        print(f"floor:   {low}\nFAARKLE: {high}, {ours.finished} games ended")
        print(f"clicks per processor-second: {low.cost / high.cost:.2f} of the floor's")
        half = high.rate / 2
        low, usual = await compare([floor, ours], turns=40, rate=half)
        print(f"at half load, floor:   {low}\nat half load, FAARKLE: {usual}")
        print(f"p99 at half load: {usual.p99 / low.p99:.2f} times the floor's")
        await Pair(ours.fake).begin(opening=100, computers=1)
        await until(lambda: ours.child("bot.services.analysis.solutions"))
        (solving,) = await compare([ours], turns=10, rate=half)
        assert ours.child("bot.services.analysis.solutions"), "the solve ended before the turns did"
        print(f"p99 while solving: {solving.p99 / usual.p99:.2f} times the usual")


async def baseline(folder):
    """Compare a click's cost with that of the checkout which BASELINE names."""
    if not (checkout := os.environ.get("BASELINE")):
        print("skipped: BASELINE names no checkout")
        return
    solutions.load_or_solve(PRESETS["classic"])
    async with arena(folder, PYTHONPATH=checkout) as theirs, arena(folder) as ours:
        old, new = await compare([theirs, ours], turns=40)
        print(f"baseline:     {old}\nthis version: {new}\ncost of a click: {new.cost / old.cost:.2f} times")


async def scale(folder):
    solutions.load_or_solve(PRESETS["classic"])
    async with (
        arena(folder, 10_000, FLOOR) as floor,
        arena(folder, 1000) as small,
        arena(folder, 10_000) as large,
    ):
        few, many, _ = await compare([small, large, floor])
        print(f"1,000 games:  {few}\n10,000 games: {many}")
        print(f"cost of a click: {many.cost / few.cost:.2f} times")
        low = megabytes(floor.process)
        high = megabytes(large.process)
        print(f"peak memory: {high:.0f} MB, floor {low:.0f} MB: {high - low:.0f} MB more")
        print(
            f"the worker, whatever the number of games: {megabytes(large.child('bot.services.analysis.worker')):.0f} MB"
        )
        print(f"games finished meanwhile: {large.finished}")


async def race(folder):
    solutions.load_or_solve(PRESETS["classic"])
    async with arena(folder) as tables, arena(folder, 500, kind=Race) as crowd:
        low, high = await compare([tables, crowd], turns=40)
        print(f"at a table:       {low}\nin a race of 500: {high}, {crowd.finished} entrants finished")
        print(f"cost of a click: {high.cost / low.cost:.2f} times")


async def postgres(folder):
    if not Postgres.programs():
        print("skipped: PostgreSQL is not installed")
        return
    solutions.load_or_solve(PRESETS["classic"])
    with Postgres() as server:
        async with arena(folder) as sqlite, arena(folder, FARKLE_DATABASE=server.create()) as ours:
            used = server.processor_seconds()
            low, high = await compare([sqlite, ours], turns=40)
            print(f"SQLite:     {low}\nPostgreSQL: {high}\nthe bot's cost of a click: {high.cost / low.cost:.2f} times")
            clicks = len(ours.fake.latencies)
            print(f"the database server's own: {(server.processor_seconds() - used) / clicks * 1000:.2f} ms a click")
