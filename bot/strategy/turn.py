"""The best play within one turn, by backward induction over the turn's total."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.game.odds import farkle_chance
from bot.game.rules import STEP, Rules
from bot.strategy.plan import CACHED_RULE_SETS, Floats, Indexes, plan

FORBIDDEN = -1e9  # what a bank is worth where the rules do not allow one
MAX_TURN_STEPS = 2000  # steps in the longest turn that is considered
MAX_SINGLE_PRODUCT_TURNS = 32  # past this, a matrix product for each count of dice is quicker, as it skips zeros


def roll_values(rules: Rules, bank: Floats, farkle: ArrayLike, lowest: int = 0) -> Floats:
    """Return the value of rolling in many turns at once, by [turn total, dice - 1, turn], for totals from `lowest`.

    `bank` is what banking is worth. It runs `plan.reach` rows past the horizon, where banking is forced.
    """
    keeps, levels, chances, reach, _ = plan(rules)
    horizon = len(bank) - reach
    size = rules.dice
    width = bank.shape[-1]
    nodes = np.empty((1 + len(keeps) + sum(map(len, levels)) // 2, width))
    nodes[0] = farkle
    best = _stop_values(rules, bank, nodes[0])
    # The loop below is where the time goes, so every view is cut beforehand.
    _, leaves, *betters = np.split(nodes, np.cumsum([1, len(keeps), *(len(pairs) // 2 for pairs in levels[:-1])]))
    spare = np.empty((max(map(len, levels)), width))
    batches = [
        (pairs, spare[: len(pairs)], spare[: len(better)], spare[len(better) : len(pairs)], better)
        for pairs, better in zip(levels, betters, strict=True)
    ]
    flat = best.reshape(-1, width)
    roll = np.empty((horizon, size, width))
    means = np.empty((size, width))
    kinds = [(chances, betters[-1], means)]
    if width > MAX_SINGLE_PRODUCT_TURNS:
        spans = (slice(row.nonzero()[0][0], row.nonzero()[0][-1] + 1) for row in chances)
        kinds = [(chances[dice, span], betters[-1][span], means[dice]) for dice, span in enumerate(spans)]
    for total in reversed(range(lowest, horizon)):
        flat[total * size :].take(keeps, 0, leaves, "clip")  # "clip" only spares NumPy a copy
        for pairs, both, left, right, better in batches:
            nodes.take(pairs, 0, both, "clip")
            np.maximum(left, right, out=better)
        for chance, worth, mean in kinds:
            chance.dot(worth, mean)
        roll[total] = means
        here = best[total]
        np.maximum(here, means, out=here)
    return roll


def _stop_values(rules: Rules, bank: Floats, farkle: Floats) -> Floats:
    """Return the value of not rolling again, indexed by [turn total, dice left - 1, turn]."""
    horizon = len(bank) - plan(rules).reach
    safe = plan(rules).safe
    stop = np.broadcast_to(bank, (len(bank), rules.dice, bank.shape[-1])).copy()
    if rules.must_roll_hot:
        stop[:horizon, -1] = FORBIDDEN
        stop[horizon:, -1] = safe * bank[horizon:, 0] + (1 - safe) * farkle
    if rules.end.exact:
        # The last total that may be banked is the finish, which hot dice do not forbid.
        allowed = bank[:, -1] > FORBIDDEN
        finish = allowed[:-1] & ~allowed[1:]
        stop[:-1, -1] = np.where(finish, bank[:-1, -1], stop[:-1, -1])
        # A keep past it is valued as a farkle. No legal keep is worth less, so that changes no choice.
        stop[horizon:] = np.maximum(stop[horizon:], farkle)
    return stop


def bankable(rules: Rules, total: Floats | Indexes, least: Indexes | int, needed: Indexes | int) -> NDArray[np.bool_]:
    """Return a mask of the turn totals that may be banked.

    `needed` is the distance to the goal, and all are in steps.
    """
    if rules.end.exact:
        return (total >= np.minimum(least, needed)) & (total <= needed)
    return total >= least


def totals(rules: Rules, horizon: int) -> Floats:
    """Return the turn totals, in steps, for which `roll_values` needs a bank value, shaped to broadcast."""
    return np.arange(horizon + plan(rules).reach, dtype=float)[:, None, None]


@lru_cache(maxsize=CACHED_RULE_SETS)
def expected_steps(rules: Rules) -> Floats:
    """Return a turn's expected score in steps after rolling, indexed by [turn total, dice - 1].

    The player has opened, and plays only for points.
    """
    total = totals(rules, MAX_TURN_STEPS)
    return roll_values(rules, np.where(total * STEP >= rules.least_bank, total, FORBIDDEN), 0)[:, :, 0]


@lru_cache(maxsize=16)
def expected_steps_up_to(rules: Rules, needed: int) -> Floats:
    """Return a turn's expected score in steps, by [turn total, dice - 1], if at most `needed` steps may be banked.

    This is for rules with an exact finish.
    """
    total = totals(rules, needed + 1)
    allowed = bankable(rules, total, rules.least_bank // STEP, needed)
    return roll_values(rules, np.where(allowed, total, FORBIDDEN), 0)[:, :, 0]


@lru_cache(maxsize=CACHED_RULE_SETS)
def chances_to_bank(rules: Rules) -> Floats:
    """Return an array whose item n is the best chance of banking at least n steps in one turn."""
    roll = roll_values(rules, np.where(totals(rules, MAX_TURN_STEPS) >= MAX_TURN_STEPS, 1.0, 0.0), 0)
    return np.concatenate(([1.0], roll[::-1, -1, 0]))


@lru_cache(maxsize=CACHED_RULE_SETS)
def overshoot_steps(rules: Rules, *, all_at_once: bool = False) -> int:
    """Return how many steps past the target the calculation must look before it can assume that the player banks."""
    least = max(rules.opening, rules.least_bank) // STEP + 1
    if not rules.end.may_be_passed(all_at_once=all_at_once):
        return least
    # Throwing on can win no more than the chance of being caught, and risks a farkle.
    negligible = max(farkle_chance(rules, rules.dice) / 2, 1e-4)
    return max(least, 80, int(np.sum(chances_to_bank(rules) > negligible)))


def bank_thresholds(rules: Rules) -> list[int | None]:
    """Return, for each number of dice left from 1, the turn total from which banking beats rolling on average.

    It is None where there is no such total, or the rules allow no bank. The player is taken to have opened.
    """
    reach = MAX_TURN_STEPS // 2  # further on, the end of the sweep would show
    totals: list[int | None] = []
    for dice in range(1, rules.dice + 1):
        rolling_is_better = np.flatnonzero(expected_steps(rules)[:reach, dice - 1] > np.arange(reach) + 1e-9)
        first = int(rolling_is_better.max(initial=0)) + 1
        never = first == reach or (rules.must_roll_hot and dice == rules.dice)
        totals.append(None if never else max(first * STEP, rules.least_bank))
    return totals
