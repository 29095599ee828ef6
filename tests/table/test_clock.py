"""Deadlines, reminders and time given back."""

import pytest
from msgspec.structs import replace

from bot.table import clock, lobby, refusals, seats
from bot.table.table import Change, Options, Venue
from tests.support.tables import ANN, BEN, CY, GUILD, NOW, after, playing, rolling, waiting

HOUR = 3600
DAY = 24 * HOUR
BUST = rolling("223466")


def timer(name, table=None, **options):
    return clock.restart(replace(table or playing(), options=Options(timer=name, **options)), NOW)


def by_clicks(table):
    return clock.with_post_permission(table, can_post=False)


PAUSED = clock.restart(after(playing(), seats.time_out, BUST, seats.time_out), NOW)
WITH_COMPUTER = lobby.add_computer(waiting(), ANN, "timid", ["Tim"]).table
COMPUTERS_TURN = after(lobby.start(WITH_COMPUTER, ANN, "salt", 0).table, BUST, BUST)


@pytest.mark.parametrize(
    ("table", "seconds"),
    [
        (waiting(), 15 * 60),
        (timer("day", waiting()), 2 * DAY),
        (timer("fast"), 45),
        (playing(), 120),
        (timer("day"), DAY),
        (timer(None), DAY),
        (playing(ANN), DAY),
        (PAUSED, 240),
        (COMPUTERS_TURN, 30),
    ],
)
def test_each_kind_of_wait_has_its_own_time(table, seconds):
    assert clock.restart(table, NOW).deadline == NOW + seconds


def test_a_day_covers_the_whole_turn():
    table = timer("day")
    assert clock.after_change(table, after(table, rolling("155234")), NOW + 9).deadline == NOW + DAY


def test_the_next_turn_has_a_day_of_its_own():
    table = timer("day")
    assert clock.after_change(table, after(table, BUST), NOW + 9).deadline == NOW + 9 + DAY


def test_a_lobby_lives_on_while_it_is_used():
    assert clock.after_change(waiting(), replace(waiting(), active=NOW + 9), NOW + 9).deadline == NOW + 9 + 15 * 60


def test_a_change_that_nobody_made_does_not_prolong_a_lobby():
    assert clock.after_change(waiting(), waiting(), NOW + 9) == waiting()


def test_a_days_reminder_is_three_hours_before_its_end():
    assert clock.next_alarm(timer("day")) == NOW + 21 * HOUR


@pytest.mark.parametrize(
    "table",
    [playing(), timer("day", quiet=True), by_clicks(timer("day")), timer("day", PAUSED), timer("day", playing(ANN))],
)
def test_no_other_wait_has_a_reminder(table):
    assert clock.next_alarm(table) == table.deadline


def test_a_reminder_is_sent_once():
    assert clock.next_alarm(clock.remind(timer("day"), NOW + 21 * HOUR).table) == NOW + DAY


def test_a_new_deadline_has_a_new_reminder():
    assert not clock.restart(replace(timer("day"), reminded=True), NOW).reminded


@pytest.mark.parametrize("seconds", [21 * HOUR - 1, DAY])
def test_a_reminder_is_neither_early_nor_late(seconds):
    with pytest.raises(refusals.ThrowOver):
        clock.remind(timer("day"), NOW + seconds)


@pytest.mark.parametrize("table", [waiting(), playing(ANN)])
def test_an_untimed_table_expires(table):
    assert clock.expire(table, table.deadline).table.phase.why == "expired"


def test_a_stalled_computer_is_given_more_time():
    assert clock.expire(COMPUTERS_TURN, NOW + DAY) == Change(replace(COMPUTERS_TURN, deadline=NOW + DAY + 30))


def test_no_timeout_plays_by_itself_where_the_bot_cannot_post():
    table = by_clicks(playing())
    assert clock.expire(table, NOW + DAY) == Change(table)


@pytest.mark.parametrize(
    ("user", "seconds", "claims"), [(BEN, 120, True), (BEN, 119, False), (ANN, 120, False), (CY, 120, False)]
)
def test_another_player_claims_a_timeout_once_it_is_due(user, seconds, claims):
    assert clock.may_claim_timeout(by_clicks(playing()), user, NOW + seconds) == claims


