"""How fast the solver is, and how strong its play."""

import math
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot import solutions
from bot.game import PRESETS
from bot.strategy import coach
from tests.support import simulation

SOLVE = """
import time
from bot.game import PRESETS
from bot.strategy.solver import solve
began = time.process_time()
wins = solve(PRESETS["classic"])
print(time.process_time() - began, wins.nbytes, wins[0, 0])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
GAMES = 6000


async def speed(folder):
    runs = [subprocess.check_output([sys.executable, "-c", SOLVE]).split() for _ in range(3)]  # noqa: ASYNC221
    seconds, size, first, peak = min([*map(float, run)] for run in runs)
    print(f"classic: {seconds:.1f} s (prototype 20, goal 5), {peak / 1024:.0f} MB, a table of {size / 1000:.0f} kB")
    print(f"the first player wins {first:.6f}")
    rules = PRESETS["classic"]
    solved, times = solutions.obtain(rules), []

    def timed(game):
        began = time.perf_counter()
        move = coach.advise(game, solved)[0]
        times.append(time.perf_counter() - began)
        return move

    for seed in range(10):
        simulation.play(rules, [timed, timed], seed)
    print(f"a decision: {sum(times) / len(times) * 1000:.1f} ms on average (prototype 1 to 3)")


def _wins(preset, seats, seeds):
    rules = PRESETS[preset]
    ours, won = partial(simulation.perfect, solutions.obtain(rules)), 0
    for seed in seeds:
        players = [simulation.most_points] * seats
        players[seed % seats] = ours
        won += simulation.play(rules, players, seed)[0].winner == seed % seats
    return won


async def strength(folder):
    print("Against players who maximise points per turn and chase properly on their last turn:")
    for preset, seats in (("classic", 2), ("classic", 3), ("classic", 4), ("zilch", 3), ("ten-rounds", 3)):
        solutions.obtain(PRESETS[preset])
        with ProcessPoolExecutor(2) as pool:
            halves = range(GAMES), range(GAMES, 2 * GAMES)
            share = sum(pool.map(partial(_wins, preset, seats), halves)) / (2 * GAMES)
        margin = 1.96 * math.sqrt(share * (1 - share) / (2 * GAMES))
        print(f"{preset}, {seats} seats: wins {share:.2%} ± {margin:.2%} (95%), of a fair {1 / seats:.2%}", flush=True)
