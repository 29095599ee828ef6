"""Opening, entering and finishing a contest."""

import pytest
from msgspec.structs import replace

from bot.contest.contest import check_entry, finish, new_daily, new_race, start_entry
from bot.contest.refusals import EntriesClosed, RaceFull
from bot.game import PRESETS
from bot.game import events as e
from bot.game.rules import Named
from bot.table.calendar import Calendar, Day
from bot.table.keys import ContestKey
from bot.table.server import Server
from bot.table.table import ContestRef, Options, Venue
from tests.support.tables import ANN, GUILD, NOW, TODAY, waiting

PLACE = Venue(GUILD, 1)
HOUSE = Named("house", replace(PRESETS["zilch"], opening=350, piggyback=True))
DAY = Day(TODAY, 12, NOW + 1000)
SECRET = "ab" * 32


def race():
    return new_race(7, PLACE, Server(), HOUSE, NOW, 600, turns=3)


def daily():
    return new_daily(8, PLACE, DAY, SECRET)


def entrant(contest):
    return start_entry(contest, waiting(ANN), "salt").table


def test_a_race_keeps_its_rules_but_for_the_ending_and_piggyback():
    assert race().rules == replace(HOUSE.rules, ending="rounds", rounds=3, piggyback=False)


def test_a_race_has_ten_turns_unless_its_host_says_otherwise():
    assert new_race(7, PLACE, Server(), HOUSE, NOW, 600).rules.rounds == 10


def test_a_race_remembers_its_length_for_a_rematch():
    assert race().length == 600


def test_a_race_belongs_to_the_day_in_its_servers_zone():
    server = Server(calendar=Calendar("Pacific/Pago_Pago"))
    assert new_race(7, PLACE, server, HOUSE, NOW, 600).day.date == TODAY - 1


def test_a_race_in_a_quiet_server_is_quiet():
    assert new_race(7, PLACE, Server(quiet=True), HOUSE, NOW, 600).quiet


@pytest.mark.parametrize("make", [race, daily])
def test_a_contest_is_held_where_it_was_opened(make):
    assert make().venue == PLACE


def test_the_daily_is_ten_turns_of_classic_with_no_opening():
    assert daily().rules == replace(PRESETS["classic"], opening=0, ending="rounds", rounds=10)


@pytest.mark.parametrize(("make", "closes"), [(race, NOW + 600), (daily, DAY.ends)])
def test_entries_are_taken_until_the_moment_of_closing(make, closes):
    check_entry(make(), 0, closes - 1)
    with pytest.raises(EntriesClosed):
        check_entry(make(), 0, closes)


@pytest.mark.parametrize(("make", "ends"), [(race, NOW + 600), (daily, DAY.ends + 30 * 60)])
def test_moves_stop_as_a_race_closes_and_half_an_hour_after_a_daily_does(make, ends):
    assert make().taking_moves(ends - 1)
    assert not make().taking_moves(ends)


@pytest.mark.parametrize("status", ["closing", "closed"])
def test_a_contest_that_has_been_stopped_takes_nothing(status):
    assert not replace(race(), status=status).taking_entries(NOW)
    assert not replace(race(), status=status).taking_moves(NOW)


def test_a_race_holds_five_hundred():
    check_entry(race(), 499, NOW)
    with pytest.raises(RaceFull):
        check_entry(race(), 500, NOW)


def test_the_daily_is_never_full():
    check_entry(daily(), 100_000, NOW)


def test_an_entrant_starts_at_once_under_the_contests_rules():
    assert start_entry(race(), waiting(ANN), "salt").events == [e.Started(race().rules, (None,), 0, "away")]


def test_an_entrants_table_is_quiet_and_untimed():
    assert entrant(race()).options == Options(timer=None, quiet=True)


@pytest.mark.parametrize(("make", "ref"), [(race, ContestRef(7, "race")), (daily, ContestRef(8, "daily"))])
def test_an_entrants_table_names_its_contest(make, ref):
    assert entrant(make()).contest == ref


@pytest.mark.parametrize(("make", "origin"), [(race, HOUSE), (daily, Named("classic", PRESETS["classic"]))])
def test_an_entrants_table_names_the_set_that_its_rules_came_from(make, origin):
    contest = make()
    ending = {"ending": "rounds", "rounds": contest.rules.rounds, "piggyback": False}  # which is no edit of the set
    assert entrant(contest).origin == Named(origin.name, replace(origin.rules, **ending))


def test_a_racer_has_dice_of_their_own():
    assert entrant(race()).dice == replace(waiting().dice, salt="salt")


def test_the_dailys_dice_are_the_days_and_are_sealed_until_play_stops():
    assert entrant(daily()).dice == ContestKey(SECRET, "day 12", DAY.ends + 30 * 60)


def test_finish_stops_entries_now_and_moves_after_the_grace():
    assert finish(race(), NOW + 10, 120) == replace(race(), closes=NOW + 10, ends=NOW + 130)


def test_a_second_finish_gives_no_more_time():
    finished = finish(race(), NOW + 10, 120)
    assert finish(finished, NOW + 60, 120) == finished
