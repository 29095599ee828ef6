import pytest
from msgspec.structs import replace

from bot.contest.contest import HOUR
from bot.contest.night import WEEK
from bot.contest.night_event import MIN_NOTICE_SECONDS, current, needs_change
from bot.table.server import NightEvent

FRIDAY = 1_000_000
EVENT = NightEvent(FRIDAY, channel=5, language="en")
NEXT_WEEKS = replace(EVENT, starts=FRIDAY + WEEK)
DISMISSED = replace(EVENT, status="dismissed")


@pytest.mark.parametrize("stored", [EVENT, DISMISSED])
def test_an_event_is_current_until_its_hour_is_over(stored):
    assert current(stored, NEXT_WEEKS, FRIDAY + HOUR - 1) == stored
    assert current(stored, NEXT_WEEKS, FRIDAY + HOUR) is None


def test_a_dismissed_event_follows_its_night_to_a_new_time():
    assert current(DISMISSED, replace(EVENT, starts=FRIDAY + HOUR), 0) == replace(DISMISSED, starts=FRIDAY + HOUR)


@pytest.mark.parametrize("event", [None, EVENT])
def test_what_is_as_wanted_needs_no_change(event):
    assert not needs_change(event, event, 0)


@pytest.mark.parametrize("change", [{"starts": FRIDAY + 60}, {"channel": 6}, {"language": "de"}])
def test_any_difference_needs_a_change(change):
    assert needs_change(EVENT, replace(EVENT, **change), 0)


@pytest.mark.parametrize("wanted", [None, EVENT])
def test_a_change_that_was_never_confirmed_is_made_again(wanted):
    assert needs_change(replace(EVENT, status="changing"), wanted, 0)


@pytest.mark.parametrize("wanted", [None, EVENT, replace(EVENT, channel=6)])
def test_a_dismissed_event_is_left_alone(wanted):
    assert not needs_change(DISMISSED, wanted, 0)


def test_an_event_that_has_begun_is_not_moved_to_next_week():
    assert not needs_change(EVENT, NEXT_WEEKS, FRIDAY)


def test_an_event_that_has_begun_still_goes_with_its_night():
    assert needs_change(EVENT, None, FRIDAY)


def test_none_is_made_for_a_night_that_is_about_to_begin():
    assert needs_change(None, EVENT, FRIDAY - MIN_NOTICE_SECONDS)
    assert not needs_change(None, EVENT, FRIDAY - MIN_NOTICE_SECONDS + 1)
