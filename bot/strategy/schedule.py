"""Spaced repetition, which decides when each puzzle is due again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.strategy.puzzles import Lesson

DAY = 86_400
PUZZLES_PER_SESSION = 5
INTERVAL_SECONDS = (
    600,
    DAY,
    3 * DAY,
    7 * DAY,
    21 * DAY,
    60 * DAY,
    180 * DAY,
)  # by consecutive solves


class Schedule(NamedTuple):
    solved: int  # consecutive right answers
    due: int


Schedules = Mapping[tuple[int, int], Schedule]  # by game and step
NEW = Schedule(0, 0)


def for_lesson(lesson: Lesson, known: Schedules) -> Schedule:
    """Return a lesson's stored schedule, or NEW if it has never been answered."""
    return known.get((lesson.game_id, lesson.mistake.step), NEW)


def after_answer(before: Schedule, now: int, *, right: bool) -> Schedule:
    """Return the schedule after an answer: a longer interval if it was right, and the shortest if it was wrong.

    A right answer before the due time changes nothing, so a repeated press counts once.
    """
    if right and now < before.due:
        return before
    solved = before.solved + 1 if right else 0
    return Schedule(solved, now + INTERVAL_SECONDS[min(solved, len(INTERVAL_SECONDS) - 1)])


def due(course: Sequence[Lesson], known: Schedules, now: int) -> list[Lesson]:
    """Return the lessons that are due: first the repeats, most overdue first, and then the new ones."""
    ready = (lesson for lesson in course if for_lesson(lesson, known).due <= now)
    return sorted(ready, key=lambda lesson: for_lesson(lesson, known).due or now + 1)
