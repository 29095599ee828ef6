"""A season's points and its champion."""

from datetime import date

import pytest
from msgspec.structs import replace

from bot.contest.entries import Entry
from bot.contest.season import awards, champions, contest_points, first_date, month_of, named, totals

MARCH = month_of(date(2026, 3, 1).toordinal())  # which begins on a Sunday


def field(*scores, kind="daily", contest=1, on=date(2026, 3, 10)):
    day = on.toordinal()
    return [
        Entry(contest, user, contest * 100 + user, 1, kind, day, day, "name", "username", score=score, turns=10)
        for user, score in enumerate(scores, 1)
    ]


def night(contest, day, *scores, month=3):
    return field(*scores or (300, 200, 100), kind="night", contest=contest, on=date(2026, month, day))


def test_months_are_numbered_without_a_gap_over_the_new_year():
    december = month_of(date(2025, 12, 31).toordinal())
    assert first_date(december + 1) == date(2026, 1, 1).toordinal()


@pytest.mark.parametrize(("kind", "points"), [("daily", [10, 7, 5, 3, 2, 1, 1]), ("night", [30, 21, 15, 9, 6, 3, 3])])
def test_each_place_has_its_points(kind, points):
    assert contest_points(field(700, 600, 500, 400, 300, 200, 100, kind=kind), ()) == dict(enumerate(points, 1))


def test_a_race_gives_no_points():
    assert not contest_points(field(300, 200, 100, kind="race"), ())


def test_equal_scores_share_the_higher_place():
    assert contest_points(field(300, 300, 100), ()) == {1: 10, 2: 10, 3: 5}


def test_with_two_finishers_each_gets_the_last_column():
    assert contest_points(field(300, 200), ()) == {1: 1, 2: 1}


def test_someone_who_scored_nothing_is_no_finisher():
    assert contest_points(field(300, 200, 0), ()) == {1: 1, 2: 1}


def test_someone_who_left_a_turn_unplayed_takes_no_place():
    best, *others = field(400, 300, 200, 100)
    assert contest_points([replace(best, turns=9), *others], ()) == {2: 10, 3: 7, 4: 5}


def test_someone_hidden_takes_no_place_and_those_below_move_up():
    assert contest_points(field(300, 200, 100), {1}) == {2: 10, 3: 7}


def test_a_deleted_entry_keeps_its_place_but_is_on_no_board():
    best, *others = field(300, 200, 100)
    assert named(contest_points([replace(best, user_id=-5), *others], ())) == {2: 7, 3: 5}


def test_a_contest_belongs_to_the_month_in_which_it_opened():
    entries = [*field(100, contest=1, on=date(2026, 2, 28)), *field(100, contest=2, on=date(2026, 3, 1))]
    assert list(awards(entries, MARCH, ())) == [2]


def test_only_the_first_night_of_a_week_from_monday_gives_points():
    assert list(awards([*night(1, 2), *night(2, 8), *night(3, 9)], MARCH, ())) == [1, 3]


def test_a_night_with_two_finishers_gives_nothing_and_leaves_the_week_open():
    assert list(awards([*night(1, 2, 300, 200), *night(2, 3)], MARCH, ())) == [2]


def test_a_weeks_first_night_may_have_been_in_the_month_before():
    assert not awards([*night(1, 27, month=2), *night(2, 1)], MARCH, ())


def test_dailies_and_nights_add_up():
    entries = [*field(100, 200, 300, contest=1), *field(100, 200, 300, contest=2), *night(3, 10)]
    assert totals(awards(entries, MARCH, ()).values()) == {1: 40, 2: 35, 3: 35}


def test_most_points_is_champion():
    assert champions({1: 5, 2: 10, 3: 7}) == [2]


def test_a_tie_shares_the_title():
    assert champions({1: 10, 2: 10, 3: 7}) == [1, 2]


def test_two_people_make_no_champion():
    assert not champions({1: 10, 2: 7})


def test_someone_who_deleted_their_data_is_never_champion():
    assert champions({-5: 10, 2: 7, 3: 5}) == [2]
