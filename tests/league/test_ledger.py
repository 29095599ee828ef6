"""Totals add up, ratings cannot be farmed, and records compare like with like."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.league.ledger import Ledger, Rating, Total, group_by_game
from bot.league.results import Result, has_standard_scoring
from bot.table.clock import DAY
from tests.support.tables import NOW, TODAY


def game(*outcomes, users=(1, 2, 3), ended=0, **changes):
    row = Result(1, 1, 0, 0, "name", 1, ended, "won", 1, 1, 1, 1, "", "", 10_000, 20, 10_000, 900, 2, 400, 1, 50, 5.0)
    seats = enumerate(zip(outcomes, users, strict=False))
    return [
        replace(row, seat=seat, place=seat + 1, user_id=user, outcome=how, **changes) for seat, (how, user) in seats
    ]


def duel(**changes):
    return game("won", "lost", **changes)


def ledger_of(*played):
    ledger = Ledger()
    for each in played:
        ledger.add(each)
    return ledger


def total(ledger, user=1, period="all", preset=""):
    return ledger.totals[period, preset, user]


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
    assert has_standard_scoring(replace(PRESETS["classic"], **change)) == fair


@pytest.mark.parametrize(
    ("field", "value"), [("games", 3), ("wins", 2), ("farkles", 6), ("fair_farkles", 6), ("rated", 3)]
)
def test_counts_add_up_over_games(field, value):
    assert getattr(total(ledger_of(duel(), game("lost", "won"), duel())), field) == value


@pytest.mark.parametrize("field", ["best_turn", "worst_bust", "longest_run"])
def test_a_record_is_the_highest_of_any_game(field):
    assert getattr(total(ledger_of(*(duel(**{field: value}) for value in (100, 300, 200)))), field) == 300


def test_fewest_turns_is_the_lowest_under_its_preset():
    ledger = ledger_of(*(game("practice", ranked=0, preset="quick", turns=turns) for turns in (9, 7, 8)))
    assert total(ledger, preset="quick") == Total(1, "all", "quick", 1, "name", fewest_turns=7)


def test_a_month_counts_only_its_own_games():
    assert total(ledger_of(duel(date=TODAY - 31), duel(date=TODAY)), period="2027-01").games == 1


@pytest.mark.parametrize("field", ["mu", "sigma", "rated"])
def test_a_month_carries_the_current_rating(field):
    ledger = ledger_of(duel(date=TODAY - 31), duel(date=TODAY))
    assert getattr(total(ledger, period="2027-01"), field) == getattr(total(ledger), field)


def test_a_void_game_counts_only_against_whoever_left():
    ledger = Ledger()
    assert list(ledger.add(game("void", "void", "left"))) == [2]
    assert {user for (_, _, user), each in ledger.totals.items() if each.games} == {3}


def test_a_rating_is_a_thousand_and_forty_for_each_point_of_the_mean():
    assert Total(1, "all", "", 1, mu=27.5).rating == 1100


def test_each_rated_game_adds_a_point_to_the_history():
    ledger = ledger_of(duel(number=5))
    assert ledger.ratings == [Rating(1, user, 5, total(ledger, user).rating) for user in (1, 2)]


def test_a_second_win_over_the_same_person_gains_less():
    ledger = Ledger()
    first, second = (new - old for old, new in (ledger.add(duel())[0] for _ in range(2)))
    assert 0 < second < first


def test_a_ledger_carries_on_from_stored_totals():
    assert Ledger(ledger_of(duel()).totals.values()).add(duel()) == ledger_of(duel()).add(duel())


@pytest.mark.parametrize(("later", "rated"), [(DAY - 1, False), (DAY, True)])
def test_three_stored_meetings_stop_a_rating_for_a_day(later, rated):
    recent = [result for number in range(3) for result in duel(number=number, ended=NOW)]
    assert bool(Ledger(recent=recent).add(duel(ended=NOW + later))) == rated


@pytest.mark.parametrize("earlier", [game("void", "void"), duel(ranked=0)])
def test_void_and_unranked_games_are_not_meetings(earlier):
    assert ledger_of(*[earlier] * 3).add(duel())


def test_quitting_costs_even_after_three_meetings():
    assert list(ledger_of(*[duel()] * 3).add(game("won", "left"))) == [1]


def test_a_quitter_does_not_beat_another_quitter():
    changes = Ledger().add(game("won", "left", "left"))
    assert changes[1] == changes[2]


def test_results_are_grouped_by_their_games_number():
    assert list(group_by_game([*duel(number=1), *duel(number=2)])) == [duel(number=1), duel(number=2)]


def test_a_rating_grows_more_certain_with_each_game():
    assert total(ledger_of(duel(), duel())).sigma < total(ledger_of(duel())).sigma
