"""When the Discord event for a server's Farkle night must change, and when it is left alone."""

from msgspec.structs import replace

from bot.contest.contest import HOUR
from bot.table.server import NightEvent

MIN_NOTICE_SECONDS = 60  # Discord refuses an event that starts in its past, and its clock is not ours


def ends(event: NightEvent) -> int:
    """Return the Unix time at which an event, and its night, is over."""
    return event.starts + HOUR


def current(stored: NightEvent | None, wanted: NightEvent | None, now: int) -> NightEvent | None:
    """Return the stored event as it stands now, or None once its night is over.

    A dismissed one follows its night to a new time, so that moving the night does not bring it back.
    """
    if not stored or ends(stored) <= now:
        return None
    if wanted and stored.status == "dismissed" and stored.starts > now:
        return replace(stored, starts=wanted.starts)
    return stored


def needs_change(event: NightEvent | None, wanted: NightEvent | None, now: int) -> bool:
    """Return whether Discord must now be told to make, change or delete the current event.

    One that has begun is left to end before the next is made, since its start is what reminds people.
    """
    if event == wanted:
        return False
    if event and event.status == "dismissed":
        return False
    if not wanted:
        return True
    if event and event.starts <= now:
        return False
    return wanted.starts >= now + MIN_NOTICE_SECONDS
