"""The trend in someone's skill, and their milestones."""

import random

import pytest

from bot.league.progress import (
    BestDaily,
    BestTurn,
    DailyScore,
    FirstOverPar,
    FirstWin,
    PersonalBests,
    Streak,
    Trend,
    daily_milestone,
    ended_streak,
    table_milestone,
    trend,
)


def day(score=3000, par=5000, streak=2):
    return DailyScore(1, score, par, streak)


def test_too_few_decisions_tell_nothing_however_large_the_change():
    assert trend([]) is None
    assert trend([(99, 0), (500, 500)]) is None


@pytest.mark.parametrize(("sound", "direction"), [(90, "rising"), (50, "falling"), (75, "steady")])
def test_the_later_games_are_compared_with_the_earlier(sound, direction):
    assert trend([(100, 70), (100, sound)]) == Trend(direction, 0.7, sound / 100)


def test_games_without_a_decision_do_not_shift_the_halves():
    assert trend([(0, 0), (0, 0), (100, 70), (100, 90)]).direction == "rising"


def test_a_perfect_player_is_steady():
    assert trend([(100, 100)] * 2).direction == "steady"


def test_chance_alone_is_seldom_called_a_trend():
    chance = random.Random(1)
    careers = [[(25, sum(chance.random() < 0.7 for _ in range(25))) for _ in range(20)] for _ in range(300)]
    assert sum(trend(games).direction != "steady" for games in careers) < 25


@pytest.mark.parametrize("days", [7, 30, 100, 365])
def test_a_round_streak_is_marked_on_its_day_alone(days):
    assert daily_milestone(day(streak=days), [day()]) == Streak(days)
    assert daily_milestone(day(streak=days + 1), [day()]) is None


def test_only_the_first_day_over_par_is_marked():
    assert daily_milestone(day(5050), [day()]) == FirstOverPar()
    assert daily_milestone(day(5050), [day(6000)]) is None


def test_level_with_par_or_without_one_is_not_over_it():
    assert not day(5000).over_par
    assert not day(par=None).over_par


def test_a_personal_best_must_beat_an_earlier_score():
    assert daily_milestone(day(3050), [day(3000), day(100)]) == BestDaily(3000)
    assert daily_milestone(day(3000), [day(3000)]) is None
    assert daily_milestone(day(3000), []) is None


def test_an_ended_streak_is_mentioned_only_on_the_first_day_back():
    assert ended_streak(day(streak=1), [day(streak=5)]) == 5
    assert not ended_streak(day(streak=2), [day(streak=5), day(streak=1)])
    assert not ended_streak(day(streak=1), [day(streak=5), day(streak=1)])
    assert not ended_streak(day(streak=1), [])


def test_a_first_win_names_each_new_computer_once_and_comes_before_a_best_turn():
    before = PersonalBests(100, {"timid"})
    assert table_milestone(900, ["perfect", "timid", "perfect"], before) == FirstWin(["perfect"])


def test_a_best_turn_must_beat_an_earlier_one():
    assert table_milestone(900, [], PersonalBests(850, set())) == BestTurn(900)
    assert table_milestone(900, [], PersonalBests(900, set())) is None
    assert table_milestone(900, [], PersonalBests(0, set())) is None
