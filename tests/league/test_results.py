"""What a finished game meant for each person."""

from functools import partial

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.league.results import Result, has_standard_scoring, results, without_kicked
from bot.table import ending, lobby, seats
from bot.table.table import Options, Player
from tests.support.tables import ANN, BEN, CY, GUILD, NOW, banking, rolling, waiting

BUST = rolling("223466")
GO_OUT = (rolling("666666"), banking)


def played(table, *moves):
    table, log = lobby.start(table, ANN, "salt", 0)
    for move in moves:
        table, events = move(table)
        log = [*log, *events]
    assert table.over
    return results(table, table.game, log, 7, NOW)


def each(field, rows):
    return [getattr(row, field) for row in rows]


def against_computers():
    table = waiting(ANN)
    for character in ("timid", "perfect", "gambler"):
        table = lobby.add_computer(table, ANN, character, [character]).table
    return table


def test_a_winners_result_describes_their_game():
    table = seats.rename(waiting(), Player(ANN, "Ann", username="ann"))
    winner, _ = played(table, rolling("666234"), rolling("234"), BUST, *GO_OUT, BUST)
    assert winner == Result(
        guild_id=GUILD,
        number=7,
        seat=0,
        user_id=ANN,
        name="Ann",
        username="ann",
        game_id=table.id,
        ended=NOW,
        outcome="won",
        place=1,
        ranked=1,
        contested=1,
        fair=1,
        preset="quick",
        computers="",
        score=3000,
        turns=2,
        banked=3000,
        best_turn=3000,
        farkles=1,
        worst_bust=600,
        longest_run=1,
        throws=3,
        expected_farkles=pytest.approx(2 * 1080 / 46_656 + 60 / 216),
    )


def test_all_but_the_winner_lose():
    assert each("outcome", played(waiting(ANN, BEN, CY), BUST, *GO_OUT, BUST, BUST)) == ["lost", "won", "lost"]


def test_leaving_is_told_apart_from_losing():
    assert each("outcome", played(waiting(), partial(seats.leave, user=BEN))) == ["won", "left"]


def test_a_walkover_is_not_contested():
    assert each("contested", played(waiting(), partial(seats.leave, user=BEN))) == [0, 0]


def test_someone_who_was_kicked_is_listed_but_not_counted():
    rows = played(waiting(), partial(seats.kick, by=CY, user=BEN, moderator=True))
    assert each("outcome", rows) == ["won", "kicked"]
    assert each("user_id", without_kicked(rows)) == [ANN]


@pytest.mark.parametrize("table", [waiting(ANN), waiting()])
def test_a_game_that_is_ended_is_void(table):
    assert set(each("outcome", played(table, partial(ending.close, why="ended")))) == {"void"}


def test_a_game_alone_is_practice():
    assert each("outcome", played(waiting(ANN), *GO_OUT)) == ["practice"]


def test_a_game_that_nobody_was_playing_is_unranked():
    assert each("ranked", played(waiting(), *[seats.time_out] * 4)) == [0, 0]


def test_a_loss_by_leaving_stands_when_the_game_is_then_ended():
    _, _, leaver = played(waiting(ANN, BEN, CY), partial(seats.leave, user=CY), partial(ending.close, why="ended"))
    assert leaver.outcome == "left"
    assert leaver.ranked


def test_only_those_who_reached_the_target_are_timed():
    assert each("preset", played(waiting(), *GO_OUT, BUST)) == ["quick", ""]


def test_practice_is_timed():
    assert each("preset", played(waiting(ANN), *GO_OUT)) == ["quick"]


@pytest.mark.parametrize("table", [waiting(target=2000), replace(waiting(), options=Options(hints=True))])
def test_a_game_with_changed_rules_or_hints_is_not_timed(table):
    assert each("preset", played(table, *GO_OUT, BUST)) == ["", ""]


def test_a_game_without_a_winner_is_not_timed():
    assert each("preset", played(waiting(), *GO_OUT, partial(ending.close, why="ended"))) == ["", ""]


def test_forgotten_people_get_negative_ids_of_their_own():
    rows = played(waiting(), *GO_OUT, BUST, partial(seats.forget, user=ANN), partial(seats.forget, user=BEN))
    assert each("user_id", rows) == [-1, -2]


def test_computers_behind_a_person_are_beaten():
    (result,) = played(against_computers(), rolling("666234"), banking, *GO_OUT, BUST, BUST, BUST)
    assert result.beat == "gambler perfect"


def test_computers_ahead_of_a_person_are_lost_to():
    (result,) = played(against_computers(), BUST, *GO_OUT, *GO_OUT, BUST, BUST)
    assert result.lost_to == "perfect timid"


def test_every_computer_at_the_table_is_named():
    (result,) = played(against_computers(), *GO_OUT, BUST, BUST, BUST)
    assert result.computers == "gambler perfect timid"


@pytest.mark.parametrize(("rule", "most"), [("least_bank", 300), ("opening", 1000)])
def test_rules_are_fair_while_they_force_no_more_than_written_ones(rule, most):
    assert has_standard_scoring(replace(PRESETS["classic"], **{rule: most}))
    assert not has_standard_scoring(replace(PRESETS["classic"], **{rule: most + 50}))


def test_a_game_of_so_many_rounds_is_not_timed():
    table = lobby.set_rules(waiting(ANN), ANN, PRESETS["ten-rounds"]).table
    assert each("preset", played(table, *GO_OUT * 10)) == [""]
