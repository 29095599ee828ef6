"""Calendar weeks and months. A date is its ordinal."""

from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

Period = Literal["week", "month", "all", "last_week", "last_month"]


class Span(NamedTuple):
    name: str  # under which its totals are stored
    first: int
    last: int


def span(period: Period, today: int) -> Span:
    """Return the storage name and the first and last dates of a period, relative to `today`."""
    when = date.fromordinal(today)
    match period:
        case "all":
            return Span("all", 0, date.max.toordinal())
        case "week":
            monday = today - when.weekday()
            return Span(f"{when:%G-W%V}", monday, monday + 6)
        case "month":
            first = today - when.day + 1
            return Span(f"{when:%Y-%m}", first, first + monthrange(when.year, when.month)[1] - 1)
        case "last_week":
            return span("week", today - 7)
        case "last_month":
            return span("month", today - when.day)


@lru_cache(maxsize=16)
def periods(day: int) -> tuple[str, ...]:
    """Return the storage names of the week, the month and the all-time period that contain a date."""
    return span("week", day).name, span("month", day).name, "all"


def viewable_periods(today: int) -> set[str]:
    """Return the storage names of this and last week, this and last month, and all time."""
    return {span(period, today).name for period in get_args(Period)}
