"""Joining, leaving, kicking and coming back."""

import pytest
from msgspec.structs import replace

from bot.game import events as e
from bot.table import refusals, seats
from bot.table.table import Player
from tests.support.tables import ANN, BEN, CY, after, playing, rolling, waiting

BUST = rolling("223466")
PAUSED = after(playing(), seats.time_out, BUST, seats.time_out)  # Ann is away


def test_joining_takes_up_an_invitation():
    table = replace(waiting(), phase=replace(waiting().phase, invited=(CY, 9)))
    assert seats.join(table, Player(CY, "Cy")).table.phase.invited == (9,)


def test_a_latecomer_takes_the_last_seat():
    assert seats.join(playing(), Player(CY, "Cy")).table.seated == {ANN: 0, BEN: 1, CY: 2}


def test_coming_back_ends_a_pause():
    assert seats.come_back(PAUSED, ANN).events == [e.CameBack(0)]
    assert not seats.come_back(PAUSED, ANN).table.game.paused


def test_the_end_of_a_pause_gets_a_new_board():
    assert seats.come_back(PAUSED, ANN).table.page == PAUSED.page + 1


def test_a_latecomer_gets_no_new_board():
    assert seats.join(playing(), Player(CY, "Cy")).table.page == playing().page


@pytest.mark.parametrize(("user", "refusal"), [(BEN, refusals.NotAway), (CY, refusals.NotSeated)])
def test_only_someone_who_is_away_can_come_back(user, refusal):
    with pytest.raises(refusal):
        seats.come_back(PAUSED, user)


def test_the_last_seat_left_wins_at_once():
    assert seats.leave(playing(), BEN).events == [e.Left(1, "left"), e.Ended(0)]


def test_a_stranger_has_nothing_to_leave():
    with pytest.raises(refusals.NothingToLeave):
        seats.leave(playing(), CY)


def test_someone_kicked_from_a_lobby_cannot_rejoin():
    with pytest.raises(refusals.CannotRejoin):
        seats.join(seats.kick(waiting(), ANN, BEN, moderator=False).table, Player(BEN, "Ben"))


def test_a_moderator_kicks_from_a_game():
    assert seats.kick(playing(), CY, BEN, moderator=True).table.game.seats[1].gone == "kicked"


@pytest.mark.parametrize(
    ("table", "by", "user", "refusal"),
    [
        (playing(), ANN, BEN, refusals.MayNotKick),
        (waiting(), BEN, ANN, refusals.MayNotKick),
        (waiting(), ANN, ANN, refusals.KickingYourself),
        (waiting(), ANN, CY, refusals.NobodyToKick),
    ],
)
def test_only_a_lobbys_host_kicks_and_only_a_guest(table, by, user, refusal):
    with pytest.raises(refusal):
        seats.kick(table, by, user, moderator=False)


def test_a_new_name_changes_only_its_own_seat():
    assert seats.rename(playing(), Player(BEN, "Benny")).players == (playing().players[0], Player(BEN, "Benny"))


def test_leaving_unnamed_ends_a_game_with_the_id_that_its_result_needs_and_no_name():
    table = seats.leave_unnamed(playing(), BEN).table
    assert table.over
    assert table.players[1] == Player(BEN, "")


def test_forgetting_a_guest_blanks_only_their_seat():
    table = replace(playing(), barred=(CY,))
    assert seats.forget(table, BEN).table == replace(table, players=(table.players[0], Player(0, "")))


def test_forgetting_the_host_leaves_no_host():
    assert seats.forget(playing(), ANN).table.host == 0


def test_a_host_who_is_not_in_the_first_seat_stays_host_when_a_guest_leaves():
    assert seats.leave(replace(waiting(ANN, BEN, CY), host=BEN), CY).table.host == BEN


LATE = seats.join(playing(), Player(CY, "Cy")).table


@pytest.mark.parametrize("turns", [0, 2, 4])
def test_the_host_kicks_a_latecomer_before_their_second_turn(turns):
    assert CY not in seats.kick(after(LATE, *[BUST] * turns), ANN, CY, moderator=False).table.seated


def test_the_host_may_not_kick_a_latecomer_whose_second_turn_has_begun():
    with pytest.raises(refusals.MayNotKick):
        seats.kick(after(LATE, *[BUST] * 5), ANN, CY, moderator=False)


def test_a_guest_may_not_kick_a_latecomer():
    with pytest.raises(refusals.MayNotKick):
        seats.kick(LATE, BEN, CY, moderator=False)


def test_a_kicked_latecomer_cannot_rejoin():
    with pytest.raises(refusals.CannotRejoin):
        seats.join(seats.kick(LATE, ANN, CY, moderator=False).table, Player(CY, "Cy"))
