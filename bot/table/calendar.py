"""A server's days. They end at midnight in its time zone, and are numbered without a gap when that changes."""

from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

MAX_EARLIER_ZONES = 10


def time_zone(name: str) -> tzinfo:
    """Return the zone for an IANA name, or for a fixed offset such as UTC-03:30, which IANA has no name for."""
    if name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name)


class Day(Struct, frozen=True):
    date: int  # as date.toordinal gives it
    number: int
    ends: int


class Calendar(Struct, frozen=True, omit_defaults=True):
    zone: str = "UTC"
    changed_on: Day | None = None  # the last day in the previous time zone
    earlier: tuple[tuple[int, "Calendar"], ...] = ()  # when each earlier calendar was replaced, oldest first

    def day_at(self, now: int) -> Day:
        """Return the server's day that contains the Unix time `now`."""
        for replaced_at, calendar in self.earlier:
            if now < replaced_at:
                return calendar.day_at(now)
        today = self._date_at(now)
        old = self.changed_on
        if not old:
            return Day(today, today, self.time_on(today + 1))
        if now < old.ends:
            return old
        first = max(old.date + 1, self._date_at(old.ends))  # going west repeats no date, and going east may skip one
        today = max(today, first)
        return Day(today, old.number + 1 + today - first, self.time_on(today + 1))

    def midnight_in(self, now: int, days: int) -> int:
        """Return the Unix time at which the day begins that is `days` after the one that contains `now`."""
        midnight = now
        for _ in range(days):
            midnight = self.day_at(midnight).ends
        return midnight

    def with_zone_from_tomorrow(self, zone: str, now: int) -> "Calendar":
        """Return a calendar that changes to `zone` when the current day ends."""
        return self if zone == self.zone else self._followed_by(zone, self.day_at(now), now)

    def with_zone_from_now(self, zone: str, now: int) -> "Calendar":
        """Return a calendar that changes to `zone` at once.

        Going west to an earlier date reuses the previous day's number. Going east skips no number.
        """
        today = self.day_at(now)
        moved = Calendar(zone)
        date_there = moved.day_at(now).date
        number = today.number - max(today.date - date_there, 0)
        return self._followed_by(zone, Day(date_there - 1, number - 1, moved.time_on(date_there)), now)

    def _followed_by(self, zone: str, changed_on: Day, now: int) -> "Calendar":
        """Return a calendar in a new zone, which still knows the days before `now` as this one does."""
        earlier = (*self.earlier, (now, replace(self, earlier=())))
        return Calendar(zone, changed_on, earlier[-MAX_EARLIER_ZONES:])

    def time_on(self, day: int, minutes: int = 0) -> int:
        """Return the Unix time at which the zone's clocks show `minutes` past midnight on the ordinal date `day`."""
        shown = datetime.combine(date.fromordinal(day), time(*divmod(minutes, 60)), time_zone(self.zone))
        return int(shown.timestamp())

    def _date_at(self, now: int) -> int:
        return datetime.fromtimestamp(now, time_zone(self.zone)).toordinal()
