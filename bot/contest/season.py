"""A season: one calendar month of dailies and nights, and the points that they give."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from datetime import date

from bot.contest.contest import Contest
from bot.contest.entries import Entry

MIN_PLAYERS_FOR_TITLE = 2  # who must have points


def month_of(day: int) -> int:
    """Number the month that a date's ordinal is in. Months that follow each other have numbers that do."""
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def first_date(month: int) -> int:
    year, index = divmod(month, 12)
    return date(year, index + 1, 1).toordinal()


def rivals_beaten(contest: Contest, entries: Iterable[Entry]) -> dict[int, int]:
    """Count, for each person who has thrown, the rivals whose score they beat. Par is one."""
    played = [entry for entry in entries if entry.started]
    scores = sorted([entry.score for entry in played] + ([] if contest.par is None else [contest.par]))
    return {entry.user_id: bisect_left(scores, entry.score) for entry in played}


def points(contest: Contest, entries: Iterable[Entry]) -> dict[int, int]:
    """Give each person a point for playing, and one for each rival beaten."""
    return {user: (1 + count) * contest.traits.season_weight for user, count in rivals_beaten(contest, entries).items()}


def champions(totals: Mapping[int, int], passed_over: Collection[int]) -> list[int]:
    """Give those with most points. Whoever is passed over still counts towards the people that a title takes."""
    eligible = {user: some for user, some in totals.items() if user not in passed_over}
    if len(totals) < MIN_PLAYERS_FOR_TITLE or not eligible:
        return []
    most = max(eligible.values())
    return sorted(user for user, some in eligible.items() if some == most)
