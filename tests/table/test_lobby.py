"""The host's moves before the start."""

from functools import partial

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.rules import Named, change
from bot.table import lobby, refusals
from bot.table.table import Player
from tests.support.tables import ANN, BEN, CY, after, waiting

FIVE_DICE = change(PRESETS["quick"], "dice", 5)
INVITING = replace(waiting(), phase=replace(waiting().phase, invited=(CY,)))


def with_rules(table, *edits):
    return after(table, *(partial(lobby.set_rules, user=ANN, rules=rules) for rules in edits))


def with_computer(table):
    return lobby.add_computer(table, ANN, "timid", ["Tim", "Tom"]).table


def test_a_guest_may_not_start():
    with pytest.raises(refusals.NotHost):
        lobby.start(waiting(), BEN, "salt", 0)


def test_the_host_edits_the_rules():
    assert with_rules(waiting(), FIVE_DICE).rules == FIVE_DICE


def test_the_sixth_die_brings_back_its_combinations_and_keeps_other_edits():
    edited = replace(FIVE_DICE, target=5000)
    assert with_rules(waiting(), FIVE_DICE, edited, replace(edited, dice=6)).rules == replace(
        PRESETS["quick"], target=5000
    )


def test_a_combination_that_came_back_can_be_turned_off():
    off = replace(PRESETS["quick"], straight=0)
    assert with_rules(waiting(), FIVE_DICE, PRESETS["quick"], off).rules == off


def test_beginning_from_a_set_takes_its_rules_and_name():
    origin = Named("five", PRESETS["five"])
    table = lobby.set_origin(waiting(), ANN, origin).table
    assert table.rules == origin.rules
    assert table.origin == origin


def test_beginning_from_a_set_forgets_dropped_combinations():
    table = lobby.set_origin(with_rules(waiting(), FIVE_DICE), ANN, Named("five", PRESETS["five"])).table
    assert with_rules(table, replace(PRESETS["five"], dice=6)).rules.straight == 0


def test_allowing_hints_makes_a_table_unranked():
    assert waiting().ranked
    assert not lobby.set_hints(waiting(), ANN, hints=True).table.ranked


def test_the_host_chooses_the_timer():
    assert lobby.set_timer(waiting(), ANN, "fast").table.options.timer == "fast"


def test_the_hosts_language_is_spoken_and_kept_for_a_rematch():
    table = lobby.set_language(waiting(), ANN, "de").table
    assert table.venue.language == "de"
    assert table.options.language == "de"


def test_whoever_the_host_chose_begins():
    table = lobby.set_first(waiting(), ANN, str(BEN)).table
    assert lobby.start(table, ANN, "salt", 0).table.game.turn.seat == 1


def test_the_lot_decides_who_begins_if_the_host_does_not():
    table = lobby.set_first(waiting(ANN, BEN, CY), ANN, None).table
    assert lobby.start(table, ANN, "salt", 11).table.game.turn.seat == 2


def test_someone_who_has_left_cannot_be_chosen():
    with pytest.raises(refusals.PlayerLeft):
        lobby.set_first(waiting(), ANN, str(CY))


def test_a_computer_takes_the_first_free_name():
    assert with_computer(with_computer(waiting())).players[2:] == (Player(0, "Tim", "timid"), Player(0, "Tom", "timid"))


def test_a_computer_is_removed_by_its_name():
    assert lobby.remove_computer(with_computer(waiting()), ANN, "Tim").table == waiting()


def test_the_host_is_asked_before_starting_without_the_invited():
    assert lobby.start(INVITING, ANN, "salt", 0).table.phase == replace(INVITING.phase, asking=True)


def test_the_host_may_start_without_the_invited():
    assert lobby.start(INVITING, ANN, "salt", 0, anyway=True).table.game


@pytest.mark.parametrize(
    ("timer", "user", "idle", "host"),
    [
        ("normal", BEN, 299, ANN),
        ("normal", BEN, 300, BEN),
        ("normal", CY, 300, ANN),
        ("day", BEN, 86_399, ANN),
        ("day", BEN, 86_400, BEN),
    ],
)
def test_someone_seated_takes_over_from_an_idle_host(timer, user, idle, host):
    table = lobby.set_timer(waiting(ANN, BEN), ANN, timer).table
    assert lobby.take_over(table, user, table.active + idle).host == host


def test_someone_who_declines_is_neither_awaited_nor_to_begin():
    table = replace(INVITING, phase=replace(INVITING.phase, to_begin=CY))
    assert lobby.decline(table, CY).table == waiting()
