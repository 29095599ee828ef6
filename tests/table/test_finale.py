"""The end of an all-at-once game, and its clock and speech."""

from functools import partial, reduce

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, audit, dice, engine
from bot.game import events as e
from bot.game.flow import switch_to
from bot.game.replay import apply, begin
from bot.table import clock, modes, play, refusals, seats
from bot.table.keys import OwnKey
from bot.table.table import Player
from tests.support import simulation
from tests.support.tables import ANN, BEN, CY, NOW, after
from tests.table.test_all_at_once import BUST, DEE, all_at_once, rolls, turns


def ann_went_out():
    """Return a table at which Ann has gone out on 600, and Ben is the runner-up on 400."""
    return turns(all_at_once(ANN, BEN, CY, DEE, target=500), ann="666234", ben="444236", cy="122346", dee=BUST)


def with_timer(table, timer):
    return clock.restart(replace(table, options=replace(table.options, timer=timer)), NOW)


def second_round():
    return turns(all_at_once(ANN, BEN, CY, DEE), ann=BUST, ben=BUST, cy=BUST, dee=BUST)


def test_the_runner_up_goes_last_even_if_the_others_pass_them():
    table = turns(ann_went_out(), cy="666666", dee="555234")
    assert (table.game.movers, table.game.to_lead, modes.of(table)) == ([1], 2750, modes.FINALE)


def test_of_equal_runners_up_the_first_to_that_score_goes_last():
    assert turns(all_at_once(target=500), cy="122346", ben="122346", ann="666234").game.runner_up == 2


def test_with_two_seats_the_last_turn_follows_at_once_with_new_dice():
    before = all_at_once(ANN, BEN, target=500)
    game = turns(before, ann="666234", ben=BUST).game
    assert game.in_finale
    assert dice.number_in(game, 0) != dice.number_in(before.game.seen_by(1), 0)


def test_nobody_takes_the_place_of_a_runner_up_who_leaves():
    assert turns(seats.leave(ann_went_out(), BEN).table, cy=BUST, dee=BUST).game.winner == 0


def test_someone_who_is_away_is_not_the_runner_up():
    table = turns(all_at_once(ANN, BEN, CY, target=500), ann=BUST, ben="444236", cy=BUST)
    table = after(turns(table, ann="666234", cy=BUST), seats.time_out)
    assert (table.game.away, table.game.movers, table.game.in_finale) == ((1,), [2], True)


def test_a_last_turn_that_times_out_keeps_its_score_after_an_earlier_miss():
    table = turns(all_at_once(target=500), ann="666234", ben="444236")
    table = after(table, rolls(CY, "122346"), lambda table: play.advance(table, engine.time_out(table.game)))
    table = after(table, rolls(CY, "666666"), seats.time_out)
    assert turns(table, ben=BUST).game.winner == 2


@pytest.mark.parametrize(("user", "refusal"), [(ANN, refusals.NoTurnLeft), (BEN, refusals.GoesLast)])
def test_those_who_sit_out_the_last_round_are_told_why(user, refusal):
    with pytest.raises(refusal):
        rolls(user, BUST)(ann_went_out())


def test_a_game_from_before_the_ruling_ends_together_and_verifies():
    key = OwnKey("00" * 32, "salt")
    log = [e.Started(replace(PRESETS["quick"], target=500), (None,) * 3, 0, absence="away", all_at_once=True)]
    game = begin(log[0])
    while not game.over:
        theirs = game.seen_by(game.movers[0])
        move = simulation.most_points(theirs)
        events = [*switch_to(game, theirs.turn.seat), *simulation.make(theirs, move, key.cup(theirs, dice.throw))]
        game = reduce(apply, events, game)
        log += events
    last_round = [event for event in log if isinstance(event, e.RoundBegan)][-1]
    assert {*last_round.seats} == {0, 1, 2} - {game.out}
    scores = [seat.score for seat in game.seats]
    written = audit.write(audit.Export("faarkle-1", key.hash, key.secret, key.salt, [""] * 3, scores, log))
    assert b"runner_up" not in written
    assert audit.verify(audit.read(written)) == game


def test_stragglers_get_thirty_seconds_once_more_than_half_have_finished():
    half = turns(second_round(), ann=BUST, ben=BUST)
    assert clock.time_limit(half) == 120
    assert clock.after_change(half, turns(half, cy=BUST), NOW).deadline == NOW + 30


def test_a_departure_that_leaves_a_straggler_starts_their_thirty_seconds():
    half = turns(second_round(), ann=BUST, ben=BUST)
    assert clock.after_change(half, seats.leave(half, CY).table, NOW).deadline == NOW + 30


def test_nobody_is_a_straggler_in_the_first_round_a_day_game_or_the_finale():
    assert clock.time_limit(turns(all_at_once(), ann=BUST, ben=BUST)) == 120
    assert clock.time_limit(turns(with_timer(second_round(), "day"), ann=BUST, ben=BUST, cy=BUST)) == clock.DAY
    assert clock.time_limit(turns(ann_went_out(), cy=BUST, dee=BUST)) == 120


def test_a_straggler_gets_time_back_after_an_outage_or_a_delay():
    table = clock.restart(turns(second_round(), ann=BUST, ben=BUST, cy=BUST), NOW)
    assert clock.credit_outage(table, NOW + 20, NOW + 500).table.deadline == NOW + 530
    assert clock.credit_delay(table, 10, NOW + 20, new_page=False).table.deadline == NOW + 40


def test_a_day_starts_again_for_someone_who_joins_or_comes_back():
    table = with_timer(turns(all_at_once(), ann=BUST), "day")
    late = NOW + clock.DAY - 300
    assert clock.after_change(table, seats.join(table, Player(DEE, "Dee")).table, late).deadline == late + clock.DAY
    away = with_timer(after(turns(all_at_once(), ann=BUST, ben=BUST), seats.time_out), "day")
    back = after(away, partial(seats.come_back, user=CY))
    assert clock.after_change(away, back, late).deadline == late + clock.DAY


@pytest.mark.parametrize(("first_throw", "spoken"), [("333246", False), ("444236", True)])
def test_a_bust_is_spoken_from_400(first_throw, spoken):
    table = after(all_at_once(), rolls(ANN, first_throw), rolls(ANN, "234"))
    assert modes.of(table).is_spoken(table.records[-1]) == spoken


def test_a_bust_that_loses_the_game_is_spoken():
    table = turns(turns(ann_went_out(), cy="122346", dee="122346"), ben=BUST)
    assert modes.of(table).is_spoken(table.records[-1])
