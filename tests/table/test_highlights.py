"""How loud a bust is, and which banks are cheered."""

import pytest

from bot.game.state import Seat, Turn
from bot.table import highlights, play, seats
from bot.table.table import Record
from tests.support.tables import after, banking, mover, playing, rolling


def bust(points, **details):
    return Record(Turn(0, 6, points, end="farkled"), Seat(), 1, **details)


def banked(table, *turns):
    """Give the cheer for the last of these turns, each of which is its throws with spaces between."""
    for throws in turns:
        table = after(table, *map(rolling, throws.split()), banking)
    return table.records[-1].cheer


@pytest.mark.parametrize(("points", "level"), [(0, 0), (200, 0), (250, 1), (350, 1), (400, 2), (750, 2), (800, 3)])
def test_a_bust_is_louder_the_more_it_loses(points, level):
    assert highlights.loudness(bust(points)) == level


@pytest.mark.parametrize(("points", "level"), [(100, 1), (800, 3)])
def test_a_bust_on_a_losing_last_turn_is_a_level_louder(points, level):
    assert highlights.loudness(bust(points, beaten=True, lead=-points)) == level


def test_throwing_away_a_winning_bank_is_loudest():
    assert highlights.is_loudest(bust(100, beaten=True, lead=-50))


def test_a_forced_throw_did_not_throw_the_game_away():
    assert not highlights.is_loudest(bust(100, beaten=True, lead=-50, forced=True))


def test_a_bank_is_never_the_loudest_bust():
    assert not highlights.is_loudest(Record(Turn(0, 6, 800, end="banked"), Seat(), 1))


@pytest.mark.parametrize(
    ("rules", "throws", "forced"),
    [
        ({}, "223466", True),
        ({"opening": 150}, "123346 22346", True),
        ({"opening": 100}, "123346 22346", False),
        ({"must_roll_hot": True}, "123456 223466", False),
        ({"must_roll_hot": True}, "223344 223466", True),
        ({"must_roll_hot": True}, "123346 22346", False),
        ({}, "123456 223466", False),
    ],
)
def test_a_bust_is_forced_when_there_was_no_bank_to_take(rules, throws, forced):
    assert after(playing(**rules), *map(rolling, throws.split())).records[-1].forced == forced


@pytest.mark.parametrize(
    ("throws", "cheer"),
    [
        ("222222", "six"),
        ("222223", "five"),
        ("122222", "five"),
        ("222234", None),
        ("123456", None),
        ("123456 123456", "hot"),
        ("222333", "big"),
    ],
)
def test_a_rare_or_big_turn_is_cheered(throws, cheer):
    assert banked(playing(target=10_000), throws) == cheer


def test_a_bank_made_by_the_clock_is_not_cheered():
    assert after(playing(), rolling("222333"), seats.time_out).records[-1].cheer is None


def test_taking_the_lead_from_2500_behind_is_a_comeback():
    assert banked(playing(target=10_000), "666666", "555234", "123346", "666666") == "comeback"


def test_a_comeback_is_cheered_once():
    assert banked(playing(target=10_000), "222333", "666666", "666234", "666234") is None


@pytest.mark.parametrize(("target", "cheer"), [(750, "lead"), (800, None)])
def test_taking_the_lead_is_cheered_in_the_last_fifth_of_the_way(target, cheer):
    assert banked(playing(target=target), "523346", "666234") == cheer


@pytest.mark.parametrize(("rounds", "cheer"), [(1, "lead"), (2, None)])
def test_taking_the_lead_is_cheered_in_the_last_fifth_of_the_rounds(rounds, cheer):
    assert banked(playing(1, 2, 3, ending="rounds", rounds=rounds), "555234", "666234") == cheer


@pytest.mark.parametrize("turns", [["666234"], ["666234", "666234"]])
def test_breaking_or_making_a_tie_is_not_taking_the_lead(turns):
    assert banked(playing(target=700), *turns) is None


def test_going_second_is_no_comeback():
    assert banked(playing(target=10_000), "222333", "666666") != "comeback"


def test_a_bust_after_passing_up_a_bank_for_a_smaller_keep_is_not_forced():
    table = after(playing(opening=500), rolling("666123"))
    table = play.keep_least(table, **mover(table), throw=lambda *_: (2, 2, 3, 4, 6)).table
    assert not table.records[-1].forced


@pytest.mark.parametrize(("yells", "seat"), [({}, None), ({0: 2}, None), ({0: 3, 1: 3}, None), ({0: 3, 2: 4}, 2)])
def test_the_loudest_heckler_has_three_yells_and_no_equal(yells, seat):
    assert highlights.loudest_heckler(yells) == seat
