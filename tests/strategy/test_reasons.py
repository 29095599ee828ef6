"""The reason given for a move is the one that decides its position."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.state import Game, Seat, Throw, Turn
from bot.strategy import coach, reasons
from bot.strategy.puzzles import Puzzle
from bot.strategy.reasons import Reason
from bot.words.language import ENGLISH
from cogs.farkle.coach.reasons import why
from cogs.farkle.coach.screens import situation

QUICK = PRESETS["quick"]
RULES = [
    QUICK,
    replace(QUICK, opening=500),
    replace(QUICK, penalty=1000),
    replace(QUICK, piggyback=True),
    PRESETS["ten-rounds"],
]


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
    return reasons.why(game, moves[0], other, coach.alternatives(game, solution))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (position([2300, 3000], 200, "12"), Reason("loses", 450)),
        (position([2900, 3000], 100, "12346"), Reason("wins")),
        (position([0, 2900], 300, "123"), Reason("rival_near", 100)),
        (position([2900, 2900], 0, "122346"), Reason("out_too_soon", 100)),
        (position([1000, 1000], 0, "122346"), Reason("odds")),
        (position([1000, 1000], 100, "1234", replace(QUICK, penalty=1000), run=2), Reason("penalty", 1000)),
    ],
)
def test_a_position_gets_its_own_reason(game, reason, solved):
    assert explained(game, solved["quick"]) == reason


def test_advice_that_differs_from_when_to_bank_names_a_score_or_a_rule_that_the_puzzle_shows(solved):
    chance = random.Random(1)
    causes = Counter()
    while causes.total() < 600:
        rules = chance.choice(RULES)
        scores = [chance.randrange(0, 3000, 50) * (chance.random() < 0.8)]
        scores += [chance.randrange(0, 3500, 50) for _ in range(chance.randrange(3))]
        dice = "".join(chance.choices("123456", k=chance.randint(1, 6)))
        game = position(scores, chance.randrange(0, 700, 50), dice, rules, chance.randrange(3), chance.choice([3, 9]))
        game = replace(game, out=None, owed=()) if rules.end.fixed_rounds else game
        if not game.keeps or sum(score >= rules.goal for score in scores) > 1:
            continue
        solution = solved["quick"] if rules.end.has_target and not game.practice else None
        moves = coach.advise(game, solution)
        best = moves[0]
        if not (other := Puzzle(game, moves, best, exact=False).wrong_move_to_compare(chance.choice(moves))):
            continue
        alternatives = coach.alternatives(game, solution)
        cause, points = reasons.why(game, best, other, alternatives)
        causes[cause] += 1
        differs = reasons.usual_action(game, best, alternatives.bank_from) != best.action
        assert not (differs and cause == "odds"), game
        assert points >= 0
        assert why(game, best, other, alternatives, ENGLISH)
        if clue := {
            "penalty": "third running",
            "opening": "first bank",
            "piggyback": "take over",
            "thin_lead": "Still to play",
        }.get(cause):
            assert clue in " ".join(situation(game, ENGLISH))
    assert {"odds", "wins", "loses", "ahead", "behind", "rival_near", "penalty", "piggyback", "opening"} <= set(causes)
