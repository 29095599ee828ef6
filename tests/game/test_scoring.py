import csv
from itertools import combinations_with_replacement, permutations
from pathlib import Path

import pytest
from hypothesis import given
from msgspec.structs import replace

from bot.game import PRESETS, score
from bot.game.odds import farkle_chance
from bot.game.scoring import keeps
from tests.support.rulesets import independent_score, rule_sets

ROWS = list(csv.DictReader(Path(__file__).with_name("scores.tsv").read_text().splitlines(), delimiter="\t"))


def agrees(rules):
    for size in range(1, rules.dice + 1):
        for dice in combinations_with_replacement(range(1, 7), size):
            assert score(rules, dice[::-1]) == independent_score(rules, dice), dice


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("three_ones", [300, 1000])
def test_every_set_of_dice_agrees_with_an_independent_scorer(preset, three_ones):
    agrees(replace(PRESETS[preset], three_ones=three_ones))


@given(rule_sets())
def test_house_rules_agree_with_an_independent_scorer(rules):
    agrees(rules)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: "-".join(row.values()))
def test_worked_examples(row):
    rules = replace(PRESETS[row["preset"]], three_ones=int(row["three_ones"]))
    assert score(rules, tuple(map(int, row["kept"]))) == (None if row["points"] == "illegal" else int(row["points"]))


def test_a_straight_scores_the_same_in_any_order():
    assert {score(PRESETS["classic"], dice) for dice in permutations(range(1, 7))} == {1500}


@pytest.mark.parametrize("dice", [(), (0,), (7,), (1,) * 7])
def test_what_is_not_dice_is_no_keep(dice):
    assert score(PRESETS["classic"], dice) is None


@pytest.mark.parametrize(("preset", "of_six"), [("classic", 1080), ("basic", 1440), ("zilch", 0)])
def test_known_farkle_odds(preset, of_six):
    ways = [farkle_chance(PRESETS[preset], count) * 6**count for count in range(1, 7)]
    assert ways == pytest.approx([4, 16, 60, 204, 600, of_six])


@pytest.mark.parametrize(
    ("rules", "throw", "best"),
    [
        (PRESETS["classic"], "333344", ("333344", 1500)),
        (PRESETS["tavern"], "333344", ("3333", 600)),
        (PRESETS["classic"], "223366", ("223366", 1500)),
        (replace(PRESETS["basic"], nothing=500), "223366", ("223366", 500)),
        (PRESETS["basic"], "223366", None),
        (PRESETS["zilch"], "22336", None),
    ],
)
def test_the_best_keep_follows_the_house_rules(rules, throw, best):
    found = [("".join(map(str, keep.dice)), keep.points) for keep in keeps(rules, tuple(map(int, throw)))]
    assert next(iter(found), None) == best
