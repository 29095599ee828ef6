"""When a puzzle comes back."""

from datetime import datetime
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.strategy import schedule
from bot.strategy.moves import Mistake, Move
from bot.strategy.puzzles import Lesson
from bot.strategy.schedule import NEW, Schedule, after_answer
from bot.table.calendar import Calendar

DAY = 86_400
TOKYO = Calendar("Asia/Tokyo")


def answered(before, now, *, right, calendar=TOKYO):
    return after_answer(before, now, partial(calendar.midnight_in, now), right=right)


def test_a_puzzle_that_is_solved_comes_back_after_longer_and_longer_gaps():
    states = [Schedule(0, TOKYO.day_at(0).ends)]
    for _ in range(7):
        states.append(answered(states[-1], states[-1].due, right=True))
    gaps = [(later.due - earlier.due) / DAY for earlier, later in pairwise(states)]
    assert gaps == [1, 3, 7, 21, 60, 180, 180]


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "Europe/Berlin"])  # whose clocks change on the 29th
@pytest.mark.parametrize(("before", "due_on"), [(NEW, 29), (Schedule(1, 0), 31)])
def test_gaps_are_calendar_days(zone, before, due_on):
    evening = int(datetime(2026, 3, 28, 21, tzinfo=ZoneInfo(zone)).timestamp())
    due = answered(before, evening, right=True, calendar=Calendar(zone)).due
    assert due == datetime(2026, 3, due_on, tzinfo=ZoneInfo(zone)).timestamp()


def test_one_that_is_missed_starts_again_and_comes_back_soon():
    assert answered(Schedule(4, 0), 1000, right=False) == Schedule(0, 1600)


def test_solving_it_early_changes_nothing():
    assert answered(Schedule(1, 500), 100, right=True) == Schedule(1, 500)


def test_those_that_have_come_back_go_before_the_new():
    new, waiting, back = (Lesson(1, Mistake(step, Move("bank"), Move("roll")), practice=True) for step in range(3))
    assert schedule.due([new, waiting, back], {(1, 1): Schedule(1, 900), (1, 2): Schedule(0, 50)}, 100) == [back, new]
