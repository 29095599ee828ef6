"""Who may move, and who may sit down."""

import pytest
from msgspec.structs import replace

from bot.game.refusals import PastHalfway
from bot.table import checks, refusals, seats
from bot.table.table import Cancelled
from tests.support.tables import ANN, BEN, CY, after, banking, playing, rolling, waiting

BUST = rolling("223466")
ANN_AWAY = (seats.time_out, BUST, BUST, seats.time_out)


@pytest.mark.parametrize(("user", "refusal"), [(BEN, refusals.NotYourTurn), (CY, refusals.NotSeated)])
def test_only_the_mover_may_move(user, refusal):
    with pytest.raises(refusal):
        checks.require_mover(playing(), user, 0)


def test_someone_who_is_away_is_told_so():
    table = after(playing(ANN, BEN, CY), *ANN_AWAY)
    with pytest.raises(refusals.Away):
        checks.require_mover(table, ANN, table.game.step)


def test_a_button_of_an_earlier_throw_is_stale():
    with pytest.raises(refusals.ThrowOver):
        checks.require_mover(after(playing(), rolling("155234")), ANN, 0)


def test_nobody_moves_in_a_pause():
    table = after(playing(), seats.time_out, BUST, seats.time_out)
    with pytest.raises(refusals.Paused):
        checks.require_mover(table, BEN, table.game.step)


@pytest.mark.parametrize("table", [waiting(), playing(), waiting(*range(1, 10))])
def test_a_newcomer_may_join_while_there_is_room(table):
    assert checks.may_join(table, CY)


def test_an_eleventh_may_not_join():
    assert not checks.may_join(waiting(*range(1, 11)), CY)


def test_nobody_joins_past_halfway():
    with pytest.raises(PastHalfway):
        checks.require_may_join(after(playing(), rolling("123456"), banking), CY)


def test_nobody_takes_two_seats():
    with pytest.raises(refusals.AlreadySeated):
        checks.require_may_join(waiting(), BEN)


def test_someone_who_left_a_game_cannot_rejoin():
    assert not checks.may_join(seats.leave(playing(ANN, BEN, CY), CY).table, CY)


def test_a_cancelled_lobby_says_that_it_is_over():
    with pytest.raises(refusals.GameOver):
        checks.in_lobby(replace(waiting(), phase=Cancelled(waiting().rules, "cancelled")))
