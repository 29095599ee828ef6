"""Which rules the solver can solve exactly."""

from msgspec.structs import replace

from bot.game.rules import Rules
from bot.game.state import Game

MAX_SOLVABLE_TARGET = 10_000


def nearest_solvable(rules: Rules) -> Rules:
    """Give the nearest rules that can be solved exactly."""
    ending = "last_turn" if rules.end.fixed_rounds else rules.ending
    target = min(rules.target, MAX_SOLVABLE_TARGET)
    return replace(rules, penalty=0, piggyback=False, ending=ending, target=target, rounds=Rules().rounds)


def is_exact(rules: Rules) -> bool:
    return replace(nearest_solvable(rules), rounds=rules.rounds) == rules


def uses_solution(game: Game) -> bool:
    """Say whether advice in this game reads a solved table. Only a race against a rival to a target does."""
    return not game.practice and game.rules.end.has_target
