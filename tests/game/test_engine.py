import random
from functools import partial, reduce

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game import PRESETS, audit, dice, engine
from bot.game import events as e
from bot.game.refusals import IllegalMove, RoundsBegun
from bot.game.replay import apply, begin, moments, replay
from tests.support import simulation
from tests.support.rulesets import short_rule_sets

BUST = "223466"


class Match:
    def __init__(self, seats=2, preset="quick", first=0, absence="away", **changes):
        self.game = begin(e.Started(replace(PRESETS[preset], **changes), (None,) * seats, first, absence))

    def do(self, move, *arguments):
        self.game = reduce(apply, move(self.game, *arguments), self.game)
        return self

    def roll(self, throw):
        kept = self.game.keeps[0].dice if self.game.keeps else ()
        return self.do(engine.roll, kept, lambda *_: tuple(map(int, throw)))

    def turns(self, *throws):
        for throw in throws:
            if self.roll(throw).game.keeps and not self.game.over:
                self.do(engine.bank, self.game.keeps[0].dice)
        return self

    @property
    def scores(self):
        return [seat.score for seat in self.game.seats]


@given(short_rule_sets() | st.sampled_from(list(PRESETS.values())), st.integers(1, 4), st.integers(0, 10**6))
def test_every_game_ends_always_has_a_move_and_replays_from_its_stored_log(rules, seats, seed):
    game, log = simulation.play(rules, [partial(simulation.careless, random.Random(seed))] * seats, seed)
    assert replay(msgspec.json.decode(msgspec.json.encode(log), type=list[e.Event])) == game
    assert game.seats[game.winner].score == max(seat.score for seat in game.seats)
    for (_, event, after), following in zip(moments(log), log[1:], strict=False):
        assert all(seat.score >= 0 for seat in after.seats)
        if isinstance(event, e.Threw):
            assert bool(after.keeps) != isinstance(following, e.Farkled)


def test_a_combination_counts_only_within_one_throw():
    assert Match().roll("523346").turns("55234").scores == [150, 0]


def test_the_opening_applies_once_and_a_farkle_never_closes_a_player():
    match = Match(preset="classic").roll("444236")
    with pytest.raises(IllegalMove):
        match.do(engine.bank, (4, 4, 4))
    assert match.turns("123", BUST, BUST, BUST, "523346").scores == [550, 0]


def test_everyone_else_gets_exactly_one_last_turn_whoever_began():
    match = Match(3, first=1).turns(BUST, "666666", "666666")
    assert not match.game.over
    assert match.game.turn.seat == 1
    assert match.turns(BUST).game.winner == 2  # seat 0 only tied, and started no further round


def test_five_dice_must_pass_the_target():
    match = Match(preset="five", target=1000).turns("11123")
    assert match.game.out is None
    assert match.turns("22346", "52234").game.out == 0


def test_first_to_the_target_wins_at_once():
    assert Match(3, "tavern").turns("111111").game.winner == 0


def test_fixed_rounds_and_nobody_scoring():
    match = Match(3, "ten-rounds", first=2, rounds=2).turns(*[BUST] * 5)
    assert not match.game.over
    assert match.turns(BUST).game.winner == 0


@pytest.mark.parametrize("ending", [(engine.time_out,), (engine.leave, 2, "left")])
def test_a_last_turn_that_times_out_or_is_left_counts_as_taken(ending):
    game = Match(3).turns("666666", BUST).do(*ending).game
    assert game.over
    assert game.winner == 0
    assert game.seats[0].turns == 1


def test_last_turns_are_played_though_whoever_went_out_leaves():
    match = Match(3).turns("666666").do(engine.leave, 0, "left").turns("123346")
    assert not match.game.over
    assert match.turns(BUST).game.winner == 1


def test_the_last_seat_left_wins_at_once():
    assert Match().turns("666666").do(engine.leave, 0, "left").game.winner == 1


def test_three_farkles_cost_the_penalty_then_the_count_restarts_and_stops_at_zero():
    match = Match(1, "classic", penalty=500).turns("666123", BUST, BUST, BUST)
    assert match.scores == [200]
    assert match.turns(BUST, BUST).scores == [200]
    assert match.turns(BUST).scores == [0]
    assert match.turns("523346").scores == [50]


