"""Places, wins and crowns."""

import pytest
from msgspec.structs import replace

from bot.contest.contest import new_race
from bot.contest.entries import Entry, assign_places, finalize, finishers, standings
from bot.game import PRESETS
from bot.game.rules import Named
from bot.table.server import Server
from bot.table.table import Venue
from tests.support.tables import GUILD, NOW, TODAY


def contest(kind="race", turns=10, **house_rules):
    origin = Named("", replace(PRESETS["classic"], **house_rules))
    return replace(new_race(1, Venue(GUILD, 1), Server(), origin, NOW, 600, turns), kind=kind)


def entry(user, score, turns=10):
    return Entry(1, user, user, GUILD, "race", TODAY, TODAY, "name", "username", score=score, turns=turns, started=1)


def field(*scores, turns=10):
    return [entry(user, score, turns) for user, score in enumerate(scores, 1)]


def wins(contest, entries, hidden=()):
    return {each.user_id: each.won_at for each in finalize(contest, entries, hidden, NOW) if each.won_at}


def crowns(contest, entries, hidden=()):
    return {each.user_id: each.crowned_at for each in finalize(contest, entries, hidden, NOW) if each.crowned_at}


def test_the_highest_score_is_listed_first():
    assert [each.score for each in assign_places(field(100, 300, 200))] == [300, 200, 100]


def test_equal_scores_share_the_higher_place():
    assert [each.place for each in assign_places(field(300, 200, 200, 100))] == [1, 2, 2, 4]


def test_equal_scores_are_listed_in_the_order_of_entry():
    assert [each.user_id for each in assign_places(reversed(field(200, 200)))] == [1, 2]


@pytest.mark.parametrize(("turns", "count"), [(0, 0), (1, 0), (9, 0), (10, 1)])
def test_a_finisher_has_played_every_turn(turns, count):
    assert finishers(contest(), [entry(1, 500, turns)]) == count


@pytest.mark.parametrize("kind", ["race", "night"])
def test_the_best_of_three_finishers_wins(kind):
    assert wins(contest(kind), field(100, 300, 200)) == {2: NOW}


def test_a_tie_at_the_top_shares_the_win():
    assert wins(contest(), field(300, 300, 200)) == {1: NOW, 2: NOW}


def test_two_finishers_and_someone_who_played_one_turn_make_no_win():
    assert not wins(contest(), [*field(300, 200), entry(3, 100, turns=1)])


def test_a_race_of_nine_turns_is_no_win():
    assert not wins(contest(turns=9), field(300, 200, 100, turns=9))


def test_a_race_with_house_scoring_is_no_win():
    assert not wins(contest(straight=5000), field(300, 200, 100))


def test_a_daily_is_no_win():
    assert not wins(contest("daily"), field(300, 200, 100))


def test_a_night_crowns_its_winner():
    assert crowns(contest("night"), field(100, 300, 200)) == {2: NOW}


def test_a_night_crowns_under_house_scoring_too():
    assert crowns(contest("night", straight=5000), field(100, 300, 200)) == {2: NOW}


def test_a_night_with_two_finishers_crowns_nobody():
    assert not crowns(contest("night"), field(300, 200))


def test_a_race_crowns_nobody():
    assert not crowns(contest(), field(300, 200, 100))


def test_three_who_score_nothing_win_nothing():
    assert not wins(contest("night"), field(0, 0, 0))
    assert not crowns(contest("night"), field(0, 0, 0))


def test_the_win_and_the_crown_of_someone_hidden_go_to_the_next():
    assert wins(contest("night"), field(300, 200, 100), hidden={1}) == {2: NOW}
    assert crowns(contest("night"), field(300, 200, 100), hidden={1}) == {2: NOW}


def test_counting_again_takes_back_a_crown():
    first = finalize(contest("night"), field(300, 200, 100), {1}, NOW)
    assert crowns(contest("night"), first) == {1: NOW}


def test_those_below_someone_hidden_move_up():
    assert {each.user_id: each.place for each in standings(field(300, 200, 100), {2})} == {1: 1, 3: 2}


def test_someone_who_has_not_thrown_is_listed_while_they_still_can():
    assert standings([replace(entry(1, 0, turns=0), started=0)], ())


def test_someone_who_never_threw_ends_with_no_place():
    (final,) = finalize(contest("daily"), [replace(entry(1, 0, turns=0), started=0)], (), NOW)
    assert final.place == 0
