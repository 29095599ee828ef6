"""The table of when to bank, against the turn solver and against a count of every throw."""

import json
from collections import Counter
from itertools import product

import pytest

from bot.cli import main
from bot.game import PRESETS
from bot.game.rules import STEP, change
from bot.game.scoring import keeps
from bot.game.state import Game, Seat, Throw, Turn
from bot.strategy.coach import advise
from bot.strategy.turn import bank_thresholds, expected_steps

CLASSIC = PRESETS["classic"]
RULES = PRESETS | {"must roll hot dice": change(CLASSIC, "must_roll_hot", True)}
HIGHEST = 30_000


def may_bank(rules, total, dice):
    return total >= rules.least_bank and not (rules.must_roll_hot and dice == rules.dice)


@pytest.mark.parametrize("name", RULES)
def test_at_every_total_the_table_does_what_the_turn_solver_would(name):
    rules = RULES[name]
    for dice, least in enumerate(bank_thresholds(rules), 1):
        for total in range(STEP, HIGHEST, STEP):
            better = (
                may_bank(rules, total, dice) and total >= expected_steps(rules)[total // STEP, dice - 1] * STEP - 1e-6
            )
            assert better == (least is not None and total >= least), (dice, total)


@pytest.mark.parametrize("name", ["classic", "five"])
def test_counting_every_throw_gives_the_same_table(name):
    rules = PRESETS[name]
    outcomes = {}
    for dice in range(1, rules.dice + 1):
        outcomes[dice] = Counter()
        for throw, ways in Counter(tuple(sorted(each)) for each in product(range(1, 7), repeat=dice)).items():
            options = frozenset((keep.points, dice - len(keep.dice) or rules.dice) for keep in keeps(rules, throw))
            outcomes[dice][options] += ways / 6**dice
    worth = {}
    least = {}
    for total in range(HIGHEST, 0, -STEP):
        for dice, chances in outcomes.items():
            rolling = sum(
                chance * max((worth.get((total + gain, left), total + gain) for gain, left in options), default=0)
                for options, chance in chances.items()
            )
            worth[total, dice] = max(total, rolling)
            if total >= rolling:
                least[dice] = total
    assert bank_thresholds(rules) == [least[dice] for dice in outcomes]


@pytest.mark.parametrize(("rivals", "action"), [(1, "bank"), (3, "roll")])
def test_at_level_scores_several_rivals_call_for_more_risk_than_the_table_takes(rivals, action):
    seats = (Seat(score=500, opened=True, turns=1),) * (1 + rivals)
    game = Game(PRESETS["quick"], seats, 0, Turn(0, 3, 250, (Throw((1, 2, 3)),)), round=2, all_at_once=True)
    assert game.at_stake > bank_thresholds(game.rules)[1]
    assert advise(game, None)[0].action == action


def test_faarkle_odds_prints_the_table_and_says_when_to_depart_from_it(capsys, solved):
    assert main(["odds", "--rules", "quick"]) == 0
    told = capsys.readouterr().out
    assert "1 die left: bank from 300\n2 dice left: bank from 250\n" in told
    assert "To win, take more risk when behind" in told


def test_faarkle_odds_gives_the_table_as_json(capsys, solved):
    assert main(["odds", "--rules", "classic", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["bank_from"] == [300, 250, 400, 950, 2800, 16_800]
