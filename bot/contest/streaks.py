"""Runs of days. A day for the whole of which the bot was down breaks none, and adds nothing to one."""

from collections.abc import Collection, Iterable

from bot.table.calendar import Calendar


def days_down(calendar: Calendar, outages: Iterable[tuple[int, int]]) -> set[int]:
    """Number the days that lie wholly within these outages."""
    days = set()
    for began, ended in outages:
        day = calendar.day_at(calendar.day_at(began).ends)
        while day.ends <= ended:
            days.add(day.number)
            day = calendar.day_at(day.ends)
    return days


def day_before(day: int, down: Collection[int]) -> int:
    """Give the last day before this one on which anyone could have played."""
    day -= 1
    while day in down:
        day -= 1
    return day


def streak_before(played: Collection[int], today: int, down: Collection[int]) -> int:
    """Count the days running, before today, on which somebody played."""
    days = 0
    day = day_before(today, down)
    while day in played:
        days += 1
        day = day_before(day, down)
    return days
