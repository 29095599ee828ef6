"""Ratings cannot be farmed, and records compare like with like."""

from datetime import date

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.league.ledger import Ledger
from bot.league.periods import periods
from bot.league.results import Result, is_fair
from bot.table.clock import DAY


def game(*outcomes, users=(1, 2, 3), ended=0, **changes):
    row = Result(1, 1, 0, 0, "name", 1, ended, "won", 1, 1, 1, 1, "", "", 10_000, 20, 10_000, 900, 2, 400, 1, 50, 5.0)
    seats = enumerate(zip(outcomes, users, strict=False))
    return [
        replace(row, seat=seat, place=seat + 1, user_id=user, outcome=how, **changes) for seat, (how, user) in seats
    ]


def test_any_number_of_players_is_rated_by_place():
    changes = Ledger().add(game("won", "lost", "lost"))
    assert changes[0][1] > changes[1][1] > changes[2][1]
    assert changes[0][1] > changes[0][0] == changes[2][0] > changes[2][1]


def test_beating_the_same_friend_all_night_counts_three_times():
    ledger = Ledger()
    assert [bool(ledger.add(game("won", "lost", ended=minute * 60))) for minute in range(20)] == [True] * 3 + [
        False
    ] * 17
    assert ledger.add(game("won", "lost", users=(1, 9), ended=1300))
    assert ledger.add(game("won", "lost", ended=2 * DAY))
    assert ledger.totals["all", "", 1].wins == 22


def test_quitting_early_costs_the_quitter_and_gives_the_winner_nothing():
    changes = Ledger().add(game("won", "left", contested=0))
    assert list(changes) == [1]
    assert changes[1][1] < changes[1][0]


def test_an_unranked_game_counts_for_nothing():
    ledger = Ledger()
    assert not ledger.add(game("won", "lost", ranked=0))
    assert not ledger.totals


def test_inflated_rules_count_wins_but_set_no_records():
    ledger = Ledger()
    ledger.add(game("won", "lost", fair=0))
    total = ledger.totals["all", "", 1]
    assert total.wins == 1
    assert total.best_turn == 0
    assert total.worst_bust == 0
    assert total.fair_farkles == 0


@pytest.mark.parametrize(
    ("change", "fair"),
    [({"straight": 5000}, False), ({"piggyback": True}, False), ({"least_bank": 2000}, False), ({"target": 500}, True)],
)
def test_which_rules_are_fair(change, fair):
    assert is_fair(replace(PRESETS["classic"], **change)) == fair


def test_a_week_runs_across_the_new_year():
    assert periods(date(2027, 1, 1).toordinal()) == {"week": "2026-W53", "month": "2027-01", "all": "all"}
