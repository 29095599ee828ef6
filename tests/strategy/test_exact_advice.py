"""Advice, luck and the computers under an exact finish."""

from functools import partial

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game import events as e
from bot.game.odds import throws
from bot.game.replay import apply, moments
from bot.game.state import Game, Seat, Throw, Turn
from bot.league.story import story
from bot.strategy import coach, opponents, review
from bot.strategy.moves import Move
from tests.support import simulation
from tests.support.solved import cached_solve

RULES = replace(PRESETS["cinq-mille"], target=1500)
SOLUTION = cached_solve(RULES)


def position(mine, theirs, throw=()):
    seats = tuple(Seat(score=score, opened=score > 0) for score in (mine, theirs))
    return Game(RULES, seats, 0, Turn(0, 5, 0, (Throw(throw),) if throw else ()))


@pytest.mark.parametrize(("mine", "theirs"), [(0, 0), (750, 1400), (1450, 1450), (1300, 0)])
def test_advice_at_the_start_of_a_turn_is_the_solved_chance(mine, theirs):
    game = position(mine, theirs)
    assert coach.advise(game, SOLUTION)[0].value == pytest.approx(SOLUTION[mine // 50, theirs // 50], abs=1e-5)
    assert coach.is_exact(game, SOLUTION)


def test_the_keep_that_lands_is_advised_and_wins():
    assert coach.advise(position(1400, 1450, (1, 1, 5, 3, 3)), SOLUTION)[0] == ("bank", (1,), 1.0)


@pytest.mark.parametrize("mine", [800, 1350, 1450])
def test_luck_averages_nothing_over_every_throw(mine):
    game = position(mine, 0)
    luck = (ways * review._luck(game, apply(game, e.Threw(dice))) for dice, ways in throws(5).items())
    assert sum(luck) / 6**5 == pytest.approx(0, abs=1e-6)


def test_a_perfect_game_has_no_mistakes():
    _, log = simulation.play(RULES, [partial(simulation.perfect, SOLUTION)] * 2, seed=3)
    verdict = review.verdict(list(moments(log)), SOLUTION)
    assert verdict.exact
    assert verdict.mistakes == [[], []]


def test_expected_farkles_count_throws_that_are_too_many():
    start = e.Started(replace(RULES, target=500, opening=0), (None,), 0)
    banked = [e.Threw((4, 4, 4, 5, 2)), e.Kept((4, 4, 4, 5), 450), e.Banked(450), e.Began(0, 2)]
    before = story([start, *banked])[0].expected_farkles
    after = story([start, *banked, e.Threw((1, 2, 2, 3, 3))])[0].expected_farkles
    assert after - before == pytest.approx((5 / 6) ** 5)


def never_banking(game):
    return Move("roll", game.keeps[0].dice if game.keeps else ())


@pytest.mark.parametrize("character", ["perfect", "gambler", "timid"])
def test_every_computer_lands_on_the_target(character):
    computer = partial(opponents.decide, solution=SOLUTION)
    game, _ = simulation.play(RULES, [computer, never_banking], 1, (character, None))
    assert game.seats[0].score == 1500
