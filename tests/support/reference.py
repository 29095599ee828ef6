"""A turn's odds and values, worked out from every throw with none of the bot's scoring or strategy."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import inf

import numpy as np

from tests.support.rulesets import independent_score

LONGEST_TURN = 700  # steps of 50 points, after which the player banks
ILLEGAL = -1e9


@cache
def options(rules, count):
    """Return {set of (steps, dice left): chance} from every ordered throw."""
    found = Counter()
    for throw, ways in Counter(tuple(sorted(each)) for each in product(range(1, 7), repeat=count)).items():
        handfuls = {some for size in range(1, count + 1) for some in combinations(throw, size)}
        scored = ((independent_score(rules, some), count - len(some) or rules.dice) for some in handfuls)
        found[frozenset((points // 50, left) for points, left in scored if points)] += ways / 6**count
    return found


def farkle_chance(rules, count, room=inf):
    """Return the chance that a throw has no keep worth `room` points or fewer."""
    return sum(chance for keeps, chance in options(rules, count).items() if all(50 * gain > room for gain, _ in keeps))


@cache
def _arrays(rules):
    """Return every throw's keeps as rows of gains and dice left, and each row's chance by the dice thrown."""
    rows = [
        (count, list(keeps), chance)
        for count in range(1, rules.dice + 1)
        for keeps, chance in options(rules, count).items()
    ]
    padded = np.zeros((len(rows), max(len(keeps) for _, keeps, _ in rows), 2), int)  # 0 dice left is a farkle
    chances = np.zeros((rules.dice + 1, len(rows)))
    for row, (count, keeps, chance) in enumerate(rows):
        padded[row, : len(keeps)] = keeps or 0
        chances[count, row] = chance
    return padded[..., 0], padded[..., 1], chances


def roll_values(rules, bank, farkle, finish=None):
    """Return the value of rolling by [steps, dice], given `bank(steps)` and the steps of any exact finish."""
    gains, left, chances = _arrays(rules)
    end = finish or LONGEST_TURN
    holding = np.full((end + gains.max() + 1, rules.dice + 1), float(farkle))
    for steps in [end] if finish else range(end, len(holding)):
        holding[steps, 1:] = bank(steps)
    rolling = np.zeros((end, rules.dice + 1))
    for steps in reversed(range(end)):
        rolling[steps] = chances @ holding[steps + gains, left].max(axis=1)
        holding[steps, 1:] = np.maximum(rolling[steps, 1:], bank(steps))
        if rules.must_roll_hot:
            holding[steps, -1] = rolling[steps, -1]
    return rolling


@cache
def _chances_to_reach(rules):
    return roll_values(rules, lambda steps: float(steps >= LONGEST_TURN), 0)[::-1, -1]


def _least_bank(rules, seat):
    return max(rules.least_bank, 0 if seat.opened else rules.opening, 50)


def _practice(game):
    rules, mover = game.rules, game.mover
    useful = inf if rules.ending == "rounds" else rules.goal - mover.score
    penalty = min(rules.penalty, mover.score) if mover.run % 3 == 2 else 0
    return lambda points: min(points, useful), -penalty


def _duel(game, solution):
    rules, mover, rival = game.rules, game.mover, game.seats[1 - game.turn.seat]
    if rival.score >= rules.goal:
        return lambda points: float(mover.score + points > rival.score), 0

    def ending_with(points):
        score = mover.score + points
        if score < rules.goal:
            return 1 - solution[rival.score // 50, score // 50]
        if rules.ending != "last_turn":
            return 1
        needed = max(score - rival.score + 50, _least_bank(rules, rival)) // 50
        return 1 - _chances_to_reach(rules)[min(needed, LONGEST_TURN) - 1]

    return ending_with, ending_with(0)


def valuer(game, solution):
    """Return a function of (action, points, dice left) that values a move, or None where the coach only estimates.

    A game of two takes the chances between turns from `solution`, which the solver's own tests check.
    """
    rules = game.rules
    if len(game.seats) == 1:
        worth, farkle = _practice(game)
    elif len(game.seats) > 2 or game.all_at_once or rules.penalty or rules.piggyback or solution is None:
        return None
    else:
        worth, farkle = _duel(game, solution)
    finish = (rules.target - game.mover.score) // 50 if rules.ending == "exactly" else None

    def bank(steps):
        return worth(50 * steps) if steps == finish or 50 * steps >= _least_bank(rules, game.mover) else ILLEGAL

    rolling = roll_values(rules, bank, farkle, finish)
    return lambda action, points, dice: bank(points // 50) if action == "bank" else rolling[points // 50, dice]
