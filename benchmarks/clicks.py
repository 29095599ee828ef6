"""What a click costs, beside the floor."""

from contextlib import nullcontext

from benchmarks.arena import FLOOR, apart, arena, best
from bot import solutions
from bot.game import PRESETS
from tests.support.players import Pair
from tests.support.postgres import Postgres
from tests.support.process import until


async def speed(folder):
    solutions.obtain(PRESETS["classic"])
    async with arena(folder, command=FLOOR) as floor, arena(folder) as ours:
        for name, cores in (("on a core of their own", apart([floor, ours])), ("sharing cores", nullcontext())):
            with cores:
                low, high = await best([floor, ours], "cost", rounds=7)
            print(f"{name}, floor:   {low}\n{name}, FAARKLE: {high}")
            print(f"clicks per processor-second: {low.cost / high.cost:.2f} of the floor's (at least 0.6, goal 0.9)")
        half = high.rate / 2
        for name, load in (("half the games", {"at_once": 50}), ("half the click rate", {"rate": half})):
            low, usual = await best([floor, ours], "p99", rounds=4, seconds=5, **load)
            print(f"at {name}, floor:   {low}\nat {name}, FAARKLE: {usual}")
            print(f"p99 at {name}: {usual.p99 / low.p99:.2f} times the floor's (at most 2)")
        solving = []
        for opening in range(100, 300, 50):
            pair = Pair(ours.fake)
            await pair.begin(opening=opening, computers=1)
            await until(ours.process.children)
            solving.append((await ours.round(5, half)).p99)
            assert ours.process.children(), "the solve ended before the round did"
        print(f"p99 while solving: {min(solving) / usual.p99:.2f} times the usual (at most 2)")


async def scale(folder):
    solutions.obtain(PRESETS["classic"])
    async with (
        arena(folder, 10_000, FLOOR) as floor,
        arena(folder, 1000) as small,
        arena(folder, 10_000) as large,
    ):
        few, many = await best([small, large], "cost", rounds=5, seconds=6)
        await floor.round(10)
        print(f"1,000 games:  {few}\n10,000 games: {many}")
        print(f"cost of a click: {many.cost / few.cost:.2f} times (at most 1.2)")
        low, high = floor.megabytes(), large.megabytes()
        print(f"peak memory: {high:.0f} MB, floor {low:.0f} MB: {high - low:.0f} MB more (at most 40)")
        print(f"games finished meanwhile: {large.finished}")


async def postgres(folder):
    if not Postgres.programs():
        print("skipped: PostgreSQL is not installed")
        return
    solutions.obtain(PRESETS["classic"])
    with Postgres() as server:
        async with arena(folder) as sqlite, arena(folder, FARKLE_DATABASE=server.create()) as ours:
            low, high = await best([sqlite, ours], "cost", seconds=8)
            print(f"SQLite:     {low}\nPostgreSQL: {high}\nthe bot's cost of a click: {high.cost / low.cost:.2f} times")
            used = server.processor_seconds()
            clicks = (await ours.round(10)).rate * 10
            print(f"the database server's own: {(server.processor_seconds() - used) / clicks * 1000:.2f} ms a click")
