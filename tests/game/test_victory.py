"""How a game was won."""

from functools import partial

import pytest

from bot.game import victory
from bot.table import seats
from tests.support.tables import ANN, BEN, CY, after, banking, playing, rolling
from tests.table.test_all_at_once import BUST, all_at_once, turns


def in_turns(table, *throws):
    for throw in throws:
        table = after(table, rolling(throw), *([] if throw == BUST else [banking]))
    return table


def won(table):
    return (table.game.winner, *victory.of(table.game, table.game.winner))


@pytest.mark.parametrize(
    ("throws", "expected"),
    [
        (("555234", "666234"), (1, "passed", 0, 100)),
        (("666234", "555234"), (0, "held_off", 1, 100)),
        (("666234", BUST), (0, "held_off", 1, 600)),
        (("666666", BUST), (0, "margin", 1, 3000)),
        (("666234", "666234"), (0, "tie", 1, 0)),
    ],
)
def test_a_last_turn_passes_falls_short_or_ties(throws, expected):
    assert won(in_turns(playing(target=500), *throws)) == expected


def test_nobody_is_held_off_if_the_last_turn_was_a_third_players():
    assert won(in_turns(playing(ANN, BEN, CY, target=500), "555234", "666234", BUST)) == (1, "margin", 0, 100)


@pytest.mark.parametrize(("ending", "manner"), [("at_once", "margin"), ("exactly", "exact")])
def test_a_win_at_once_has_no_last_turn(ending, manner):
    assert won(in_turns(playing(target=500, ending=ending), "122346", "555234")) == (1, manner, 0, 400)


def test_a_leader_who_adds_to_the_lead_in_the_last_round_passes_nobody():
    table = in_turns(playing(ending="rounds", rounds=2), "122346", "666234", "122346", "122346")
    assert won(table) == (1, "margin", 0, 500)


def test_a_rival_who_led_only_by_pressing_first_is_not_passed():
    table = turns(all_at_once(ANN, BEN, ending="rounds", rounds=1), ann="555234", ben="666234")
    assert won(table) == (1, "margin", 0, 100)


def test_the_runner_up_passes_whoever_leads_by_then():
    table = turns(all_at_once(target=500), ann="555234", ben="444236", cy=BUST)
    assert won(turns(turns(table, cy="666234"), ben="333246")) == (1, "passed", 2, 100)


def test_the_last_one_left_has_no_rival():
    assert won(after(playing(), partial(seats.leave, user=ANN))) == (1, "last_left", None, 0)
