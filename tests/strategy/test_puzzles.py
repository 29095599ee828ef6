"""Which mistakes come back, in what order, and with which moves to choose from."""

import random
from functools import partial

import msgspec
import pytest

from bot.game import PRESETS
from bot.game.replay import moments
from bot.game.state import Game, Seat, Throw, Turn
from bot.strategy import coach, puzzles, review
from bot.strategy.moves import Mistake, Move, Performance, Verdict
from bot.strategy.puzzles import Puzzle
from tests.support import simulation

QUICK = PRESETS["quick"]
FORM = Performance(9, 5, 0)


@pytest.fixture(scope="module")
def real():
    """A puzzle for every mistake in a few careless games."""
    players = [partial(simulation.careless, random.Random(1))] * 2
    logs = [simulation.play(QUICK, players, seed)[1] for seed in range(3)]
    wrong = [each for log in logs for each in review.decisions([*moments(log)], None) if each.mistake]
    found = []
    for each in wrong:
        moves = coach.advise(each.game, None)
        found.append(Puzzle(each.game, moves, next(move for move in moves if move[:2] == each.made[:2]), exact=False))
    assert len(found) > 30
    return found


def position(dice, seats=2):
    return Game(QUICK, (Seat(),) * seats, 0, Turn(0, len(dice), throws=(Throw(dice),)))


def early(step, cost):
    return Mistake(step, Move("bank", (5,), 0.4), Move("roll", (5,), 0.4 + cost))


def late(step, cost):
    return Mistake(step, Move("roll", (1,), 0.4), Move("bank", (1,), 0.4 + cost))


def grouped(*mistakes):
    return puzzles.lessons({7: Verdict([FORM, FORM], [list(mistakes), []], exact=True)}, {7: 0})


def steps(lessons):
    return [lesson.mistake.step for lesson in lessons]


def test_there_are_two_to_four_choices_with_the_best_and_their_own(real):
    for puzzle in real:
        assert 2 <= len(set(puzzle.choices)) == len(puzzle.choices) <= 4
        assert {puzzle.best, puzzle.made} <= set(puzzle.choices)


def test_the_order_of_the_choices_is_the_same_whichever_is_best(real):
    for puzzle in real:
        assert puzzle._replace(moves=puzzle.choices[::-1]).choices == puzzle._replace(moves=puzzle.choices).choices
    assert {puzzle.choices.index(puzzle.best) for puzzle in real} == {0, 1, 2, 3}


def test_a_plainly_worse_move_is_offered_only_if_it_was_theirs():
    game = position((1, 5, 2, 3, 3, 4))
    moves = coach.advise(game, None)
    offered = {move[:2] for move in Puzzle(game, moves, moves[-1], exact=False).choices}
    assert offered == {("roll", (1,)), ("roll", (1, 5)), ("bank", (1, 5)), ("bank", (5,))}


@pytest.mark.parametrize(("seats", "close", "far"), [(2, 0.0005, 0.002), (1, 0.5, 2)])
def test_a_move_as_good_as_the_best_is_right(seats, close, far):
    moves = [Move("roll", (1,), 5), Move("roll", (1, 5), 5 - close), Move("bank", (1, 5), 5 - far)]
    puzzle = Puzzle(position((1, 5, 2, 3, 3, 4), seats), moves, moves[-1], exact=True)
    assert [puzzle.is_right(move) for move in moves] == [True, True, False]


def test_an_answer_is_explained_against_a_wrong_move_even_if_their_own_is_now_the_best():
    moves = [Move("roll", (1,), 0.5), Move("roll", (1, 5), 0.5), Move("bank", (1, 5), 0.4)]
    puzzle = Puzzle(position((1, 5, 2, 3, 3, 4)), moves, moves[0], exact=True)
    assert puzzle.wrong_move_to_compare() == moves[2]
    assert puzzle._replace(moves=moves[:2]).wrong_move_to_compare() is None


def test_an_illegal_move_is_not_found(real):
    assert real[0].find(Move("bank", (2,))) is None


def test_a_course_takes_the_costliest_habit_first_and_each_position_once():
    mistakes = late(1, 0.05), early(2, 0.02), early(3, 0.04), early(4, 0.04)
    assert steps(puzzles.distinct_lessons(grouped(*mistakes))) == [3, 2, 1]


def test_a_verdict_as_format_2_stored_it_gives_lessons():
    stored = '[[[3,2,10]],[[[4,["bank",[5],50.0],["roll",[5],310.5]]]],true]'
    assert list(puzzles.lessons({7: msgspec.json.decode(stored, type=Verdict)}, {7: 0})) == ["banks_early"]


def test_only_their_own_seats_mistakes_are_lessons():
    assert puzzles.lessons({7: Verdict([FORM, FORM], [[early(1, 0.1)], []], exact=True)}, {7: 1}) == {}


def test_practice_and_rivalry_are_weighed_on_one_scale():
    in_practice = Mistake(1, Move("roll", (1,), 100), Move("bank", (1,), 150))
    verdicts = {
        1: Verdict([FORM], [[in_practice]], exact=True),
        2: Verdict([FORM, FORM], [[early(1, 0.02)], []], exact=True),
    }
    assert list(puzzles.lessons(verdicts, {1: 0, 2: 0})) == ["banks_early", "rolls_long"]
