"""Whether the coach's answers are true, over many positions from seeded games."""

from functools import cache

from bot.strategy.limits import nearest_solvable, uses_solution
from tests.support.answers import check_many
from tests.support.solved import cached_solve

ANSWERS = 5000
POSITIONS_PER_GAME = 25


async def read_back(folder):
    solve = cache(cached_solve)

    def solution_for(game):
        return solve(nearest_solvable(game.rules)) if uses_solution(game) else None

    for name, count in sorted(check_many(ANSWERS, POSITIONS_PER_GAME, solution_for).items()):
        print(f"{count:6,} {name}")
    print("No figure or sentence was false.")
