"""Sorting mistakes into a few habits. It needs no NumPy."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from bot.strategy.moves import Mistake

T = TypeVar("T")
Habit = Literal["banks_early", "rolls_long", "keeps_many", "keeps_few", "keeps_wrong", "takeovers"]
# In a classic game between equals, a hundredth of the chance of winning is worth roughly a hundred points.
POINTS_PER_WIN = 10_000


def habit(mistake: Mistake) -> Habit:
    """Classify a mistake by how the move that was made differs from the best one."""
    made = mistake.made
    best = mistake.best
    if "take_over" in (made.action, best.action):
        return "takeovers"
    if made.action != best.action and not mistake.keep_only:
        return "banks_early" if made.action == "bank" else "rolls_long"
    if len(made.keep) < len(best.keep):
        return "keeps_few"
    leaves_too_few = len(made.keep) > len(best.keep) and best.action == "roll"
    return "keeps_many" if leaves_too_few else "keeps_wrong"


def in_points(cost: float, *, practice: bool) -> float:
    """Convert a mistake's cost to points. It is already in points in practice, and a chance of winning otherwise."""
    return cost if practice else cost * POINTS_PER_WIN


def by_habit(
    mistakes: Iterable[T], habit_of: Callable[[T], Habit], cost_of: Callable[[T], float]
) -> dict[Habit, list[T]]:
    """Group mistakes, with the habit that cost most first, and in each habit the costliest first."""
    groups: dict[Habit, list[T]] = defaultdict(list)
    for mistake in sorted(mistakes, key=cost_of, reverse=True):
        groups[habit_of(mistake)].append(mistake)
    return dict(sorted(groups.items(), key=lambda group: -sum(map(cost_of, group[1]))))
