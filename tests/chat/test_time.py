"""Our clock against Discord's."""

import pytest

from bot.chat.time import Clock, parse_date_header

DAY = 86_400
NOW = 1_800_000_000


@pytest.fixture
def clock():
    clock = Clock()
    clock.note(NOW, NOW, 0)
    return clock


def test_a_clock_within_a_day_is_believed(clock):
    assert clock.read(NOW + DAY, 5) == NOW + DAY


@pytest.mark.parametrize("days", [40, -40])
def test_a_jump_is_seen_before_discord_answers_again_and_time_goes_on_steadily(clock, days):
    assert clock.error(NOW + 5 + days * DAY, 5) == days * DAY
    assert clock.read(NOW + 5 + days * DAY, 5) == NOW + 5


def test_a_wrong_date_from_discord_does_not_move_the_time(clock):
    clock.note(NOW + 40 * DAY, NOW + 5, 5)
    assert clock.read(NOW + 6, 6) == NOW + 6


def test_after_a_long_sleep_one_answer_makes_them_agree(clock):
    clock.note(NOW + 3 * DAY, NOW + 3 * DAY, 5)
    assert clock.read(NOW + 3 * DAY, 5) == NOW + 3 * DAY


def test_with_no_date_the_clock_is_believed(clock):
    clock.note(None, NOW + 40 * DAY, 5)
    assert not clock.error(NOW + 40 * DAY, 5)


@pytest.mark.parametrize("header", ["", "soon", "Fri, 15 Jan 2027 08:00:00"])
def test_a_header_that_is_no_date_counts_as_none(header):
    assert parse_date_header(header) is None
