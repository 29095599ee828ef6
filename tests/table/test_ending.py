"""Ending a table early."""

from functools import partial

import pytest

from bot.game import events as e
from bot.table import ending, lobby, refusals, seats, votes
from bot.table.table import Cancelled
from tests.support.tables import ANN, BEN, CY, after, banking, playing, rolling, waiting

BUST = rolling("223466")
SECOND_ROUND = after(playing(ANN, BEN, CY), BUST, BUST, BUST)
OFFERED = ending.end(SECOND_ROUND, ANN, moderator=False).table


def agreeing(user):
    return partial(ending.agree, user=user, motion="end")


@pytest.mark.parametrize(("user", "moderator"), [(ANN, False), (CY, True)])
def test_the_host_or_a_moderator_cancels_a_lobby(user, moderator):
    assert ending.cancel(waiting(), user, moderator=moderator).table.phase == Cancelled(waiting().rules, "cancelled")


def test_a_guest_may_not_cancel():
    with pytest.raises(refusals.NotHost):
        ending.cancel(waiting(), BEN, moderator=False)


@pytest.mark.parametrize("table", [waiting(), playing()])
def test_the_host_ends_a_lobby_or_a_first_round(table):
    assert ending.end(table, ANN, moderator=False).table.phase.why == "ended"


@pytest.mark.parametrize("table", [playing(), SECOND_ROUND])
def test_a_moderator_ends_a_game_at_any_time(table):
    assert ending.end(table, 9, moderator=True).table.phase.why == "ended"


@pytest.mark.parametrize(("table", "user"), [(waiting(), BEN), (playing(), BEN), (SECOND_ROUND, 9)])
def test_whoever_may_not_end_is_told_why(table, user):
    with pytest.raises(refusals.MayNotEnd) as raised:
        ending.end(table, user, moderator=False)
    assert raised.value.table == table


@pytest.mark.parametrize("table", [SECOND_ROUND, after(playing(), rolling("666666"), banking)])
def test_the_host_can_only_offer_after_the_first_round_or_once_someone_is_out(table):
    assert ending.end(table, ANN, moderator=False).table.phase.agreed == (0,)


def test_ending_a_game_against_computers_would_be_resigning():
    table = lobby.start(lobby.add_computer(waiting(ANN), ANN, "timid", ["Tim"]).table, ANN, "salt", 0).table
    with pytest.raises(refusals.WouldResign):
        ending.end(after(table, BUST, BUST), ANN, moderator=True)


def test_a_game_ends_with_no_winner_when_all_agree():
    table = after(OFFERED, agreeing(BEN), agreeing(CY))
    assert table.phase.why == "ended"
    assert table.game.winner is None


def test_a_game_ends_when_the_last_objector_leaves():
    assert seats.leave(after(OFFERED, agreeing(BEN)), CY).table.over


def test_withdrawing_leaves_the_others_agreed():
    assert votes.withdraw(after(OFFERED, agreeing(BEN)), ANN).phase.agreed == (1,)


@pytest.mark.parametrize(
    ("table", "user", "refusal"),
    [
        (SECOND_ROUND, ANN, refusals.NothingToWithdraw),
        (OFFERED, 9, refusals.MayNotVote),
        (OFFERED, BEN, refusals.NothingToWithdraw),
    ],
)
def test_only_someone_who_has_agreed_can_withdraw(table, user, refusal):
    with pytest.raises(refusal):
        votes.withdraw(table, user)


def test_banking_takes_back_only_the_bankers_agreement():
    assert after(OFFERED, agreeing(BEN), rolling("666234"), banking).phase.agreed == (1,)


def test_an_offer_lapses_when_the_round_ends():
    assert after(OFFERED, BUST, BUST).phase.agreed == (0,)
    assert after(OFFERED, BUST, BUST, BUST).phase.agreed == ()


def test_closing_a_game_logs_its_end():
    assert ending.close(playing(), "ended").events == [e.Ended(None)]


def test_someone_playing_alone_ends_the_game_without_resigning():
    assert ending.end(after(playing(ANN), BUST), ANN, moderator=False).table.phase.why == "ended"


def test_an_offer_that_has_lapsed_cannot_be_agreed_to():
    with pytest.raises(refusals.OfferLapsed):
        after(OFFERED, BUST, BUST, BUST, agreeing(BEN))


def test_a_lapse_is_noted_until_a_person_next_throws():
    lapsed = after(OFFERED, BUST, BUST, BUST)
    assert lapsed.phase.lapsed
    assert not after(lapsed, rolling("155234")).phase.lapsed
