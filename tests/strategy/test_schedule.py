"""When a puzzle comes back."""

from itertools import pairwise

from bot.strategy import schedule
from bot.strategy.moves import Mistake, Move
from bot.strategy.puzzles import Lesson
from bot.strategy.schedule import NEW, Schedule, after_answer


def test_a_puzzle_that_is_solved_comes_back_after_longer_and_longer_gaps():
    states = [NEW]
    for _ in range(5):
        states.append(after_answer(states[-1], states[-1].due, right=True))
    gaps = [later.due - earlier.due for earlier, later in pairwise(states)]
    assert gaps == sorted(set(gaps))


def test_one_that_is_missed_starts_again_and_comes_back_soon():
    assert after_answer(Schedule(4, 0), 1000, right=False) == Schedule(0, 1600)


def test_solving_it_early_changes_nothing():
    assert after_answer(Schedule(1, 500), 100, right=True) == Schedule(1, 500)


def test_those_that_have_come_back_go_before_the_new():
    new, waiting, back = (Lesson(1, Mistake(step, Move("bank"), Move("roll")), practice=True) for step in range(3))
    assert schedule.due([new, waiting, back], {(1, 1): Schedule(1, 900), (1, 2): Schedule(0, 50)}, 100) == [back, new]
