"""Which message shows a table."""

import pytest
from msgspec.structs import replace

from bot.table import display, ending
from bot.table.table import Display, Options
from tests.support.tables import after, playing, rolling, waiting

BUST = rolling("223466")
SHOWN = display.posted(playing(), playing(), 50).table


def reaching(reach, table=SHOWN):
    return display.set_reach(table, reach).table


def test_a_board_is_edited_during_its_turn():
    assert display.in_place(after(SHOWN, rolling("155234")))


def test_the_next_turn_gets_a_new_board():
    assert not display.in_place(after(SHOWN, BUST))


def test_a_table_with_no_message_is_not_in_place():
    assert not display.in_place(waiting())


def test_a_quiet_game_keeps_one_board():
    assert display.in_place(after(replace(SHOWN, options=Options(quiet=True)), BUST))


def test_a_cancelled_lobby_is_edited():
    assert display.in_place(ending.close(display.clicked(waiting(), 50), "cancelled").table)


@pytest.mark.parametrize(("why", "edited"), [("replaced", True), ("ended", False)])
def test_a_closed_game_is_edited_only_if_it_was_replaced(why, edited):
    assert display.in_place(ending.close(SHOWN, why).table) == edited


def test_a_post_does_not_displace_a_board_that_a_click_found_meanwhile():
    sent = after(SHOWN, BUST)
    found = replace(sent, display=replace(sent.display, message=70, page=2))
    assert display.posted(found, sent, 60).table.display == Display(70, 2)


def test_only_the_turns_that_were_told_are_marked():
    table = after(SHOWN, BUST, BUST)
    told = display.told(table, table.display.records[:1]).table
    assert [record.told for record in told.display.records] == [True, False]


def test_a_threads_notice_is_remembered():
    assert display.announced(SHOWN, 9).table.display.notice == 9


def test_the_channel_of_a_share_is_remembered():
    assert display.shared(SHOWN, 9).table.display.shared_to == (9,)


@pytest.mark.parametrize(
    ("reach", "can_post", "then"),
    [
        ("channel", False, "clicks"),
        ("clicks", True, "channel"),
        ("channel", True, "channel"),
        ("refused", True, "refused"),
        ("refused", False, "refused"),
        ("private", True, "private"),
    ],
)
def test_a_click_says_whether_the_bot_may_post_unless_discord_has_refused(reach, can_post, then):
    assert display.reachable(reaching(reach), can_post=can_post).venue.reach == then


@pytest.mark.parametrize(
    ("table", "message", "board"),
    [(SHOWN, 60, 60), (SHOWN, 40, 50), (reaching("private"), 40, 40), (after(SHOWN, BUST), 40, 40)],
)
def test_a_current_click_finds_the_board_unless_a_newer_public_copy_shows_the_turn(table, message, board):
    assert display.clicked(table, message).display.message == board


@pytest.mark.parametrize(("reach", "message", "live"), [("channel", 40, 50), ("channel", 60, 60), ("private", 40, 40)])
def test_a_stale_click_chooses_the_newer_copy_or_in_private_the_clicked_one(reach, message, live):
    assert display.choose_live_message(reaching(reach), message).table.display.message == live


def test_a_game_that_keeps_to_one_message_shows_the_last_turn_there():
    table = display.keep_to_one_message(after(SHOWN, BUST, BUST)).table
    assert display.in_place(table)
    assert [record.turn.seat for record in display.heading(table)] == [1]
