"""When the Discord event for a server's Farkle night must change, and when it is left alone."""

from bot.contest.contest import HOUR
from bot.league.periods import span
from bot.table.calendar import Calendar
from bot.table.server import NightEvent, Server

MIN_NOTICE_SECONDS = 60  # Discord refuses an event that starts in its past, and its clock is not ours


def ends(event: NightEvent) -> int:
    """Return the Unix time at which Discord ends an event."""
    return event.starts + HOUR


def current(server: Server, now: int) -> NightEvent | None:
    """Return a server's event, or None if it has none or that has ended."""
    event = server.night_event
    return event if event and now < ends(event) else None


def end_of_week(event: NightEvent, calendar: Calendar) -> int:
    """Return the Unix time at which an event's week ends, which is the server's midnight before a Monday."""
    sunday = span("week", calendar.day_at(event.starts).date).last
    return calendar.time_on(sunday + 1)


def needs_change(event: NightEvent | None, wanted: NightEvent | None, now: int, *, night_is_open: bool) -> bool:
    """Return whether Discord must now be told to make, change or delete an event.

    One that has begun stays while its night is open, and only then gives way to the next.
    """
    if event == wanted:
        return False
    if not wanted:
        return True
    is_running = event and event.confirmed and event.starts <= now and night_is_open
    return not is_running and wanted.starts >= now + MIN_NOTICE_SECONDS
