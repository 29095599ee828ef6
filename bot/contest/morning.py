"""When a server's morning comes, and whether it brings a post."""

from msgspec import Struct
from msgspec.structs import replace

from bot.contest.contest import DAILY_GRACE_SECONDS
from bot.table.calendar import Calendar, Day

MAX_SECONDS_AHEAD = 2 * 86_400  # seconds; a morning further off is worked out again, in case a wrong clock set it
EARLIEST_MINUTE = DAILY_GRACE_SECONDS // 60  # minutes past midnight
QUIET_DAYS = 7  # without a player, which are still posted about


class Morning(Struct, frozen=True):
    """A server or chat with a morning post to make, or a season to settle."""

    guild_id: int
    last_day: int  # the number of the last day whose morning is done; 0 just after the upgrade to format 3
    due: int = 0
    first_month: int = 0  # any before it ended before that upgrade, and is never announced
    post_day: int = 0  # the number of the last day that was to have a post


def time_on(day: Day, calendar: Calendar, minutes: int) -> int:
    """Give a day's morning, which is never before the last day's daily has closed."""
    return calendar.time_on(day.date, max(minutes, EARLIEST_MINUTE))


def last_day_done(calendar: Calendar, minutes: int, now: int) -> int:
    """Give the `last_day` for a morning post that is turned on now, so that its first is the next to come."""
    today = calendar.day_at(now)
    return today.number if now >= time_on(today, calendar, minutes) else today.number - 1


def correct_future_last_day(morning: Morning, calendar: Calendar, minutes: int, now: int) -> Morning:
    """Take back the mornings that a wrong clock counted as done. A change of zone can take back one day itself."""
    if morning.last_day <= calendar.day_at(now).number + 1:
        return morning
    return replace(morning, last_day=last_day_done(calendar, minutes, now))


def next_due(morning: Morning, calendar: Calendar, minutes: int, now: int) -> int:
    """Give the time of the first morning that is not done. Today's may have passed; an earlier day's is lost."""
    day = calendar.day_at(now)
    begins = 0
    while day.number <= morning.last_day:
        begins = day.ends
        day = calendar.day_at(begins)
    return max(time_on(day, calendar, minutes), begins)


def is_inactive(yesterday: int, last_played: int, turned_on: int) -> bool:
    """Whether too many days have had no player. All three are days' numbers."""
    return yesterday - max(last_played, turned_on - 1) > QUIET_DAYS
