"""A table is a value, and its moves are functions."""

from functools import partial

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game import dice
from bot.game.refusals import Refusal
from bot.game.replay import replay
from bot.table import breaks, clock, ending, lobby, modes, play, refusals, seats
from bot.table.table import Cancelled, ContestRef, Finished, Player, Playing, Table, Venue
from tests.support.tables import ANN, BEN, CY, NOW, after, mover, playing, rolling, waiting

BUST = rolling("223466")


def moves_for(table, user, number):
    step = table.game.step if table.game else 0
    keep = play.keep_for_bank(table.phase) if isinstance(table.phase, Playing) else None
    roll = partial(play.roll, user=user, step=step, throw=dice.throw)
    bank = partial(play.bank, user=user, step=step, amount=table.game.turn.points + keep.points if keep else 0)
    return [
        *[roll, bank] * 8,
        partial(play.tap, user=user, step=step, position=number % 6, hold=number % 4 > 0),
        partial(seats.join, player=Player(user, "new")),
        partial(lobby.start, user=user, salt=str(number), lot=number),
        partial(lobby.start, user=table.host, salt=str(number), lot=number),
        partial(seats.leave, user=user),
        partial(ending.end, user=user, moderator=False),
        partial(clock.expire, now=table.deadline - number % 2),
        partial(ending.ask_for_break, user=user),
        partial(breaks.mark_ready, user=user, now=NOW),
        partial(breaks.resume, now=NOW),
    ]


@given(st.lists(st.tuples(st.sampled_from([ANN, BEN, CY]), st.integers(0, 999)), min_size=150, max_size=150))
def test_any_moves_leave_the_old_table_alone_can_be_retried_and_agree_with_their_log(clicks):
    table = waiting(ANN, BEN, target=1000)
    log = []
    for user, number in clicks:
        moves = moves_for(table, user, number)
        saved = msgspec.json.encode(table)
        move = moves[number % len(moves)]
        try:
            change = move(table)
        except Refusal:
            continue
        assert move(table) == change
        assert msgspec.json.decode(saved, type=Table) == table
        assert hash(table)  # which fails if anything within it could be changed
        table = change.table
        log = [*log, *change.events]
        assert table.game == (replay(log) if log else None)
        assert table.over or table.host in table.seated


def test_each_phase_refuses_the_moves_of_the_others():
    over = ending.close(playing(), "ended").table
    for table, move, refusal in (
        (waiting(), partial(play.bank, user=ANN, step=0, amount=50), refusals.NotStarted),
        (playing(), partial(lobby.set_hints, user=ANN, hints=True), refusals.AlreadyStarted),
        (over, partial(seats.join, player=Player(CY, "Cy")), refusals.GameOver),
        (over, BUST, refusals.GameOver),
    ):
        with pytest.raises(refusal):
            move(table)


def test_taps_hold_for_one_throw_and_a_bank_must_name_its_amount():
    table = after(playing(), rolling("155234"))
    table = play.tap(table, **mover(table), position=0, hold=True).table
    with pytest.raises(refusals.AmountChanged):
        play.bank(table, **mover(table), amount=200)
    with pytest.raises(refusals.DieDoesNotScore):
        play.tap(table, **mover(table), position=3, hold=True)
    rolled = after(table, rolling("12346"))
    assert table.phase.held == (0,)
    assert rolled.phase.held == ()
    assert rolled.game.turn.points == 100


def test_who_begins_follows_their_seat_and_the_last_to_leave_cancels():
    table = lobby.set_first(waiting(ANN, BEN, CY), ANN, str(CY)).table
    table = seats.leave(table, ANN).table
    assert table.host == BEN
    assert table.players[table.phase.first].user == CY
    table = seats.leave(table, CY).table
    assert table.phase.first is None
    assert seats.leave(table, BEN).table.phase == Cancelled(table.rules, "cancelled")


def test_each_throw_restarts_the_clock_and_a_tap_does_not():
    before = playing()
    rolled = clock.after_change(before, after(before, rolling("155234")), NOW + 100)
    tapped = play.tap(replace(rolled, active=NOW + 110), **mover(rolled), position=0, hold=True).table
    assert rolled.deadline == clock.after_change(rolled, tapped, NOW + 110).deadline == NOW + 220
    assert clock.expire(rolled, NOW + 219).table == rolled
    assert clock.expire(rolled, NOW + 220).table.game.seats[0].score == 200


def test_forgetting_leaves_no_id_in_any_phase():
    invited = replace(waiting(BEN), phase=replace(waiting().phase, invited=(ANN,)), barred=(ANN,))
    finished = seats.leave(playing(), BEN).table
    assert isinstance(finished.phase, Finished)
    for table in (invited, finished):
        assert str(ANN).encode() not in msgspec.json.encode(seats.forget(table, ANN).table)


def test_someone_who_is_away_does_not_block_a_vote_and_takes_a_loss():
    table = after(playing(ANN, BEN, CY), seats.time_out, BUST, BUST, seats.time_out)
    table = after(table, partial(ending.end, user=BEN, moderator=False), partial(ending.agree, user=CY, motion="end"))
    assert table.over
    assert table.game.seats[0].gone == "absent"


@pytest.mark.parametrize(("venue", "home"), [(Venue(5, 9), 5), (Venue(-9, 9), -9), (Venue(0, 9), 9)])
def test_a_daily_belongs_to_the_server_the_group_or_the_direct_message(venue, home):
    assert venue.home == home


@pytest.mark.parametrize(
    ("venue", "shared"), [(Venue(5, 9), True), (Venue(0, 9), False), (Venue(5, 9, "private"), False)]
)
def test_nobody_can_join_a_direct_message_or_a_private_board(venue, shared):
    assert venue.shared == shared


def test_a_table_holds_the_ids_of_the_seated_the_invited_and_the_barred():
    table = replace(waiting(), phase=replace(waiting().phase, invited=(CY,)), barred=(9,))
    assert table.users == {ANN, BEN, CY, 9}


@pytest.mark.parametrize(
    ("users", "contest", "hints"),
    [((ANN,), None, True), ((ANN, BEN), None, False), ((ANN,), ContestRef(1, "race"), False)],
)
def test_a_person_alone_has_hints_except_in_a_contest(users, contest, hints):
    assert modes.IN_TURNS.offers_hints(replace(playing(*users), contest=contest)) == hints


def test_a_kick_that_leaves_one_person_makes_a_game_unranked():
    assert not seats.kick(playing(), CY, BEN, moderator=True).table.ranked


def test_a_computer_makes_a_table_unranked():
    assert not lobby.add_computer(waiting(), ANN, "timid", ["Tim"]).table.ranked
