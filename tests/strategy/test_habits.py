"""Mistakes are sorted into the habit that caused them."""

from functools import partial

import pytest

from bot.game import PRESETS
from bot.game.replay import moments
from bot.game.rules import change
from bot.strategy import coach, puzzles, review
from bot.strategy.habits import by_habit, habit, in_points
from bot.strategy.moves import Mistake, Move
from tests.support import simulation

QUICK = PRESETS["quick"]
BANK_BOTH = Move("bank", (1, 5))
ROLL_ONE = Move("roll", (1,))


def _worst_of_its_size(game, moves):
    return [move for move in moves if (move.action, len(move.keep)) == (moves[0].action, len(moves[0].keep))][-1]


# Each picks from the legal moves, which come best first, and so plays as well as its habit allows.
PLAYERS = {
    "banks_early": lambda game, moves: next((move for move in moves if move.action == "bank"), moves[0]),
    "rolls_long": lambda game, moves: next(move for move in moves if move.action == "roll" or game.at_stake >= 1000),
    "keeps_many": lambda game, moves: max(moves, key=lambda move: len(move.keep)),
    "keeps_few": lambda game, moves: min(moves, key=lambda move: len(move.keep)),
    "keeps_wrong": _worst_of_its_size,
    "takeovers": lambda game, moves: moves[-1] if game.piggyback else moves[0],
}


def habits_told(pick, solution, rules=QUICK, games=4):
    def player(game):
        return pick(game, coach.advise(game, solution))

    players = [player, partial(simulation.perfect, solution)]
    logs = [simulation.play(rules, players, seed)[1] for seed in range(games)]
    verdicts = {number: review.verdict([*moments(log)], solution) for number, log in enumerate(logs)}
    return list(puzzles.lessons(verdicts, dict.fromkeys(verdicts, 0)))


@pytest.mark.parametrize("bad", PLAYERS)
def test_a_player_with_one_bad_habit_is_told_of_it_first(bad, solved):
    rules = change(QUICK, "piggyback", bad == "takeovers")
    assert habits_told(PLAYERS[bad], solved["quick"], rules)[0] == bad


@pytest.mark.parametrize("bad", ["keeps_many", "keeps_few"])
def test_someone_who_rolls_and_banks_well_is_never_blamed_for_that(bad, solved):
    assert habits_told(PLAYERS[bad], solved["quick"], games=8) == [bad]


def test_a_perfect_player_is_told_of_none(solved):
    assert habits_told(lambda game, moves: moves[0], solved["quick"]) == []


def test_a_bank_that_was_right_for_the_dice_kept_is_blamed_on_the_keep():
    assert habit(Mistake(1, BANK_BOTH, ROLL_ONE, keep_only=True)) == "keeps_many"


def test_banking_too_many_dice_is_not_blamed_on_having_too_few_to_roll():
    assert habit(Mistake(1, BANK_BOTH, Move("bank", (5,)))) == "keeps_wrong"


def test_a_mistake_from_format_2_goes_by_its_two_moves():
    assert habit(Mistake(1, BANK_BOTH, ROLL_ONE)) == "banks_early"
    assert habit(Mistake(1, ROLL_ONE, BANK_BOTH)) == "rolls_long"
    assert habit(Mistake(1, ROLL_ONE, Move("roll", (1, 5)))) == "keeps_few"


def test_many_small_mistakes_can_outweigh_one_large_one():
    mistakes = [("rolls_long", 5), ("banks_early", 2), ("banks_early", 4)]
    grouped = by_habit(mistakes, lambda each: each[0], lambda each: each[1])
    assert list(grouped) == ["banks_early", "rolls_long"]
    assert [cost for _, cost in grouped["banks_early"]] == [4, 2]


def test_a_hundredth_of_a_win_weighs_as_a_hundred_points():
    assert in_points(0.01, practice=False) == in_points(100, practice=True)
