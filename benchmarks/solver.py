"""How fast the solver is, and how strong its play."""

import math
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.rules import STEP, change
from bot.services.analysis import solutions
from bot.strategy import coach, solver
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
FIRST_PLAYER_WINS = [
    ("basic", {}, 0.534382),
    ("five", {}, 0.519468),
    ("basic", {"opening": 0, "ending": "at_once"}, 0.536953),
    ("classic", {"three_ones": 1000, "straight": 2500, "two_triplets": 0, "opening": 0, "ending": "at_once"}, 0.532519),
]
MATCHES = [
    ("classic", PRESETS["classic"], 3, 12_000),
    ("classic", PRESETS["classic"], 4, 12_000),
    ("zilch", PRESETS["zilch"], 3, 4800),
    ("ten-rounds", PRESETS["ten-rounds"], 3, 4800),
    ("quick with piggyback", change(PRESETS["quick"], "piggyback", True), 3, 4800),
    ("classic", PRESETS["classic"], 2, 12_000),
]


async def speed(folder):
    runs = [subprocess.check_output([sys.executable, "-c", SOLVE]).split() for _ in range(3)]  # noqa: ASYNC221
    seconds, size, first, peak = min([*map(float, run)] for run in runs)
    print(f"classic: {seconds:.1f} s, {peak / 1024:.0f} MB, a table of {size / 1000:.0f} kB")
    print(f"the first player wins {first:.6f}")
    for preset, changes, known in FIRST_PLAYER_WINS:
        found = solver.solve(replace(PRESETS[preset], **changes))[0, 0]
        print(f"{preset} {changes or ''}: the first player wins {found:.6f}, against the known {known}")
        assert math.isclose(found, known, abs_tol=1e-6)
    rules = PRESETS["classic"]
    solved = solutions.load_or_solve(rules)
    times = []

    def timed(game):
        began = time.perf_counter()
        move = coach.advise(game, solved)[0]
        times.append(time.perf_counter() - began)
        return move

    for seed in range(10):
        simulation.play(rules, [timed, timed], seed)
    print(f"a decision: {sum(times) / len(times) * 1000:.1f} ms on average")


class _Sigma:
    """Plays as the coach advises, but values a turn once and not at every throw, which halves the time."""

    def __init__(self, rules):
        self.solution = solutions.load_or_solve(rules)
        self.outlook = None

    def __call__(self, game):
        if not game.turn.throws:
            self.outlook = None
            return simulation.perfect(self.solution, game)
        self.outlook = self.outlook or coach.outlooks([game], self.solution)[0]
        within = (game.turn.points + game.keeps[0].points) // STEP < len(self.outlook.roll) - 40
        return self.outlook.moves(game)[0] if within else simulation.perfect(self.solution, game)


def _wins(rules, seats, seeds):
    ours = _Sigma(rules)
    won = 0
    for seed in seeds:
        players = [simulation.most_points] * seats
        players[seed % seats] = ours
        won += simulation.play(rules, players, seed)[0].winner == seed % seats
    return won


async def strength(folder):
    print("Against players who maximise points per turn and chase properly on their last turn:")
    for name, rules, seats, games in MATCHES:
        solutions.load_or_solve(rules)
        with ProcessPoolExecutor(2) as pool:
            share = sum(pool.map(partial(_wins, rules, seats), (range(games // 2), range(games // 2, games)))) / games
        margin = 1.96 * math.sqrt(share * (1 - share) / games)
        print(f"{name}, {seats} seats, {games:,} games: wins {share:.2%} ± {margin:.2%}, of a fair {1 / seats:.2%}")
