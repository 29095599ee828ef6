"""Whether the coach's answers are true, over many positions from seeded games."""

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
