"""Which rules the solver can solve exactly."""

from msgspec.structs import replace

from bot.game.rules import Rules
from bot.game.state import Game

MAX_SOLVABLE_TARGET = 10_000


def nearest_solvable(rules: Rules) -> Rules:
    """Return the nearest solvable rules: no penalty, piggyback or fixed rounds, and a capped target."""
    ending = "last_turn" if rules.end.fixed_rounds else rules.ending
    target = min(rules.target, MAX_SOLVABLE_TARGET)
    return replace(rules, penalty=0, piggyback=False, ending=ending, target=target, rounds=Rules().rounds)


def is_exact(rules: Rules) -> bool:
    """Return whether the solver can solve these rules without simplifying them."""
    return replace(nearest_solvable(rules), rounds=rules.rounds) == rules


def uses_solution(game: Game) -> bool:
    """Return whether advice in this game uses the solver's table, as it does with a rival and a target score."""
    return not game.practice and game.rules.end.has_target
