"""An answer's figures and its one sentence, read back from the text."""

import random

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.strategy.limits import nearest_solvable, uses_solution
from tests.strategy.test_reasons import position
from tests.support import answers


@pytest.fixture
def one_five(solved):
    """A puzzle on 4 6 4 5 4 2, and its answer to keeping only the 5 and rolling."""
    game = position([1000, 1000], 0, "464542", PRESETS["classic"])
    puzzle = answers.puzzle_for(game, solved["classic"], random.Random(0))
    chosen = puzzle.find(("roll", (5,)))
    return puzzle, answers.answer_text(puzzle._replace(made=chosen), chosen)


def test_each_move_has_its_own_points_and_its_own_risk(one_five, solved):
    puzzle, text = one_five
    rows = [(row["keep"], row["action"], row["banks"], row["stake"], row["risk"]) for row in answers.ROW.finditer(text)]
    assert rows == [("5", "roll", None, "50", "8%"), ("4 4 4 5", "bank", "450", None, "0%")]
    assert "sentences" not in answers.check(puzzle, text, solved["classic"])


@pytest.mark.parametrize(
    ("true", "false", "complaint"),
    [
        ("50 at stake", "450 at stake", "points"),
        ("8% farkle", "9% farkle", "farkle risk"),
        ("**5", "**4", "value"),
        ("-# Exact", "That was too much to risk 450 for.\n-# Exact", "names no true score or rule"),
        ("-# Exact", "The target decides it: you need 9,000 to reach it.\n-# Exact", "changes nothing"),
    ],
)
def test_the_check_catches_a_false_figure_or_sentence(one_five, solved, true, false, complaint):
    puzzle, text = one_five
    with pytest.raises(AssertionError, match=complaint):
        answers.check(puzzle, text.replace(true, false), solved["classic"])


def test_a_bank_that_hands_on_hot_dice_names_piggyback_and_not_the_lead():
    game = position([2100, 2000], 0, "123456", replace(PRESETS["ten-rounds"], piggyback=True))
    puzzle = answers.puzzle_for(game, None, random.Random(0))
    text = answers.answer_text(puzzle, puzzle.find(("bank", (1, 2, 3, 4, 5, 6))))
    assert "piggyback: hands on 1,500 and 6 dice" in text
    assert "ahead" not in text


def test_answers_from_real_play_are_true(solved):
    tables = {PRESETS[name]: table for name, table in solved.items()}

    def solution_for(game):
        return tables.get(nearest_solvable(game.rules)) if uses_solution(game) else None

    tally = answers.check_many(60, 1, solution_for)
    assert all(tally[kind] for kind in ("sentences", "with piggyback", "all at once", "values checked independently"))
