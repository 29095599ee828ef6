"""A player's runs of wins."""

import pytest

from bot.league.standing import Career


def streaks(outcomes):
    blank = Career(*[0] * len(Career._fields))
    return blank._replace(wins=[outcome == "W" for outcome in outcomes]).streaks


@pytest.mark.parametrize(("outcomes", "run"), [("", 0), ("WWL", 0), ("WWWLWW", 2)])
def test_the_current_run_is_the_wins_since_the_last_loss(outcomes, run):
    current, _ = streaks(outcomes)
    assert current == run


@pytest.mark.parametrize(("outcomes", "run"), [("", 0), ("LLLW", 1), ("WWWLWW", 3)])
def test_the_longest_run_counts_only_wins(outcomes, run):
    _, longest = streaks(outcomes)
    assert longest == run
