"""Streaks of consecutive days. A day on which the bot was down throughout neither breaks nor extends a streak."""

from collections.abc import Collection, Iterable

from bot.table.calendar import Calendar


def days_down(calendar: Calendar, outages: Iterable[tuple[int, int]]) -> set[int]:
    """Return the numbers of the days that lie wholly within any of the (start, end) outages."""
    days = set()
    for began, ended in outages:
        day = calendar.day_at(calendar.day_at(began).ends)
        while day.ends <= ended:
            days.add(day.number)
            day = calendar.day_at(day.ends)
    return days


def day_before(day: int, down: Collection[int]) -> int:
    """Return the number of the latest day before `day` that is not in `down`."""
    day -= 1
    while day in down:
        day -= 1
    return day


def streak_before(played: Collection[int], today: int, down: Collection[int]) -> int:
    """Count the consecutive days in `played` up to yesterday, skipping the days on which the bot was down."""
    days = 0
    day = day_before(today, down)
    while day in played:
        days += 1
        day = day_before(day, down)
    return days