def test_whoever_waited_claims_the_end_of_a_pause():
    assert clock.may_claim_timeout(by_clicks(PAUSED), BEN, NOW + 240)


def test_a_timeout_that_plays_itself_is_not_claimed():
    assert not clock.may_claim_timeout(playing(), BEN, NOW + DAY)


@pytest.mark.parametrize(
    ("down", "ahead", "harmless"), [(60, HOUR + 1, True), (61, HOUR + 1, False), (60, HOUR, False)]
)
def test_a_minutes_outage_does_not_matter_to_what_is_over_an_hour_off(down, ahead, harmless):
    assert clock.can_ignore_outage(NOW + ahead, NOW - down, NOW) == harmless


def test_a_harmless_outage_is_not_given_back():
    assert clock.credit_outage(timer("day"), NOW, NOW + 60).table == timer("day")


def test_an_outage_is_given_back():
    assert clock.credit_outage(timer("day"), NOW + HOUR, NOW + 3 * HOUR).table.deadline == NOW + DAY + 2 * HOUR


def test_an_outage_is_given_back_once():
    once = clock.credit_outage(timer("day"), NOW + HOUR, NOW + 3 * HOUR).table
    assert clock.credit_outage(once, NOW + HOUR, NOW + 3 * HOUR).table == once


def test_an_outage_counts_only_from_the_last_move():
    table = replace(timer("day"), active=NOW + 2 * HOUR)
    assert clock.credit_outage(table, NOW + HOUR, NOW + 3 * HOUR).table.deadline == NOW + DAY + HOUR


@pytest.mark.parametrize(("table", "seconds"), [(playing(), 120), (timer("fast"), 45), (by_clicks(playing()), 120)])
def test_an_outage_at_the_last_moment_leaves_a_whole_throw(table, seconds):
    assert clock.credit_outage(table, table.deadline, NOW + HOUR).table.deadline == NOW + HOUR + seconds


def test_an_outage_does_not_undo_a_timeout_that_was_waiting_to_be_claimed():
    assert clock.credit_outage(by_clicks(playing()), NOW + 121, NOW + HOUR).table.deadline == NOW + 120


@pytest.mark.parametrize(("delay", "credit"), [(3, 0), (4, 4), (90, 50)])
def test_a_delay_over_three_seconds_is_given_back_up_to_a_whole_throw(delay, credit):
    assert clock.credit_delay(playing(), delay, NOW + 50, new_page=False).table.deadline == NOW + 120 + credit


def test_a_board_that_came_late_has_its_whole_time():
    assert clock.credit_delay(playing(), 1, NOW + 50, new_page=True).table.deadline == NOW + 170


def test_an_untimed_table_gets_no_delay_back():
    assert clock.credit_delay(waiting(), 50, NOW + 50, new_page=True).table == waiting()


@pytest.mark.parametrize(
    "table",
    [waiting(ANN), playing(ANN), timer("day", waiting(ANN)), replace(waiting(ANN), venue=Venue(GUILD, 1, parent=2))],
)
def test_one_persons_table_is_replaceable_after_five_idle_minutes(table):
    assert not clock.is_replaceable(replace(table, active=NOW), NOW + 299)
    assert clock.is_replaceable(replace(table, active=NOW), NOW + 300)


def test_two_peoples_game_is_not_replaceable():
    assert not clock.is_replaceable(playing(), NOW + DAY)


def test_a_day_lobby_in_its_own_thread_is_not_replaceable():
    assert not clock.is_replaceable(replace(timer("day", waiting(ANN)), venue=Venue(GUILD, 1, parent=2)), NOW + DAY)


@pytest.mark.parametrize(("name", "wait"), [("normal", 300), ("day", DAY)])
def test_an_unclaimed_timeout_is_replaceable_after_as_long_again_and_five_minutes_at_least(name, wait):
    table = by_clicks(timer(name))
    assert not clock.is_replaceable(table, table.deadline + wait - 1)
    assert clock.is_replaceable(table, table.deadline + wait)
