"""A season: one calendar month of dailies and nights, and the points that they give."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from datetime import date

from bot.contest.contest import Contest
from bot.contest.entries import Entry

MIN_PLAYERS_FOR_TITLE = 2  # who must have points


def month_of(day: int) -> int:
    """Return the month number (year * 12 + month - 1) of a date's ordinal."""
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def first_date(month: int) -> int:
    """Return the ordinal of the first day of a month, given its number from `month_of`."""
    year, index = divmod(month, 12)
    return date(year, index + 1, 1).toordinal()


def rivals_beaten(contest: Contest, entries: Iterable[Entry]) -> dict[int, int]:
    """Map each user who has thrown to the number of rivals with a lower score. Par counts as a rival."""
    played = [entry for entry in entries if entry.started]
    scores = [entry.score for entry in played]
    if contest.par is not None:
        scores.append(contest.par)
    scores.sort()
    return {entry.user_id: bisect_left(scores, entry.score) for entry in played}


def points(contest: Contest, entries: Iterable[Entry]) -> dict[int, int]:
    """Map each user who has thrown to their season points.

    They get one for playing and one for each rival beaten, times the contest's season weight.
    """
    return {user: (1 + count) * contest.traits.season_weight for user, count in rivals_beaten(contest, entries).items()}


def champions(totals: Mapping[int, int], passed_over: Collection[int]) -> list[int]:
    """Return the ids of the users with the most points, apart from those in `passed_over`.

    The list is empty if fewer than MIN_PLAYERS_FOR_TITLE users have points, counting those passed over.
    """
    eligible = {user: some for user, some in totals.items() if user not in passed_over}
    if len(totals) < MIN_PLAYERS_FOR_TITLE or not eligible:
        return []
    most = max(eligible.values())
    return sorted(user for user, some in eligible.items() if some == most)
