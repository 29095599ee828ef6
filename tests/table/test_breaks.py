"""Asking for a break, what it keeps, and going on afterwards."""

from functools import partial

import pytest
from msgspec.structs import replace

from bot.table import breaks, clock, ending, lobby, play, refusals, seats, votes
from bot.table.table import Options, Player
from tests.support.tables import ANN, BEN, CY, NOW, after, banking, mover, playing, rolling, waiting

DAY = 86_400
BUST = rolling("223466")
BANK = (rolling("666234"), banking)
TIME_OUT = seats.time_out


def asking(user):
    return partial(ending.ask_for_break, user=user)


def ready(user, now=NOW):
    return partial(breaks.mark_ready, user=user, now=now)


def resuming(table):
    return breaks.resume(table, NOW)


def put_by(table):
    return clock.restart(after(replace(table, active=NOW), *map(asking, table.seated)), NOW)


def with_a_computer(*users):
    return lobby.start(lobby.add_computer(waiting(*users), ANN, "timid", ["Tim"]).table, ANN, "salt", 0).table


TWO = put_by(after(playing(), *BANK))
THREE = put_by(after(playing(ANN, BEN, CY), *BANK))  # it is Ben's turn
WITHOUT_BEN = after(THREE, ready(ANN), ready(CY), resuming)


@pytest.mark.parametrize("table", [playing(ANN), with_a_computer(ANN)])
def test_a_person_alone_has_their_break_at_once(table):
    assert after(table, asking(ANN)).on_break


def test_a_break_begins_only_when_everyone_agrees():
    table = after(playing(ANN, BEN, CY), asking(CY), asking(ANN))
    assert not table.on_break
    assert ending.agree(table, BEN, "break").table.on_break


def test_someone_who_is_away_need_not_agree():
    table = after(playing(ANN, BEN, CY), TIME_OUT, BUST, BUST, TIME_OUT)
    assert after(table, asking(BEN), asking(CY)).on_break


@pytest.mark.parametrize(
    ("table", "user", "refusal"),
    [(waiting(), ANN, refusals.NoBreakYet), (playing(), CY, refusals.MayNotVote), (TWO, ANN, refusals.TakingABreak)],
)
def test_only_a_player_of_a_running_game_may_ask(table, user, refusal):
    with pytest.raises(refusal):
        ending.ask_for_break(table, user)


def test_the_clock_runs_on_during_the_vote():
    table = playing()
    assert clock.after_change(table, after(table, asking(ANN)), NOW + 100).deadline == table.deadline


def test_a_request_outlasts_its_askers_bank_and_the_round():
    assert after(playing(ANN, BEN, CY), BUST, asking(BEN), *BANK, BUST).phase.agreed == (1,)


def test_a_request_lapses_when_its_askers_next_turn_begins():
    table = after(playing(ANN, BEN, CY), BUST, asking(BEN), asking(ANN), BUST, BUST, BUST)
    assert table.phase.lapsed
    with pytest.raises(refusals.BreakLapsed):
        ending.agree(table, CY, "break")


def test_a_request_that_is_withdrawn_does_not_pass():
    assert not after(votes.withdraw(after(playing(), asking(ANN)), ANN), asking(BEN)).on_break


def test_nobody_may_move_to_end_during_a_vote_for_a_break():
    with pytest.raises(refusals.VotingForBreak):
        ending.end(after(playing(), BUST, BUST, asking(ANN)), BEN, moderator=False)


def test_nobody_may_ask_for_a_break_during_a_vote_to_end():
    with pytest.raises(refusals.VotingToEnd):
        after(playing(), BUST, BUST, partial(ending.end, user=ANN, moderator=False), asking(BEN))


def test_an_old_agree_to_end_is_no_vote_for_a_break():
    with pytest.raises(refusals.OfferLapsed):
        ending.agree(after(playing(), asking(ANN)), BEN, "end")


def test_a_break_keeps_the_throw_and_the_tapped_dice():
    table = after(playing(), *BANK, rolling("155234"))
    table = play.tap(table, **mover(table), position=0, hold=True).table
    resumed = after(put_by(table), ready(ANN), ready(BEN), resuming)
    assert resumed.game == table.game
    assert resumed.phase.held == (0,)


@pytest.mark.parametrize("move", [BUST, TIME_OUT, partial(seats.join, player=Player(CY, "Cy"))])
def test_nobody_plays_or_joins_during_a_break(move):
    with pytest.raises(refusals.TakingABreak):
        move(TWO)


@pytest.mark.parametrize("timer", ["fast", "day"])
def test_a_break_has_no_alarm_but_its_thirtieth_day(timer):
    assert clock.next_alarm(put_by(replace(playing(), options=Options(timer)))) == NOW + 30 * DAY


def test_pressing_resume_does_not_lengthen_a_break():
    pressed = replace(after(TWO, ready(ANN, NOW + DAY)), active=NOW + DAY)
    assert clock.after_change(TWO, pressed, NOW + DAY).deadline == NOW + 30 * DAY


def test_an_outage_does_not_lengthen_a_break():
    assert clock.credit_outage(TWO, NOW, NOW + 29 * DAY).table == TWO


