"""Scheduling a server's weekly night, and parsing its time of day."""

import re
import unicodedata
from collections.abc import Container

from msgspec import Struct

from bot.contest.contest import HOUR
from bot.contest.refusals import NotATime
from bot.table.calendar import Calendar

WEEK = 7 * 24 * HOUR
MAX_DELAY_SECONDS = 2 * HOUR  # a night that could not open within this is skipped
_NOON = 12 * 60
_HOURS = r"h|hs|hrs?|horas?|heures?|hours?|uhr|oclock"
_MINUTES = r"(?<=[^0-9][0-9]{2})(?:m|mn|mins?|minut(?:os?|es?|en))"
_TIME = re.compile(rf"([0-9]{{1,2}})(?:[:.]|{_HOURS})?([0-5][0-9])?(?:([ap])\.?m\.?|(?:{_HOURS}|{_MINUTES})\.?)?")
_NAMED_HOURS = {
    **dict.fromkeys(("noon", "12noon", "midday", "mediodia", "mittag", "mittags", "midi", "meio-dia", "meiodia"), 12),
    **dict.fromkeys(("midnight", "medianoche", "mitternacht", "minuit", "meia-noite", "meianoite"), 0),
}
# The hours that each part of the day covers, and its normalised names.
# The morning has no 12, which is noon to some people and midnight to others.
_PARTS_OF_THE_DAY = (
    (range(1, 12), ("inthemorning", "delamanana", "morgens", "vormittags", "dumatin", "damanha")),
    (range(12, 22), ("intheafternoon", "delatarde", "nachmittags", "delapres-midi", "delapresmidi", "datarde")),
    ((*range(16, 24), 0), ("intheevening", "abends", "dusoir")),
    ((*range(18, 24), *range(6)), ("atnight", "delanoche", "nachts", "danoite")),
    (range(7), ("delamadrugada", "damadrugada")),
)


class Night(Struct, frozen=True):
    guild_id: int
    weekday: int  # Monday is 0
    minutes: int  # past midnight
    channel_id: int
    role_id: int
    due: int = 0  # 0 while it is off
    skipped: int = 0  # when the last one was due, if it was skipped
    own_channel: int = 1  # 0 where it has its channel from the server's set-up, and moves with that


def next_after(night: Night, calendar: Calendar, now: int) -> int:
    """Return the Unix time of the first weekly night after `now`."""
    today = calendar.day_at(now).date
    dates = (day for day in range(today - 2, today + 10) if (day - 1) % 7 == night.weekday)  # ordinal 1 was a Monday
    times = (calendar.time_on(day, night.minutes) for day in dates)
    return next(time for time in times if time > now)


def due_or_next(night: Night, calendar: Calendar, now: int) -> int:
    """Return the Unix time at which a night is already due or, if it is off, that of the first after `now`."""
    return night.due or next_after(night, calendar, now)


def is_too_far_off(night: Night, now: int) -> bool:
    """Return whether the night is due so far ahead that a wrong clock must have set it.

    A change of time zone can add a little over a day to the week.
    """
    return night.due > now + WEEK + 27 * HOUR


def due_in_new_zone(night: Night, calendar: Calendar, now: int) -> int:
    """Return the Unix time of the coming night in a new time zone, so that it is neither repeated nor skipped.

    If that time has passed, the old due time is kept.
    """
    nearest = next_after(night, calendar, night.due - WEEK // 2)
    return nearest if nearest > now else night.due


def possible_times(text: str) -> list[int]:
    """Return the minutes past midnight that a typed time could mean, earliest first, or raise NotATime.

    An hour from 1 to 12 has two meanings, unless it has am, pm, a part of the day or a leading zero.
    """
    minutes = parse_time(text)
    match = _TIME.fullmatch(_normalise(text))
    if not match or match[3] or match[1].startswith("0") or int(match[1]) > 12:
        return [minutes]
    before_noon = minutes % _NOON
    return [before_noon, before_noon + _NOON]


def _normalise(text: str) -> str:
    """Return the text in lower case, without spaces, quotes or accents."""
    return re.sub(r"[\s\"'‘’‚“”„«»\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


def _time_within(text: str, hours: Container[int]) -> int:
    """Return the meaning of a time that falls in these hours, or raise NotATime."""
    without_leading_zero = re.sub("^0(?=[1-9])", "", text)
    for minutes in possible_times(without_leading_zero):
        if minutes // 60 in hours:
            return minutes
    raise NotATime


def parse_time(text: str) -> int:
    """Parse a time of day as minutes past midnight, or raise NotATime.

    It accepts forms such as 20:30, 20.30, 2030, 20h30min, 20 Uhr, 21 horas, 8:30 pm, 8 in the evening and noon.
    """
    text = _normalise(text)
    if text in _NAMED_HOURS:
        return _NAMED_HOURS[text] * 60
    for hours, names in _PARTS_OF_THE_DAY:
        for name in names:
            if text.endswith(name):
                return _time_within(text.partition(name)[0], hours)
    if not (match := _TIME.fullmatch(text)):
        raise NotATime
    hour = int(match[1])
    am_or_pm = match[3]
    valid_hours = range(1, 13) if am_or_pm else range(24)
    if hour not in valid_hours:
        raise NotATime
    if am_or_pm:
        hour %= 12
    if am_or_pm == "p":
        hour += 12
    return hour * 60 + int(match[2] or 0)
