"""A season: one calendar month of dailies and nights, and the points that their places give."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from bot.contest.contest import DAILY_TURNS
from bot.contest.entries import FINISHERS, Entry, placed
from bot.contest.kinds import traits

PEOPLE_FOR_A_TITLE = 3  # who must have points


def month_of(day: int) -> int:
    """Number the month that a date's ordinal is in. Months that follow each other have numbers that do."""
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def first_date(month: int) -> int:
    year, index = divmod(month, 12)
    return date(year, index + 1, 1).toordinal()


def monday_of(day: int) -> int:
    return day - date.fromordinal(day).weekday()


def finishers(entries: Iterable[Entry]) -> list[Entry]:
    """List those who played every turn and scored. A night has as many turns as a daily."""
    return [entry for entry in entries if entry.turns >= DAILY_TURNS and entry.score > 0]


def contest_points(entries: Sequence[Entry], hidden: Collection[int]) -> dict[int, int]:
    """Give what each person gets from one contest. Whoever is hidden counts as a finisher, but takes no place."""
    done = finishers(entries)
    table = traits(entries[0].kind).season_points if entries else ()
    if not table:
        return {}
    if len(done) < FINISHERS:
        table = table[-1:]
    visible = placed(entry for entry in done if entry.user_id not in hidden)
    return {entry.user_id: table[min(entry.place, len(table)) - 1] for entry in visible}


def awards(entries: Iterable[Entry], month: int, hidden: Collection[int]) -> dict[int, dict[int, int]]:
    """Give the points of each contest in a month, by its id and then by person.

    The entries must go back to the Monday before the month, since a night then may have been its week's first.
    """
    contests: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        contests[entry.contest_id].append(entry)
    given = {}
    scored_weeks = set()
    for contest_id, own in sorted(contests.items()):  # ids rise with time
        if traits(own[0].kind).scores_weekly:
            week = own[0].kind, monday_of(own[0].date)
            if week in scored_weeks or len(finishers(own)) < FINISHERS:
                continue
            scored_weeks.add(week)
        if month_of(own[0].date) == month:
            given[contest_id] = contest_points(own, hidden)
    return given


def totals(awarded: Iterable[Mapping[int, int]]) -> dict[int, int]:
    points: dict[int, int] = defaultdict(int)
    for contest in awarded:
        for user, some in contest.items():
            points[user] += some
    return dict(points)


def named(points: Mapping[int, int]) -> dict[int, int]:
    """Leave out those who have deleted their data. They keep their places in contests, but are on no board."""
    return {user: some for user, some in points.items() if user > 0}


def champions(points: Mapping[int, int]) -> list[int]:
    if len(points) < PEOPLE_FOR_A_TITLE:
        return []
    most = max(named(points).values(), default=0)
    return sorted(user for user, some in named(points).items() if some == most)