def test_after_thirty_days_a_break_closes_with_no_winner():
    assert clock.expire(TWO, NOW + 30 * DAY - 1).table == TWO
    closed = clock.expire(TWO, NOW + 30 * DAY).table
    assert closed.over
    assert closed.game.winner is None


def test_the_thirty_days_run_from_the_last_move():
    table = clock.restart(replace(after(playing(ANN), *BANK), active=NOW), NOW)
    assert clock.expire(table, NOW + DAY).table.phase.closes == NOW + 30 * DAY


def test_a_game_that_nobody_is_playing_takes_a_break_with_nobody_away():
    table = after(playing(), *BANK, *[TIME_OUT] * 4)
    assert table.phase.why == "idle"
    assert not table.game.away


def test_a_game_that_nobody_is_playing_closes_if_nobody_has_banked():
    assert after(playing(), *[TIME_OUT] * 4).over


def test_whoever_is_still_playing_wins_and_there_is_no_break():
    assert after(playing(), *BANK, TIME_OUT, BUST, TIME_OUT, TIME_OUT).game.winner == 0


@pytest.mark.parametrize(("moves", "kept"), [(BANK, True), ((BUST,), False)])
def test_a_replaced_game_is_kept_if_anyone_has_banked(moves, kept):
    assert ending.suspend_or_close(after(playing(ANN), *moves), "replaced").table.on_break == kept


@pytest.mark.parametrize(("timer", "seconds"), [("normal", 15 * 60), ("day", 2 * DAY)])
def test_a_press_of_resume_holds_for_a_time_that_suits_the_timer(timer, seconds):
    pause = after(replace(TWO, options=Options(timer)), ready(ANN)).phase
    assert breaks.unready_seats(pause, NOW + seconds - 1) == [1]
    assert breaks.unready_seats(pause, NOW + seconds) == [0, 1]


def test_a_stranger_cannot_be_ready():
    with pytest.raises(refusals.NotSeated):
        after(TWO, ready(CY))


def test_the_others_are_called_at_most_once_a_day():
    called = breaks.mark_unready_pinged(TWO, NOW).table
    assert breaks.mark_unready_pinged(called, NOW + DAY - 1).table.phase.called_at == NOW
    assert breaks.mark_unready_pinged(called, NOW + DAY).table.phase.called_at == NOW + DAY


def test_a_quiet_game_calls_nobody():
    assert not breaks.mark_unready_pinged(replace(TWO, options=Options(quiet=True)), NOW).table.phase.called_at


@pytest.mark.parametrize(("timer", "missing"), [("day", [0, 1]), ("normal", [0])])
def test_only_a_change_of_timer_clears_the_presses(timer, missing):
    assert breaks.unready_seats(breaks.set_timer(after(TWO, ready(BEN)), ANN, timer).table.phase, NOW) == missing


def test_only_the_host_changes_the_timer():
    with pytest.raises(refusals.NotHostOfBreak):
        breaks.set_timer(TWO, BEN, "day")


def test_play_goes_on_with_a_fresh_clock_of_the_new_timer():
    table = after(TWO, partial(breaks.set_timer, user=ANN, timer="fast"), ready(ANN), ready(BEN))
    assert clock.after_change(table, resuming(table).table, NOW + 60).deadline == NOW + 60 + 45


def test_play_goes_on_in_a_new_message():
    assert after(TWO, ready(ANN), ready(BEN), resuming).page == TWO.page + 1


def test_a_game_that_everyone_resumes_is_still_ranked():
    assert after(TWO, ready(ANN), ready(BEN), resuming).ranked


@pytest.mark.parametrize("table", [after(TWO, ready(ANN)), after(THREE, ready(ANN)), put_by(with_a_computer(ANN))])
def test_going_on_needs_someone_ready_and_two_seats_in_play(table):
    with pytest.raises(refusals.TooFewReady):
        resuming(table)


def test_one_person_may_go_on_against_a_computer_without_waiting():
    assert not after(put_by(with_a_computer(ANN, BEN)), ready(ANN), resuming).game.paused


def test_the_turn_of_someone_who_did_not_come_back_passes():
    assert WITHOUT_BEN.game.away == (1,)
    assert WITHOUT_BEN.game.turn.seat == 2


def test_they_may_return_but_the_game_stays_unranked():
    table = seats.come_back(WITHOUT_BEN, BEN).table
    assert not table.game.away
    assert not table.ranked


def test_leaving_during_a_break_leaves_the_rest_on_it():
    table = seats.leave(THREE, BEN).table
    assert table.on_break
    assert table.game.seats[1].gone == "left"


def test_the_last_seat_left_on_a_break_wins():
    assert seats.leave(TWO, ANN).table.game.winner == 1


def test_a_host_who_leaves_a_break_passes_the_role_on():
    assert seats.leave(THREE, ANN).table.host == BEN


def test_as_in_play_only_a_moderator_kicks_during_a_break():
    assert CY not in seats.kick(THREE, 9, CY, moderator=True).table.seated
    with pytest.raises(refusals.MayNotKick):
        seats.kick(THREE, ANN, CY, moderator=False)
