"""The reason given for a move is the one that decides its position."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.state import Game, Seat, Throw, Turn
from bot.strategy import coach, reasons
from bot.strategy.counterfactuals import counterfactuals
from bot.strategy.moves import Move
from bot.strategy.reasons import Reason

QUICK = PRESETS["quick"]


def position(scores, so_far, dice, rules=QUICK, run=0, turns=9):
    seats = [Seat(score=score, opened=score > 0, scored_at=seat, turns=turns) for seat, score in enumerate(scores)]
    seats[0] = replace(seats[0], run=run)
    out = next((seat for seat, score in enumerate(scores) if score >= rules.goal), None)
    owed = () if out is None else tuple(seat for seat in range(len(scores)) if seat != out)
    throw = Throw(tuple(map(int, dice)))
    return Game(rules, tuple(seats), 0, Turn(0, len(dice), so_far, (throw,)), out=out, owed=owed)


def explained(game, solution):
    moves = coach.advise(game, solution)
    other = next(move for move in moves if move.action != moves[0].action)
    return reasons.why(moves[0], other, coach.alternatives(game, solution, moves[0]))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (position([2300, 3000], 200, "12"), Reason("chasing", 750)),
        (position([2900, 3000], 100, "12346"), Reason("chasing", 150)),
        (position([0, 2900], 300, "123"), Reason("behind", 2900)),
        (position([2900], 0, "122346"), Reason("target", 100)),
        (position([1000, 1000], 0, "122346"), None),
        (position([1000, 1000], 100, "1234", replace(QUICK, penalty=1000), run=2), Reason("penalty", 1000)),
        (position([500, 500], 900, "12346", replace(QUICK, piggyback=True)), Reason("piggyback")),
    ],
)
def test_a_position_gets_its_own_reason(game, reason, solved):
    assert explained(game, solved["quick"]) == reason


def test_piggyback_changes_nothing_while_the_next_player_has_not_opened(solved):
    plain = position([1000, 0], 0, "123456", PRESETS["classic"])
    game = replace(plain, rules=replace(plain.rules, piggyback=True))
    assert coach.advise(game, solved["classic"]) == coach.advise(plain, solved["classic"])
    assert reasons.offer_left(game, Move("bank", (1, 2, 3, 4, 5, 6))) is None


@pytest.mark.parametrize(
    ("scores", "level"), [([1000, 950, 0], [1000, 1000, 0]), ([1000, 2000, 1500, 500], [1000, 1000, 1000, 500])]
)
def test_taking_the_lead_away_leaves_those_behind_where_they_are(scores, level):
    ((_, without),) = counterfactuals(position(scores, 0, "122346", PRESETS["classic"]))
    assert [seat.score for seat in without.seats] == level


def test_a_win_at_once_is_not_certain_while_rivals_finish_the_round():
    in_turns = position([2900, 2900], 0, "122346", replace(QUICK, ending="at_once"))
    together = replace(in_turns, all_at_once=True)
    assert coach.advise(in_turns, None)[0] == Move("bank", (1,), 1)
    assert max(move.value for move in coach.advise(together, None)) < 0.9


def test_a_cause_whose_absence_only_ties_the_moves_is_no_reason():
    best, other = Move("bank", (1,)), Move("roll", (1,))
    tied = {best[:2]: 0.5, other[:2]: 0.5}
    reversed_ = {best[:2]: 0.4, other[:2]: 0.5}
    assert reasons.why(best, other, {Reason("piggyback"): tied}) is None
    assert reasons.why(best, other, {Reason("piggyback"): tied, Reason("ahead", 50): reversed_}) == Reason("ahead", 50)
