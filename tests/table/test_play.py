"""The moves of a turn, and the record that it leaves."""

import pytest
from msgspec.structs import replace

from bot.game import dice
from bot.game import events as e
from bot.table import lobby, modes, play, refusals, seats
from bot.table.keys import ContestKey
from bot.table.table import Options, Player
from tests.support.tables import ANN, BEN, CY, after, banking, mover, playing, rolling, waiting

BUST = rolling("223466")
QUIET = Options(quiet=True)


def tapping(position, hold=True):
    return lambda table: play.tap(table, **mover(table), position=position, hold=hold)


def ones(_key, _number, count):
    return (1,) * count


def told_seats(table):
    return [
        record.turn.seat
        for record in (modes.of(table).leading_records(table, table.layout) if table.options.quiet else table.records)
    ]


def test_roll_keeps_the_best_when_nothing_is_tapped():
    assert play.keep_for_roll(after(playing(), rolling("155234")).phase).points == 200


def test_bank_keeps_only_what_is_tapped():
    assert after(playing(), rolling("155234"), tapping(0), banking).game.seats[0].score == 100


def test_tapped_dice_below_the_opening_cannot_be_banked():
    assert play.keep_for_bank(after(playing(opening=500), rolling("166623"), tapping(0)).phase) is None


def test_a_tapped_die_can_be_released():
    assert after(playing(), rolling("155234"), tapping(0), tapping(1), tapping(0, hold=False)).phase.held == (1,)


def test_a_die_that_is_not_on_the_table_cannot_be_tapped():
    with pytest.raises(refusals.ThrowOver):
        after(playing(), rolling("155234"), tapping(6))


def test_taps_outlast_someone_joining():
    assert seats.join(after(playing(), rolling("155234"), tapping(0)), Player(CY, "Cy")).table.phase.held == (0,)


@pytest.mark.parametrize(("faces", "kept"), [("155234", e.Kept((1,), 100)), ("666234", e.Kept((6, 6, 6), 600))])
def test_keeping_the_least_sets_aside_the_fewest_dice(faces, kept):
    table = after(playing(), rolling(faces))
    assert play.keep_least(table, **mover(table), throw=ones).events[0] == kept


def test_taking_over_goes_on_with_the_points_and_dice_that_were_left():
    table = after(playing(piggyback=True), rolling("666234"), banking)
    assert play.take_over(table, **mover(table), throw=ones).events == [e.TookOver(600, 3), e.Threw((1, 1, 1))]


@pytest.mark.parametrize(("action", "event"), [("bank", e.Banked(100)), ("roll", e.Threw((1,) * 5))])
def test_a_computer_makes_the_move_that_it_chose(action, event):
    table = after(playing(), rolling("155234"))
    assert play.computer_move(table, table.game.turn.seat, table.game.step, action, (1,), ones).events[1] == event


def test_a_table_keeps_the_records_of_its_last_two_pages():
    assert [record.farkles for record in after(playing(), *[BUST] * 22).records] == [21, 22]


def test_a_quiet_board_tells_only_the_last_persons_turn():
    assert told_seats(after(replace(playing(), options=QUIET), BUST, BUST)) == [1]


def test_a_quiet_board_tells_the_last_turn_throughout_the_next():
    assert told_seats(after(replace(playing(), options=QUIET), BUST, rolling("155234"))) == [0]


def test_a_quiet_board_drops_a_persons_own_turn_when_they_roll_again():
    assert told_seats(after(replace(playing(ANN), options=QUIET), BUST, rolling("155234"))) == []


def test_a_quiet_board_adds_the_computers_turns():
    table = lobby.add_computer(replace(waiting(ANN), options=QUIET), ANN, "timid", ["Tim"]).table
    assert told_seats(after(lobby.start(table, ANN, "salt", 0).table, BUST, BUST)) == [0, 1]


def test_only_the_turn_that_goes_out_is_marked():
    table = after(playing(), BUST, BUST, rolling("666666"), banking, BUST)
    assert [record.went_out for record in table.records] == [True, False]


def test_only_a_last_turn_that_falls_short_is_beaten():
    table = after(
        playing(ANN, BEN, CY), rolling("666666"), banking, BUST, rolling("666666"), rolling("123346"), banking
    )
    assert [record.beaten for record in table.records] == [True, False]


def test_a_record_holds_the_lead_over_the_best_of_the_others():
    table = after(playing(ANN, BEN, CY), rolling("666234"), banking, rolling("155234"), banking, BUST)
    assert [record.lead for record in table.records] == [-400, -600]


def test_the_turn_that_makes_someone_away_is_the_last_of_theirs_told():
    table = after(playing(ANN, BEN, CY), seats.time_out, BUST, BUST, BUST)
    assert told_seats(table) == [2, 1]


def test_a_contests_second_turn_begins_with_the_same_throw_for_everyone():
    table = after(replace(playing(ANN), dice=ContestKey("ab" * 32)), BUST)
    key = dice.mix(bytes.fromhex("ab" * 32), "")
    assert play.roll(table, **mover(table), throw=dice.throw).events[0] == e.Threw(dice.throw(key, 2001, 6))


def test_drawing_level_does_not_clear_a_deficit():
    bank = rolling("666234"), banking
    assert after(playing(), *bank, BUST, BUST, *bank).phase.deficits[1] == 600


def test_taking_the_lead_clears_a_deficit():
    assert after(playing(), rolling("555234"), banking, BUST, BUST, rolling("666234"), banking).phase.deficits[1] == 0


def test_an_older_game_that_puts_the_absent_out_says_so_in_their_last_record():
    table = playing(ANN, BEN, CY)
    table = replace(table, phase=replace(table.phase, game=replace(table.game, absence="out")))
    table = after(table, seats.time_out, BUST, BUST, seats.time_out)
    assert told_seats(table) == [2, 0]
    assert [record.seat.gone for record in table.records] == [None, "absent"]
