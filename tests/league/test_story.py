"""What a log says of each seat."""

from functools import partial

import pytest

from bot.league.story import story
from bot.table import lobby, seats
from bot.table.table import Player
from tests.support.tables import ANN, CY, banking, rolling, waiting

BUST = rolling("223466")


def told(*moves):
    table, log = lobby.start(waiting(target=10_000), ANN, "salt", 0)
    for move in moves:
        table, events = move(table)
        log = [*log, *events]
    return story(log)


def bank(faces):
    return rolling(faces), banking


def alone(*turns):
    """Give the story of these turns, against someone who always busts."""
    return told(*(move for turn in turns for move in (*turn, BUST)))[0]


def mixed():
    return alone([rolling("555234"), rolling("234")], [BUST], bank("666234"), [BUST], bank("155234"))


def test_the_score_is_noted_after_each_turn():
    assert mixed().scores == [0, 0, 600, 600, 800]


def test_busts_are_noted_by_turn():
    assert mixed().busts == [0, 1, 3]


def test_banks_add_up():
    assert mixed().banked == 800


def test_the_best_turn_is_the_largest_bank():
    assert mixed().best_turn == 600


def test_the_worst_bust_is_the_most_lost():
    assert mixed().worst_bust == 500


def test_a_bank_ends_a_run_of_farkles():
    assert mixed().longest_run == 2


def test_every_throw_is_counted():
    assert mixed().throws == 6


def test_expected_farkles_add_up_the_chance_of_each_throw():
    assert mixed().expected_farkles == pytest.approx(5 * 1080 / 46_656 + 60 / 216)


def test_a_latecomer_is_noted_with_the_rounds_that_they_missed():
    assert [run.joined for run in told(BUST, BUST, partial(seats.join, player=Player(CY, "Cy")))] == [0, 0, 1]


def test_a_comeback_is_the_worst_deficit_that_became_a_lead():
    assert told(*bank("666234"), BUST, BUST, *bank("555234"), BUST, *bank("555234"))[1].comeback == 600


def test_taking_the_lead_clears_the_deficit():
    assert told(*bank("555234"), BUST, BUST, *bank("666234"))[1].deficit == 0


def test_closing_the_gap_is_no_comeback():
    assert told(*bank("666234"), *bank("555234"))[1].comeback == 0


def test_going_second_in_the_first_round_is_no_comeback():
    assert told(*bank("555234"), *bank("666234"))[1].comeback == 0
