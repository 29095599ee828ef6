"""No call to Discord holds a subject up for longer than the timeout, and one that lands late is put right."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.delivery.reconciler import SEND_TIMEOUT_SECONDS
from tests.support.scripted import HERE, MOVED, Click

CLICKS_ONLY = replace(HERE, reach="clicks")


@pytest.fixture
def gate(stage):
    stage.chat.on_the_wire = True
    return asyncio.Event()


async def stall_an_edit(stage, gate, to=HERE):
    stage.want("board", "1", to=to)
    await stage.click(Click())
    (board,) = stage.chat.messages
    stage.want("board", "2", to=to)
    await stage.click(Click(board, gate=gate))
    return board


async def test_the_bots_token_shows_what_a_stalled_reply_was_to(stage, gate):
    await stall_an_edit(stage, gate)
    assert stage.chat.texts == ["1"]
    await stage.wait(SEND_TIMEOUT_SECONDS)
    assert stage.chat.calls[-1] == ("bot", "edit", "2")


async def test_where_the_bot_cannot_post_the_next_click_shows_it(stage, gate):
    board = await stall_an_edit(stage, gate, CLICKS_ONLY)
    stage.want("board", "3", to=CLICKS_ONLY)
    await stage.click(Click(board))
    await stage.wait(SEND_TIMEOUT_SECONDS)
    assert stage.chat.texts == ["3"]


@pytest.mark.parametrize("life", ["live", "final"])
async def test_an_edit_that_lands_late_is_put_right(stage, gate, life):
    board = await stall_an_edit(stage, gate)
    await stage.wait(SEND_TIMEOUT_SECONDS)
    stage.want("board", "3", life)
    await stage.click(Click(board))
    gate.set()
    await stage.settle()
    assert stage.chat.calls[-2:] == [("reply", "edit", "2"), ("reply", "edit", "3")]


@pytest.mark.parametrize("life", ["live", "final"])
async def test_an_edit_that_lands_late_undoes_no_redraw_of_the_same_version(stage, gate, life):
    await stall_an_edit(stage, gate)
    await stage.wait(SEND_TIMEOUT_SECONDS)
    stage.want("board", "2, with a later countdown", life)
    stage.wants["board"].version = "2"
    await stage.change(redraw="board")
    gate.set()
    await stage.settle()
    assert stage.chat.texts == ["2, with a later countdown"]


async def test_a_stalled_call_that_has_been_overtaken_is_not_retried(stage, gate):
    stage.chat.on_the_wire = False
    await stall_an_edit(stage, gate)
    await stage.wait(SEND_TIMEOUT_SECONDS)
    gate.set()
    await stage.settle()
    assert stage.chat.calls[1:] == [("bot", "edit", "2")]


async def test_the_whole_time_behind_is_reported(stage, gate):
    await stall_an_edit(stage, gate, CLICKS_ONLY)
    await stage.wait(300)
    gate.set()
    await stage.settle()
    assert [each.seconds_behind for each in stage.outcomes[-1].delivered] == [300]


async def test_a_post_that_lands_late_leaves_one_live_message_at_the_bottom(stage, gate):
    stage.want("board", "1")
    await stage.click(Click(gate=gate))
    await stage.wait(SEND_TIMEOUT_SECONDS)
    assert stage.chat.texts == ["1"]
    stage.want("board", "2")
    gate.set()
    await stage.settle()
    assert stage.chat.texts == [MOVED, "2"]


async def test_a_stalled_ping_holds_up_no_board_and_is_never_doubled(stage, gate):
    stage.want("speech", "speech", "once")
    stage.want("board", "1")
    await stage.click(Click(gate=gate))
    await stage.wait(SEND_TIMEOUT_SECONDS)
    gate.set()
    await stage.settle()
    assert stage.chat.texts == ["1", "speech"]


@pytest.mark.parametrize("life", ["once", "final"])
async def test_a_stalled_post_by_the_bot_holds_up_no_board_though_nobody_clicks(stage, gate, life):
    working = stage.chat.gate
    stage.chat.gate = gate
    stage.want("news", "news", life)
    stage.want("board", "1")
    await stage.change()
    stage.chat.gate = working
    assert stage.chat.texts == []
    await stage.wait(SEND_TIMEOUT_SECONDS)
    assert stage.chat.texts == ["1"]
    gate.set()
    await stage.settle()
    assert stage.chat.texts == ["1", "news"]


async def test_a_click_that_comes_just_before_the_bots_post_stalls_shows_the_board(stage):
    stage.chat.gate.clear()
    stage.want("board", "1")
    await stage.change()
    await stage.wait(1)
    await stage.click(Click())
    await stage.wait(SEND_TIMEOUT_SECONDS - 1)
    assert stage.chat.calls == [("reply", "post", "1")]
