"""Scheduling each server's morning post."""

from msgspec import Struct
from msgspec.structs import replace

from bot.contest.contest import DAILY_GRACE_SECONDS
from bot.table.calendar import Calendar, Day

MAX_SECONDS_AHEAD = 2 * 86_400  # a morning further off is recalculated, in case a wrong clock set it
EARLIEST_MINUTE = DAILY_GRACE_SECONDS // 60  # minutes past midnight
QUIET_DAYS = 7  # days without a player before the morning posts pause


class Morning(Struct, frozen=True):
    """A server or chat with a morning post to make, or a season to settle."""

    guild_id: int
    last_day: int  # the number of the last day whose morning is done; 0 just after the upgrade to format 3
    due: int = 0
    first_month: int = 0  # any before it ended before that upgrade, and is never announced
    post_day: int = 0  # the number of the last day that was to have a post


def time_on(day: Day, calendar: Calendar, minutes: int) -> int:
    """Return a day's morning as a Unix time: `minutes` past midnight, but not before the previous daily closes."""
    return calendar.time_on(day.date, max(minutes, EARLIEST_MINUTE))


def last_day_done(calendar: Calendar, minutes: int, now: int) -> int:
    """Return the number of the latest day whose morning time has passed, which is today or yesterday.

    A post that is turned on now starts with this as its `last_day`.
    """
    today = calendar.day_at(now)
    return today.number if now >= time_on(today, calendar, minutes) else today.number - 1


def correct_future_last_day(morning: Morning, calendar: Calendar, minutes: int, now: int) -> Morning:
    """Return the morning with `last_day` reset if a wrong clock set it later than tomorrow.

    Tomorrow is allowed, since a change of time zone can move the date back by a day.
    """
    if morning.last_day <= calendar.day_at(now).number + 1:
        return morning
    return replace(morning, last_day=last_day_done(calendar, minutes, now))


def next_due(morning: Morning, calendar: Calendar, minutes: int, now: int) -> int:
    """Return the Unix time of the next morning post.

    It may be earlier today, but posts missed on earlier days are skipped.
    """
    day = calendar.day_at(now)
    begins = 0
    while day.number <= morning.last_day:
        begins = day.ends
        day = calendar.day_at(begins)
    return max(time_on(day, calendar, minutes), begins)


def is_inactive(yesterday: int, last_played: int, turned_on: int) -> bool:
    """Return whether more than QUIET_DAYS have passed since anyone played and since the post was turned on.

    All three arguments are day numbers.
    """
    return yesterday - max(last_played, turned_on - 1) > QUIET_DAYS