def test_the_least_bank_and_forced_hot_dice():
    assert not Match(preset="zilch").roll("115234").game.best_bank
    assert Match(must_roll_hot=True).roll("111555").game.best_bank.dice != (1, 1, 1, 5, 5, 5)


def test_piggyback():
    match = Match(preset="classic", piggyback=True).turns("666234")
    assert not match.game.piggyback  # not opened yet
    match.turns("555234")
    assert match.game.piggyback.points == 500
    assert match.game.piggyback.dice == 3
    match.do(engine.take_over, lambda _, count: (1, 2, 3)[:count]).do(engine.bank, (1,))
    assert match.scores == [1200, 500]
    match.do(engine.take_over, lambda _, count: (2, 3, 4)[:count])
    assert match.scores == [1200, 500]
    assert match.game.piggyback is None
    assert match.turns("111555").game.piggyback.dice == 6


def test_nobody_joins_late_under_fixed_rounds():
    match = Match(preset="ten-rounds")
    assert engine.join(match.game)
    with pytest.raises(RoundsBegun):
        engine.join(match.turns(BUST, BUST).game)


def test_a_second_timeout_that_banks_the_winning_score_still_wins():
    assert Match(preset="tavern").do(engine.time_out).turns(BUST).roll("111111").do(engine.time_out).game.winner == 0


def away(seats, **changes):
    """Give a match in which seat 0 leads, and has just missed its second turn."""
    others = [BUST] * (seats - 1)
    return Match(seats, **changes).turns("666234", *others).do(engine.time_out).turns(*others).do(engine.time_out)


def test_under_the_old_rule_two_missed_turns_lose_the_seat():
    assert away(2, absence="out").game.winner == 1


@pytest.mark.parametrize(("returns", "winner"), [(True, 0), (False, 1)])
def test_whoever_returns_is_placed_by_score_and_whoever_does_not_has_left(returns, winner):
    match = away(3, ending="rounds", rounds=4).turns("123346", BUST, BUST)
    if returns:
        match.do(engine.come_back, 0)
    game = match.turns(BUST).game
    assert game.winner == winner
    assert game.seats[0].gone == (None if returns else "absent")


def test_the_last_turn_of_someone_who_is_away_passes():
    assert away(3).turns("666666", BUST).game.winner == 1


def test_nobody_wins_when_the_last_person_present_leaves():
    game = away(2).do(engine.leave, 1, "left").game
    assert game.over
    assert game.winner is None


def test_someone_who_has_not_moved_wins_a_pause_only_by_showing_up():
    match = Match().do(engine.time_out).do(engine.time_out).do(engine.time_out)
    assert engine.time_out(match.game)[-1] == e.Ended(None)
    assert match.do(engine.come_back, 1).do(engine.time_out).game.winner == 1


def test_nobody_wins_a_single_round_that_nobody_played():
    game = Match(ending="rounds", rounds=1).do(engine.time_out).do(engine.time_out).game
    assert game.over
    assert game.winner is None


@given(short_rule_sets(), st.integers(2, 4), st.randoms(use_true_random=True))
def test_any_comings_and_goings_verify_and_nobody_who_is_away_moves_or_wins(rules, seats, luck):
    secret = bytes(32)
    log = [e.Started(rules, (None,) * seats, 0, "away")]
    game = begin(log[0])
    cup = partial(dice.throw, dice.mix(secret, ""))
    while not game.over:
        assert game.turn.seat not in game.away
        if game.awaited and luck.random() < 0.3:
            events = engine.come_back(game, luck.choice(game.awaited))
        elif luck.random() < 0.03:
            events = engine.leave(game, luck.choice(game.playing), "left")
        elif game.paused or luck.random() < 0.4:
            events = engine.time_out(game)
        else:
            events = simulation.make(game, simulation.most_points(game), cup)
        game = reduce(apply, events, game)
        log = [*log, *events]
    assert game.winner in (None, *game.playing)
    scores = [seat.score for seat in game.seats]
    export = audit.Export("faarkle-1", dice.commitment(secret), secret.hex(), "", [""] * seats, scores, log)
    assert audit.verify(audit.read(audit.write(export))) == game
