"""Advice, the three characters and the review, through the real engine."""

import json
import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.game import PRESETS
from bot.game.replay import moments
from bot.strategy import opponents, review
from tests.support import simulation
from tests.support.rulesets import short_rule_sets
from tests.support.solved import cached_solve

QUICK = PRESETS["quick"]


def ask(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_known_positions_in_classic(capsys):
    for position, action, win in (
        ("0 0 --turn 0 1 2 2 2 4 5", "roll", 0.508283),
        ("8000 4000 --turn 200 1 3 4 6", "bank", 0.955892),
        ("9000 10500 --turn 1300 1 3 4 5", "roll", 0.458848),
        ("9700 9800 --turn 150 1 3 5 6", "bank", 0.490867),
    ):
        advice = ask(capsys, f"advise --rules classic --target 10000 --scores {position}")
        assert advice["exact"]
        assert advice["moves"][0] == {"keep": [1], "action": action, "win": pytest.approx(win, abs=1e-6)}
    assert {"keep": [1, 5], "action": "bank", "win": pytest.approx(0.098121, abs=1e-6)} in advice["moves"]
    odds = ask(capsys, "odds --rules classic")
    assert odds["first_player"] == pytest.approx(0.528851, abs=1e-6)
    assert odds["farkle"][0] == pytest.approx(4 / 6)


def test_what_is_not_exact_says_so(capsys):
    assert ask(capsys, "advise --rules quick --scores 0 0 155")["exact"]
    assert not ask(capsys, "advise --rules quick --scores 0 0 0 155")["exact"]
    assert not ask(capsys, "advise --rules zilch --target 1000 155")["exact"]


@settings(max_examples=15)
@given(short_rule_sets(), st.integers(0, 1000))
def test_every_character_plays_any_rules_legally_before_a_solve_is_ready(rules, seed):
    characters = ("perfect", "gambler", None, "timid")
    game, log = simulation.play(rules, [partial(opponents.decide, solution=None)] * 4, seed, characters)
    assert game.winner == game.standings[0]
    assert all(
        0 <= decision.made.value <= decision.best.value <= 1 + 1e-9
        for decision in review.decisions([*moments(log)], None)
    )


def test_simulated_games_are_won_as_often_as_the_table_says():
    rules = PRESETS["quick"]
    solved = cached_solve(rules)
    players = [partial(simulation.perfect, solved)] * 2
    won = sum(simulation.play(rules, players, seed)[0].winner == 0 for seed in range(200))
    assert won / 200 == pytest.approx(solved[0, 0], abs=0.07)  # two standard deviations


def test_perfect_play_has_no_mistakes_and_beats_careless_play():
    solved = cached_solve(QUICK)
    won = 0
    for seed in range(60):
        players = [partial(simulation.careless, random.Random(seed)), partial(simulation.perfect, solved)]
        game, log = simulation.play(QUICK, players, seed)
        careless, perfect = review.verdict([*moments(log)], solved).forms
        assert perfect.sound == perfect.decisions
        assert careless.sound <= careless.decisions
        won += game.winner
    assert won > 36


def test_luck_averages_out():
    logs = [simulation.play(QUICK, [simulation.most_points], seed)[1] for seed in range(150)]
    lucks = [review.verdict([*moments(log)], None).forms[0].luck for log in logs]
    assert min(lucks) < -1000 < 1000 < max(lucks)
    assert abs(sum(lucks) / len(lucks)) < 300
