"""The rulings on an exact finish."""

from itertools import product

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, codes, engine, score, selection
from bot.game import events as e
from bot.game.refusals import IllegalMove
from bot.game.rules import differences
from bot.game.state import Game, Offer, Seat, Throw, Turn
from tests.support.rulesets import independent_score

FRENCH = PRESETS["cinq-mille"]


def position(banked, throw="", turn=0, **changes):
    dice = tuple(map(int, throw))
    seats = (Seat(score=banked, opened=banked > 0), Seat())
    state = Turn(0, len(dice) or 5, turn, (Throw(dice),) if dice else ())
    return Game(replace(FRENCH, **changes), seats, 0, state)


def throwing(faces):
    return lambda *_: tuple(map(int, faces))


def test_only_keeps_that_fit_are_legal():
    game = position(4900, "11533")
    assert [keep.dice for keep in game.keeps] == [(1,), (5,)]
    with pytest.raises(IllegalMove):
        engine.bank(game, (1, 1))


def test_landing_on_the_target_wins_at_once():
    assert engine.bank(position(4900, "11533"), (1,))[-1] == e.Ended(0)


def test_a_throw_that_scores_only_past_the_target_is_a_farkle():
    events = engine.roll(position(4850, "12346"), (1,), throwing("1234"))
    assert e.Farkled(100, 0) in events


@pytest.mark.parametrize(
    ("game", "kept"),
    [
        (position(0, "55523", target=500), (5, 5, 5)),
        (position(4900, "12346", least_bank=300), (1,)),
        (position(4250, "12345"), (1, 2, 3, 4, 5)),
    ],
    ids=["opening", "least bank", "hot dice"],
)
def test_a_keep_that_lands_may_be_banked_whatever_else_forbids_it(game, kept):
    assert engine.bank(game, kept)[-1] == e.Ended(0)


@pytest.mark.parametrize(("points", "offered"), [(450, True), (500, False), (550, False)])
def test_a_turn_may_be_taken_over_only_while_it_holds_fewer_points_than_are_needed(points, offered):
    game = replace(position(4500, piggyback=True), offer=Offer(1, points, 2))
    assert bool(game.piggyback) == offered


def test_passing_the_target_does_not_apply():
    passing = replace(FRENCH, pass_target=True)
    assert passing.goal == 5000
    assert differences(passing, FRENCH) == []


def test_dice_that_would_pass_the_target_cannot_be_tapped():
    game = position(4850, "11222")
    assert selection.tappable(game.rules, game.turn.dice, (), game.room) == {1}
    assert selection.tap(game.rules, game.turn.dice, (0,), 1, game.room) is None


def test_the_farkle_chance_counts_throws_that_are_too_many():
    game = position(4850, "12346")
    without_a_five = sum(5 not in throw for throw in product(range(1, 7), repeat=4))
    assert game.farkle_chance(game.keeps[0]) == pytest.approx(without_a_five / 6**4)


@pytest.mark.parametrize(
    ("changes", "dice", "points"),
    [({}, (2,) * 5, 10_000), ({}, (2,) * 4, None), ({"all_alike": 500}, (1,) * 5, 1200), ({"dice": 6}, (2,) * 5, None)],
)
def test_all_the_dice_alike_score_their_own_value_or_their_best_split(changes, dice, points):
    rules = replace(PRESETS["diez-mil"], **changes)
    assert score(rules, dice) == points
    assert independent_score(rules, dice) == points


@pytest.mark.parametrize("name", ["diez-mil", "cinq-mille"])
def test_the_presets_have_codes(name):
    assert codes.named(codes.encode(PRESETS[name])).name == name
