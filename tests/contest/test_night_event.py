from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from bot.contest.contest import HOUR
from bot.contest.night import WEEK
from bot.contest.night_event import MIN_NOTICE_SECONDS, current, end_of_week, needs_change
from bot.table.calendar import Calendar
from bot.table.server import NightEvent, Server


def in_tokyo(day, hour):
    """Return the Unix time of an hour in January 2026, whose 2nd is a Friday."""
    return int(datetime(2026, 1, day, hour, tzinfo=ZoneInfo("Asia/Tokyo")).timestamp())


FRIDAY = in_tokyo(2, 20)
EVENT = NightEvent(FRIDAY, channel=5, language="en", confirmed=True)
UNCONFIRMED = replace(EVENT, confirmed=False)
NEXT_WEEKS = replace(EVENT, starts=FRIDAY + WEEK)


def test_an_event_is_current_until_its_hour_is_over():
    assert current(Server(night_event=EVENT), FRIDAY + HOUR - 1) == EVENT
    assert current(Server(night_event=EVENT), FRIDAY + HOUR) is None


@pytest.mark.parametrize(("day", "hour", "monday"), [(2, 20, 5), (4, 23, 5), (5, 0, 12)])
def test_a_week_ends_at_the_servers_own_midnight_after_sunday(day, hour, monday):
    event = replace(EVENT, starts=in_tokyo(day, hour))
    assert end_of_week(event, Calendar("Asia/Tokyo")) == in_tokyo(monday, 0)


@pytest.mark.parametrize("event", [None, EVENT])
def test_what_is_as_wanted_needs_no_change(event):
    assert not needs_change(event, event, 0, night_is_open=False)


@pytest.mark.parametrize("change", [{"starts": FRIDAY + 60}, {"channel": 6}, {"language": "de"}])
def test_any_difference_needs_a_change_even_while_another_night_is_open(change):
    assert needs_change(EVENT, replace(EVENT, **change), 0, night_is_open=True)


@pytest.mark.parametrize("wanted", [None, EVENT])
def test_a_change_that_was_never_confirmed_is_made_again(wanted):
    assert needs_change(UNCONFIRMED, wanted, 0, night_is_open=False)


def test_an_event_that_has_begun_stays_only_while_its_night_is_open():
    assert not needs_change(EVENT, NEXT_WEEKS, FRIDAY, night_is_open=True)
    assert needs_change(EVENT, NEXT_WEEKS, FRIDAY, night_is_open=False)


def test_an_unconfirmed_event_is_not_taken_to_have_begun():
    assert needs_change(UNCONFIRMED, NEXT_WEEKS, FRIDAY, night_is_open=True)


def test_an_event_that_has_begun_still_goes_when_none_is_wanted():
    assert needs_change(EVENT, None, FRIDAY, night_is_open=True)


def test_none_is_made_for_a_night_that_is_about_to_begin():
    assert needs_change(None, EVENT, FRIDAY - MIN_NOTICE_SECONDS, night_is_open=False)
    assert not needs_change(None, EVENT, FRIDAY - MIN_NOTICE_SECONDS + 1, night_is_open=False)
