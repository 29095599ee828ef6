"""The solver against a naive one, and against published figures."""

from functools import cache, reduce
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.strategy import solver, turn
from tests.support.reference import options

CAP = 130  # steps; a turn that gets this far has won


def naive(rules, start):
    """Run plain value iteration over both scores, the turn's total and the dice in hand.

    It converges on the same table from any start, and a good one only saves steps.
    """
    size = rules.goal // 50
    throws = {count: options(rules, count) for count in range(1, rules.dice + 1)}
    least = np.array([max(rules.least_bank, rules.opening * (score == 0)) // 50 for score in range(size)])

    def play_turn(bank, farkle):
        @cache
        def holding(total, dice):
            if total >= CAP:
                return bank(CAP)
            forced = rules.must_roll_hot and dice == rules.dice
            return rolling(total, dice) if forced else np.maximum(bank(total), rolling(total, dice))

        def rolling(total, dice):
            best = ([holding(total + gain, left) for gain, left in keeps] or [farkle] for keeps in throws[dice])
            return sum(
                chance * reduce(np.maximum, values) for chance, values in zip(throws[dice].values(), best, strict=True)
            )

        return rolling(0, rules.dice)

    needs = np.arange(size + CAP + 2)
    catches = play_turn(lambda total: 1.0 * (total >= needs) * (needs < CAP), needs * 0.0)
    mine, theirs = np.indices((size, size))
    wins = start.astype(float)

    def bank(total):
        score = mine + total
        out = 1.0 if rules.ending == "at_once" else 1 - catches[np.maximum(score - theirs + 1, least[theirs]).clip(0)]
        worth = np.where(score >= size, out, 1 - wins[theirs, score.clip(max=size - 1)])
        return np.where(total >= least[mine], worth, -1)

    while np.abs((better := play_turn(bank, 1 - wins.T)) - wins).max() > 1e-7:
        wins = better
    return wins


def naive_exact_finish(rules, start):
    """The same for an exact finish, one position at a time, with every keep past the target taken away."""
    size = rules.target // 50
    throws = {count: options(rules, count) for count in range(1, rules.dice + 1)}

    def play_turn(wins, mine, theirs):
        least = max(rules.least_bank, rules.opening * (mine == 0)) // 50

        def holding(total, dice):
            if mine + total == size:
                return 1.0
            if total < least or (rules.must_roll_hot and dice == rules.dice):
                return rolling(total, dice)
            return max(1 - wins[theirs, mine + total], rolling(total, dice))

        @cache
        def rolling(total, dice):
            worth = 0.0
            for keeps, chance in throws[dice].items():
                legal = [holding(total + gain, left) for gain, left in keeps if mine + total + gain <= size]
                worth += chance * max(legal, default=1 - wins[theirs, mine])
            return worth

        return rolling(0, rules.dice)

    wins = start.astype(float)
    for mine, theirs in reversed(list(product(range(size), repeat=2))):
        before = -1.0
        while abs(wins[mine, theirs] - before) > 1e-8:
            before = wins[mine, theirs]
            wins[theirs, mine] = play_turn(wins, theirs, mine)
            wins[mine, theirs] = play_turn(wins, mine, theirs)
    return wins


@pytest.mark.parametrize(
    "rules",
    [
        replace(PRESETS["cinq-mille"], target=600, opening=350),
        replace(PRESETS["basic"], ending="exactly", target=500, opening=1000, least_bank=200, pass_target=True),
    ],
    ids=["cinq-mille", "basic"],
)
def test_an_exact_finish_agrees_with_naive_value_iteration(rules):
    table = solver.solve(rules)
    assert table == pytest.approx(naive_exact_finish(rules, table), abs=2e-5)


@pytest.mark.parametrize(
    "rules",
    [
        replace(PRESETS["basic"], target=500, opening=350),
        replace(PRESETS["five"], target=500, opening=0, must_roll_hot=True),
        replace(PRESETS["tavern"], target=500, least_bank=150),
    ],
    ids=["basic", "five", "tavern"],
)
def test_whole_tables_agree_with_naive_value_iteration(rules):
    table = solver.solve(rules)
    assert table == pytest.approx(naive(rules, table), abs=2e-5)


@pytest.mark.parametrize(
    ("iterate", "preset"), [(naive, "five"), (naive_exact_finish, "cinq-mille")], ids=["usual", "exact finish"]
)
def test_naive_value_iteration_corrects_a_wrong_start(iterate, preset):
    rules = replace(PRESETS[preset], target=500, opening=0)
    table = solver.solve(rules)
    wrong = table.copy()
    wrong[3, 5] += 0.001
    assert iterate(rules, wrong) == pytest.approx(table, abs=2e-5)


def test_the_forced_bank_costs_nothing():
    """With room for 20,000 more points, nobody would roll on where the solver has to stop."""
    for rules in (PRESETS["classic"], PRESETS["basic"], PRESETS["five"]):
        total = turn.totals(rules, turn.overshoot_steps(rules) + 400)
        bank = solver.chance_lead_holds(rules, total, np.zeros(1), 1)
        gain = turn.roll_values(rules, bank, 0) - bank[: turn.overshoot_steps(rules) + 400]
        assert gain[turn.overshoot_steps(rules) :].max() <= 0


@pytest.mark.parametrize(("preset", "points"), [("classic", 542.0632), ("basic", 446.5714), ("five", 354.8601)])
def test_most_points_per_turn(preset, points):
    assert turn.expected_steps(PRESETS[preset])[0, -1] * 50 == pytest.approx(points, abs=1e-4)


def test_ten_rounds_scoring_banks_six_dice_from_16400():
    rolling = turn.expected_steps(replace(PRESETS["ten-rounds"], penalty=0))[:, -1]
    assert 50 * next(total for total, worth in enumerate(rolling) if total >= worth) == 16_400


def test_how_often_the_first_player_wins(solved):
    """The `solver` benchmark checks four more figures, which each take a whole solve."""
    assert solved["quick"][0, 0] == pytest.approx(0.550114, abs=1e-6)
