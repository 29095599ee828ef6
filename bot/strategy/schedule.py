"""Spaced repetition, which decides when each puzzle is due again."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.strategy.puzzles import Lesson

PUZZLES_PER_SESSION = 5
RETRY_SECONDS = 600  # after a wrong answer
INTERVAL_DAYS = (1, 3, 7, 21, 60, 180)  # calendar days, after one right answer, two running, and so on


class Schedule(NamedTuple):
    solved: int  # consecutive right answers
    due: int  # Unix time


Schedules = Mapping[tuple[int, int], Schedule]  # by game and step
NEW = Schedule(0, 0)


def for_lesson(lesson: Lesson, known: Schedules) -> Schedule:
    """Return a lesson's stored schedule, or NEW if it has never been answered."""
    return known.get((lesson.game_id, lesson.mistake.step), NEW)


def after_answer(before: Schedule, now: int, midnight_in: Callable[[int], int], *, right: bool) -> Schedule:
    """Return the schedule after an answer: a longer interval if it was right, and a short one if it was wrong.

    `midnight_in(days)` is the time at which the day that many days from today begins. A right answer before the due
    time changes nothing, so a repeated press counts once.
    """
    if not right:
        return Schedule(0, now + RETRY_SECONDS)
    if now < before.due:
        return before
    days = INTERVAL_DAYS[min(before.solved, len(INTERVAL_DAYS) - 1)]
    return Schedule(before.solved + 1, midnight_in(days))


def due(course: Sequence[Lesson], known: Schedules, now: int) -> list[Lesson]:
    """Return the lessons that are due: first the repeats, most overdue first, and then the new ones."""
    ready = (lesson for lesson in course if for_lesson(lesson, known).due <= now)
    return sorted(ready, key=lambda lesson: for_lesson(lesson, known).due or now + 1)
