"""The exact chance of winning a two-player game, at the start of every turn."""

from collections.abc import Callable

import numpy as np

from bot.game.rules import STEP, Rules
from bot.strategy.plan import Floats, Indexes
from bot.strategy.turn import FORBIDDEN, MAX_TURN_STEPS, bankable, chances_to_bank, overshoot_steps, roll_values, totals

TOLERANCE = 5e-7  # a secant step this small leaves an error about a hundred times smaller


def chance_lead_holds(rules: Rules, score: Floats | Indexes, chaser: Floats | Indexes, least: Indexes | int) -> Floats:
    """Return the chance that `score` is not beaten in the last turn of a rival on `chaser`. All scores are in steps."""
    needed = np.clip(np.maximum(score - chaser + 1, least), 0, MAX_TURN_STEPS).astype(int)
    return np.where(score >= chaser, 1 - chances_to_bank(rules)[needed], 0.0)


def solve(rules: Rules, progress: Callable[[int], object] = lambda cells: None) -> Floats:
    """Return a table of the mover's chance of winning, indexed by [their score, the rival's score] in steps.

    A score of 0 is unopened. `progress` is called with the number of cells in each batch that is solved.
    """
    size = rules.goal // STEP
    horizon = rules.goal // STEP + overshoot_steps(rules)
    least = np.full(size, max(rules.least_bank // STEP, 1))
    least[0] = max(least[0], rules.opening // STEP)
    # banked[my new score, theirs] is my chance once the dice are passed; rows below the goal fill in as we go.
    scores = np.arange(size + len(totals(rules, horizon)))[:, None]
    banked = (
        np.ones((len(scores), size))
        if rules.end.first_out_wins
        else chance_lead_holds(rules, scores, np.arange(size), least)
    )
    wins = np.full((size, size), 0.5)
    slopes = np.full((size + 1, size + 1), 0.25)
    bends = np.zeros((size + 1, size + 1))
    for both in reversed(range(2 * size - 1)):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        theirs = both - mine
        total = np.arange(len(totals(rules, horizon - mine[0])))[:, None]
        bank = np.where(bankable(rules, total, least[mine], size - mine), banked[mine + total, theirs], FORBIDDEN)
        # A good first guess saves sweeps: extend the solved neighbours, bending as the table last did.
        me = np.minimum(mine + 1, size - 1)
        them = np.minimum(theirs + 1, size - 1)
        flat = wins[me, theirs] + wins[mine, them] - wins[me, them]
        flat = np.where(me == mine, wins[mine, them], np.where(them == theirs, wins[me, theirs], flat))
        guess = np.clip(flat + bends[mine + 1, theirs + 1], 0, 1)
        win, slope = _solve_diagonal(rules, bank[:, None, :], guess, slopes[mine + 1, theirs + 1])
        wins[mine, theirs] = win
        banked[theirs, mine] = 1 - win
        slopes[mine, theirs] = slope
        bends[mine, theirs] = win - flat
        progress(len(mine))
    return wins


def _solve_diagonal(
    rules: Rules, bank: Floats, win: Floats, slope: Floats, last: tuple[Floats, Floats] | None = None
) -> tuple[Floats, Floats]:
    """Solve one anti-diagonal of the table by the secant method, and return its win chances and slopes.

    A farkle leads to the mirror cell, which is the array reversed.
    """
    farkle = 1 - win[::-1]
    value = roll_values(rules, bank, farkle)[0, -1].copy()
    if last:
        moved = farkle - last[0]
        slope = np.clip(np.divide(value - last[1], moved, out=slope, where=abs(moved) > 1e-12), 0, 0.9999)
    line = value + slope * (1 - farkle)
    better = (line - slope * line[::-1]) / (1 - slope * slope[::-1])
    unsettled = abs(better - win) > TOLERANCE
    if (again := unsettled | unsettled[::-1]).any():
        tried = farkle[again], value[again]
        better[again], slope[again] = _solve_diagonal(rules, bank[..., again], better[again], slope[again], tried)
    return better, slope
