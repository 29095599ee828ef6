"""A table whose rounds are played all at once, as a value."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game import PRESETS, audit, dice
from bot.game import events as e
from bot.game.refusals import Refusal
from bot.game.replay import moments, replay
from bot.game.state import Seat
from bot.table import breaks, checks, clock, ending, headlines, lobby, pages, play, refusals, seats
from bot.table.table import Player, Table
from tests.support import simulation
from tests.support.rulesets import short_rule_sets
from tests.support.tables import ANN, BEN, CY, NOW, after, waiting

BUST = "223466"
DEE = 44


def start(table):
    return lobby.start(table, table.host, "salt", 1, all_at_once=True)


def all_at_once(*users, **rules):
    return clock.restart(start(waiting(*users or (ANN, BEN, CY), **rules)).table, NOW)


def rolls(user, faces, step=None):
    def move(table):
        seen = table.game.step if step is None else step
        return play.roll_best(table, user, seen, lambda *_: tuple(map(int, faces)))

    return move


def banks(user):
    return lambda table: play.bank_best(table, user, table.game.step)


def turns(table, **faces):
    """Play one throw for each person named, in that order, and bank it unless it is a farkle."""
    for name, throw in faces.items():
        user = {"ann": ANN, "ben": BEN, "cy": CY, "dee": DEE}[name]
        table = after(table, rolls(user, throw), *([] if throw == BUST else [banks(user)]))
    return table


def scores(table):
    return [seat.score for seat in table.game.seats]


def test_a_round_ends_only_when_everyone_has_banked_or_farkled():
    table = turns(all_at_once(), cy="666234", ann=BUST)
    assert (table.game.round, table.game.movers, table.page) == (1, [1], 1)
    with pytest.raises(refusals.RoundGoesOn):
        rolls(CY, BUST)(table)
    table = turns(table, ben="122346")
    assert (table.game.round, table.game.movers, table.page) == (2, [0, 1, 2], 2)
    assert [record.turn.seat for record in pages.records_of_past_page(table, 1)] == [2, 0, 1]


def test_a_press_counts_whatever_the_others_have_done_since_its_card():
    table = after(all_at_once(), rolls(ANN, "122346", 0), rolls(BEN, "522346", 0), rolls(CY, BUST, 0))
    assert table.game.thrown == 3


def test_a_press_from_before_ones_own_throw_does_not_count():
    table = after(all_at_once(), rolls(BEN, "522346"), rolls(ANN, "122346", 1))
    for move in (rolls(ANN, "12346", 1), partial(play.bank_best, user=ANN, step=1)):
        with pytest.raises(refusals.ThrowOver):
            move(table)


def test_going_out_finishes_the_round_and_then_the_rest_play_before_the_runner_up():
    table = turns(all_at_once(target=500), ann="555234")
    assert table.game.out is None
    table = turns(table, ben="666234", cy=BUST)
    assert (table.game.out, table.game.movers) == (1, [2])
    table = turns(table, cy="555234", ann="222346")
    assert (table.game.winner, scores(table)) == (0, [700, 600, 500])


@pytest.mark.parametrize(("ending", "winner"), [("at_once", 1), ("exactly", 0)])
def test_a_win_at_once_lets_the_round_finish_and_no_other_begin(ending, winner):
    table = turns(all_at_once(target=500, ending=ending), ann="555234", cy=BUST)
    assert not table.over
    assert turns(table, ben="666234" if ending == "at_once" else "555234").game.winner == winner


def test_a_tie_goes_to_whoever_banked_first_though_they_threw_later():
    table = after(all_at_once(ending="rounds", rounds=1), rolls(ANN, "666234"), rolls(CY, "666234"), rolls(BEN, BUST))
    assert after(table, banks(CY), banks(ANN)).game.winner == 2


def test_a_timeout_ends_every_unfinished_turn():
    table = after(turns(all_at_once(), ann="122346"), rolls(BEN, "666234"), seats.time_out)
    assert scores(table) == [100, 600, 0]
    assert sorted(table.game.away) == [1, 2]
    assert table.game.awaited == table.game.away  # the one who played need not show that they are here


def test_those_who_are_away_get_a_pause_and_their_last_turn():
    table = after(turns(all_at_once(target=500), ann="666234"), seats.time_out)
    assert table.game.paused
    assert seats.come_back(table, CY).table.game.movers == [2]
    assert seats.come_back(table, BEN).table.game.movers == [1]


def test_a_timeout_that_goes_out_makes_nobody_away():
    table = after(turns(all_at_once(target=500), ben=BUST, cy=BUST), rolls(ANN, "666234"), seats.time_out)
    assert turns(table, cy=BUST, ben=BUST).game.winner == 0


def test_nobody_goes_out_on_the_score_of_someone_who_left():
    table = seats.leave(turns(all_at_once(target=500), ann="666234"), ANN).table
    assert turns(table, ben="122346", cy=BUST).game.out is None


def test_a_game_is_kept_when_everyone_stops_with_points_on_the_table():
    assert after(all_at_once(), *(rolls(user, "666234") for user in (ANN, BEN, CY)), seats.time_out).on_break


def test_nobody_loses_when_everyone_has_stopped_playing():
    assert after(turns(all_at_once(), ann="122346", ben=BUST, cy=BUST), seats.time_out).on_break


def test_missing_the_last_round_leaves_the_result_to_the_scores():
    table = turns(all_at_once(ending="rounds", rounds=2), ann="666234", ben="122346", cy=BUST)
    assert after(turns(table, cy=BUST), seats.time_out).game.winner == 0


@pytest.mark.parametrize(("timer", "restarts"), [("normal", True), ("day", False)])
def test_any_move_starts_the_clock_again_except_in_a_game_of_days(timer, restarts):
    table = all_at_once()
    table = replace(table, options=replace(table.options, timer=timer))
    assert (clock.after_change(table, turns(table, ben=BUST), NOW + 10).deadline != table.deadline) == restarts


def test_a_latecomer_joins_the_round_under_way():
    table = seats.join(turns(all_at_once(ANN, BEN), ann=BUST), Player(CY, "Cy")).table
    assert turns(table, ben=BUST).game.movers == [2]


def test_the_round_ends_when_the_last_one_that_it_waits_for_leaves():
    assert seats.leave(turns(all_at_once(), ann=BUST, cy=BUST), BEN).table.game.round == 2


def test_piggyback_and_hints_do_not_apply():
    table = lobby.set_hints(waiting(piggyback=True), ANN, hints=True).table
    table = start(table).table
    assert not table.rules.piggyback
    assert table.ranked


def test_dice_tapped_in_private_are_ones_own_and_last_for_one_throw():
    table = after(all_at_once(), rolls(ANN, "155234"), rolls(BEN, "155234"))
    table = play.tap(table, ANN, table.game.step, 1, hold=True).table
    assert [play.keep_for_roll(checks.seen_by(table, seat)).dice for seat in (0, 1)] == [(5,), (1, 5, 5)]
    table = play.roll(table, ANN, table.game.step, lambda *_: (1, 5, 2, 3, 3)).table
    assert not checks.seen_by(table, 0).held


def test_a_computer_goes_by_the_scores_at_the_start_of_the_round():
    opening = turns(all_at_once(ANN, BEN, CY, DEE, target=500), ann="666234", ben=BUST, cy=BUST, dee="122346")
    seen = turns(opening, ben="666666").game.seen_by(2).as_the_round_opened
    assert [seat.score for seat in seen.seats] == scores(opening)
    assert (seen.to_lead, seen.turns_left(1)) == (650, 1)


def test_the_order_of_presses_changes_nobodys_dice():
    def thrown(order):
        table = all_at_once()
        for user in order:
            table = play.roll_best(table, user, table.game.step, dice.throw).table
        return {turn.seat: turn.throws[0].dice for turn in table.game.turns}

    assert thrown([ANN, BEN, CY]) == thrown([CY, ANN, BEN])
    assert len(set(thrown([ANN, BEN, CY]).values())) == 3


def anything(table, chance):
    """Give one thing that could happen next."""
    user = chance.choice([player.user for player in table.players])
    step = table.game.step - chance.choice([0, 0, 0, 1, 3])
    if table.on_break:
        table = after(
            table, *(partial(breaks.mark_ready, user=each, now=NOW) for each in table.seated if chance.random() < 0.9)
        )
        return breaks.resume(table, NOW)
    if table.computer_to_move:
        game = table.game.seen_by(table.game.computer_to_move)
        action, kept, _ = simulation.careless(chance, game)
        return play.computer_move(table, game.turn.seat, game.step, action, kept, dice.throw)
    moves = {
        partial(play.roll_best, user=user, step=step, throw=dice.throw): 30,
        partial(play.keep_least, user=user, step=step, throw=dice.throw): 10,
        partial(play.bank_best, user=user, step=step): 40,
        partial(seats.come_back, user=user): 10,
        partial(ending.ask_for_break, user=user): 3,
        seats.time_out: 2,
        partial(seats.join, player=Player(chance.randrange(100, 200), "Late")): 0.5,
        partial(seats.leave, user=user): 0.3,
    }
    return chance.choices(list(moves), list(moves.values()))[0](table) if user else None


@settings(max_examples=60)
@given(
    short_rule_sets() | st.sampled_from(list(PRESETS.values())),
    st.integers(2, 5),
    st.integers(0, 2),
    st.integers(0, 10**6),
)
def test_any_interleaving_ends_replays_verifies_and_adds_up(rules, people, computers, seed):
    chance = random.Random(seed)
    table = lobby.set_rules(waiting(*range(1, people + 1)), 1, rules).table
    for name in "XY"[:computers]:
        table = lobby.add_computer(table, 1, "timid", [name]).table
    table, log = start(table)
    for _ in range(50_000):
        with suppress(Refusal):
            table, events = anything(table, chance) or (table, [])
            log += events
        if table.over:
            break
        if chance.random() < 0.02:  # a restart
            table = msgspec.json.decode(msgspec.json.encode(table), type=Table)
        assert table.game.movers or table.game.paused
    assert table.over
    assert replay(log) == table.game
    sums = Counter()
    for before, event, _ in moments(log):
        sums[before.turn.seat] += event.points if isinstance(event, e.Banked) else -getattr(event, "penalty", 0)
    assert scores(table) == [sums[seat] for seat in range(len(table.players))]
    key = table.dice
    export = audit.Export("faarkle-1", key.hash, key.secret, key.salt, [""] * len(table.players), scores(table), log)
    assert audit.verify(audit.read(audit.write(export))) == table.game


def in_the_last_of_ten_rounds(*scores, ben_run):
    """Return a table at which Ann and Ben have these scores, a turn each to play, and a penalty of 500 in force."""
    table = all_at_once(ANN, BEN, ending="rounds", penalty=500, opening=0)
    ann, ben = (Seat(score=score, opened=True, turns=9) for score in scores)
    game = replace(table.game, seats=(ann, replace(ben, run=ben_run)), round=10)
    return replace(table, phase=replace(table.phase, game=game))


def test_a_last_bust_is_not_called_beaten_while_a_rivals_penalty_could_yet_win_it_the_game():
    table = turns(in_the_last_of_ten_rounds(3000, 3200, ben_run=2), ann=BUST)
    assert not table.records[0].beaten
    table = turns(table, ben=BUST)
    assert table.game.winner == 0
    assert [(record.beaten, record.lead) for record in table.records] == [(False, 300), (True, -300)]


def test_a_last_bust_is_called_beaten_at_once_when_nothing_can_save_it():
    assert turns(in_the_last_of_ten_rounds(3000, 3200, ben_run=0), ann=BUST).records[0].beaten


def test_a_leaders_last_bust_is_called_beaten_once_they_are_passed():
    table = turns(in_the_last_of_ten_rounds(3200, 3000, ben_run=0), ann=BUST, ben="666234")
    assert (table.records[0].beaten, table.records[0].lead) == (True, -400)


def test_a_cheer_for_taking_the_lead_is_withdrawn_once_the_lead_is_lost_in_that_round():
    table = turns(in_the_last_of_ten_rounds(3000, 3200, ben_run=0), ann="555234")
    assert table.records[0].cheer == "lead"
    assert turns(table, ben="666234").records[0].cheer is None


def test_a_new_leader_heads_the_card_only_while_they_lead():
    table = turns(all_at_once(ANN, BEN, CY, DEE), ann="666234")
    assert headlines.latest(table, table.game, table.game.step).kind == "new_leader"
    game = replace(table.game, seats=(Seat(score=100), Seat(score=200), Seat(), Seat()))
    assert headlines.latest(table, game, game.step) is None


def test_a_card_that_is_behind_is_headed_by_the_bust_of_its_own_step():
    table = turns(all_at_once(), ann=BUST)
    step = table.game.step
    table = turns(table, ben=BUST)
    assert headlines.latest(table, table.game, step).bust.turn.seat == 0


def test_a_bank_heads_the_card_no_longer_once_its_player_has_had_another_turn():
    table = turns(all_at_once(), ann="123456", ben="666234", cy="555234")
    assert headlines.latest(table, table.game, table.game.step).turn.points == 1500
    table = turns(table, ann="555234")
    assert headlines.latest(table, table.game, table.game.step) is None
