"""Whether the coach's answers are true, over many positions from seeded games.

The positions come from games of careless players under every preset, some with piggyback and some all at once. Each
figure is read back from the English text. A separate scorer checks points and farkle chances over every throw. It
checks the values too in practice and in exact games of two, with the chances between turns taken from the solution.
Other values are estimates, and are only compared with the coach's own. Where an answer names a cause, the coach's
verdict must reverse in the position without it.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from bot.strategy.limits import nearest_solvable, uses_solution
from tests.support.answers import check_many
from tests.support.solved import cached_solve

SEEDS = range(4)
ANSWERS_PER_SEED = 1250
POSITIONS_PER_GAME = 20
_solve = cache(cached_solve)


def _solution_for(game):
    return _solve(nearest_solvable(game.rules)) if uses_solution(game) else None


async def read_back(folder):
    with ProcessPoolExecutor() as pool:
        tallies = pool.map(partial(check_many, ANSWERS_PER_SEED, POSITIONS_PER_GAME, _solution_for), SEEDS)
        for name, count in sorted(sum(tallies, Counter()).items()):
            print(f"{count:6,} {name}")
    print("No figure or sentence was false.")
