"""The presenter against a scripted transport."""

import asyncio
import gc

import pytest
from msgspec.structs import replace

from bot.chat import time
from bot.chat.pacer import Priority
from bot.chat.screen import Screen
from bot.delivery.desired import DesiredMessage
from bot.delivery.presenter import CACHE_SIZE
from bot.delivery.reconciler import SEND_TIMEOUT_SECONDS
from bot.delivery.registry import REMEMBERED_KEYS
from bot.delivery.view import Delivery
from bot.store import messages
from bot.store.database import StoreError
from tests.support.scripted import HERE, MOVED, SUBJECT, Click

CLICKS_ONLY = replace(HERE, reach="clicks")
PRIVATE = replace(HERE, reach="private")


@pytest.fixture
async def board(stage):
    """The id of a live message that says "1"."""
    stage.want("board", "1")
    await stage.change()
    stage.chat.calls.clear()
    stage.outcomes.clear()
    return next(iter(stage.chat.messages))


def shown(stage):
    return [each for outcome in stage.outcomes for each in outcome.delivered]


async def test_a_new_message_goes_by_the_reply_if_there_is_one(stage):
    stage.want("board", "1")
    click = await stage.click(Click())
    assert stage.chat.calls == [("reply", "post", "1")]
    assert shown(stage) == [Delivery("board", first=True, seconds_behind=0, after_failure=False)]
    assert (stage.outcomes[-1].complete, stage.outcomes[-1].view.reply, click.undelivered) == (True, click, False)


@pytest.mark.parametrize("click", [None, Click(channel=11), Click(alive=False)])
async def test_otherwise_it_goes_by_the_bots_token_at_its_priority(stage, click):
    stage.want("board", "1", priority=Priority.REDRAW)
    await stage.click(click)
    assert stage.chat.calls == [("bot", "post", "1")]
    assert stage.chat.priorities == [Priority.REDRAW]
    assert [outcome.complete for outcome in stage.outcomes] == [False, True]


async def test_a_click_edits_its_own_message_and_writes_nothing(stage, board):
    writes = stage.disk.writes
    stage.want("board", "2")
    await stage.click(Click(board))
    assert stage.chat.calls == [("reply", "edit", "2")]
    assert stage.disk.writes == writes
    assert not shown(stage)[0].first


async def test_a_reply_is_not_used_again_where_the_bot_may_post(stage, board):
    await stage.click(Click(board))
    stage.want("board", "2")
    await stage.change()
    assert stage.chat.calls == [("bot", "edit", "2")]


async def test_nothing_is_sent_for_the_same_version_unless_a_redraw_is_asked_for(stage, board):
    await stage.change()
    assert not stage.chat.calls
    for _ in range(2):
        await stage.change(redraw="board")
    stage.presenter.redraw(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click(board))
    assert len(stage.chat.calls) == 3


async def test_a_final_message_is_edited_a_last_time_even_across_a_restart(stage, board):
    stage.want("board", "done", "final")
    await stage.change()
    await stage.restart()
    stage.want("board", "changed", "final")
    await stage.change()
    assert stage.chat.calls == [("bot", "edit", "done")]


async def test_posts_keep_their_order_while_the_first_waits(stage):
    stage.chat.gate.clear()
    for key in "abc":
        stage.want(key, key, "once" if key == "b" else "live")
    await stage.change()
    await stage.click(Click())
    assert not stage.chat.calls
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.texts == ["a", "b", "c"]


async def test_a_post_that_fails_holds_up_only_its_own_channel(stage):
    stage.chat.faults.append("busy")
    stage.want("a", "a")
    stage.want("b", "b")
    stage.want("c", "c", to=replace(HERE, channel=11))
    await stage.change()
    assert stage.chat.texts == ["c"]
    assert stage.outcomes[-1].view.has_failed_post
    await stage.wait(10)
    assert stage.chat.texts == ["c", "a", "b"]
    assert not stage.outcomes[-1].view.has_failed_post


@pytest.mark.parametrize("on_the_wire", [False, True])
async def test_a_click_does_not_wait_for_the_bots_edit_which_leaves_no_older_screen(stage, board, on_the_wire):
    stage.chat.on_the_wire = on_the_wire
    stage.chat.gate.clear()
    stage.want("board", "2")
    await stage.change()
    stage.want("board", "3")
    await stage.click(Click(board))
    assert stage.chat.texts == ["3"]
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.texts == ["3"]
    assert (("bot", "edit", "2") in stage.chat.calls) == on_the_wire


@pytest.mark.parametrize(("on_the_wire", "left"), [(False, ["1"]), (True, [MOVED, "1"])])
async def test_a_click_takes_over_a_post_that_is_overdue(stage, on_the_wire, left):
    stage.chat.on_the_wire = on_the_wire
    stage.chat.gate.clear()
    stage.want("board", "1")
    await stage.change()
    await stage.wait(2)
    await stage.click(Click())
    assert stage.chat.texts == ["1"]
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.texts == left


async def test_an_overdue_final_post_is_never_doubled_and_holds_up_no_click(stage):
    stage.chat.gate.clear()
    stage.want("record", "record", "final")
    stage.want("board", "1")
    await stage.change()
    await stage.wait(2)
    await stage.click(Click())
    await stage.wait(SEND_TIMEOUT_SECONDS)  # for the board's own post, which stalls too
    assert stage.chat.texts == ["1"]
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.texts == ["1", "record"]


@pytest.mark.parametrize("instead", [None, "edit only"])
async def test_a_post_that_is_no_longer_wanted_is_withdrawn(stage, instead):
    stage.chat.gate.clear()
    stage.want("board", "1")
    await stage.change()
    stage.wants.clear()
    if instead:
        stage.want("board", "closed", "final", edit_only=True)
    await stage.change()
    stage.chat.gate.set()
    await stage.settle()
    assert not stage.chat.texts


async def test_a_nonce_outlives_a_restart(stage):
    stage.chat.faults.append("lost")
    stage.want("board", "1")
    await stage.change()
    await stage.restart()
    await stage.change()
    assert stage.chat.texts == ["1"]


async def test_a_reply_that_fails_is_made_good_by_the_bots_token(stage, board):
    stage.chat.faults.append("busy")
    stage.want("board", "2")
    click = await stage.click(Click(board))
    assert stage.chat.calls == [("reply", "edit", "2"), ("bot", "edit", "2")]
    assert not click.undelivered


async def test_a_click_is_told_when_every_route_failed_and_is_tried_again(stage, board):
    stage.chat.faults.extend(["busy", "busy"])
    stage.want("board", "2")
    assert (await stage.click(Click(board))).undelivered
    assert stage.outcomes[-1].failed == {"board": "busy"}
    await stage.wait(10)
    assert stage.chat.calls[-1] == ("reply", "edit", "2")
    assert shown(stage) == [Delivery("board", first=False, seconds_behind=10, after_failure=True)]


async def test_tries_thin_out_to_one_an_hour(stage, board):
    stage.chat.faults.extend(["busy"] * 99)
    stage.want("board", "2")
    await stage.change()
    for tries, wait in enumerate([10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600], 1):
        await stage.wait(wait - 1)
        await stage.change()
        assert len(stage.chat.calls) == tries
        await stage.wait(1)


async def test_a_click_does_not_wait_out_the_backoff(stage, board):
    stage.chat.faults.append("busy")
    stage.want("board", "2")
    await stage.change()
    await stage.click(Click())
    assert stage.chat.texts == ["2"]


@pytest.mark.parametrize("why", ["forbidden", "gone"])
async def test_a_channel_that_refuses_is_left_alone_until_it_reopens(stage, board, why):
    stage.chat.faults.append(why)
    for text in "234":
        stage.want("board", text)
        await stage.change()
        await stage.wait(3600)
    assert len(stage.chat.calls) == 1
    assert stage.outcomes[-1].failed == {"board": why}
    stage.chat.reopen()
    await stage.settle()
    assert stage.chat.texts == ["4"]


@pytest.mark.parametrize("click", [False, True])
@pytest.mark.parametrize(("life", "post", "left"), [("live", True, ["2"]), ("live", False, []), ("final", True, [])])
async def test_a_deleted_message_is_posted_again_if_live_and_else_let_go(stage, board, life, post, left, click):
    del stage.chat.messages[board]
    stage.want("board", "2", life, edit_only=not post)
    await stage.click(Click(board) if click else None)
    assert stage.chat.texts == left
    assert len(stage.chat.calls) == 1 + len(left)
    assert stage.outcomes[-1].complete


async def test_an_archived_thread_gets_a_new_message(stage, board):
    stage.chat.faults.append("archived")
    stage.want("board", "2")
    await stage.change()
    assert stage.chat.texts == [MOVED, "2"]


async def test_a_message_that_is_posted_again_is_silent_and_the_old_one_shrinks(stage, board):
    stage.presenter.repost(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click())
    await stage.settle()
    assert list(stage.chat.messages.values()) == [Screen(text=MOVED), Screen(text="1", silent=True)]


async def test_if_that_fails_the_old_one_will_do(stage, board):
    stage.chat.faults.extend(["busy", "busy"])
    stage.presenter.repost(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click())
    await stage.settle()
    await stage.wait(10)
    assert stage.chat.texts == ["1"]
    assert stage.outcomes[-1].complete


async def test_what_is_sent_once_waits_until_it_can_be_noted(stage):
    stage.disk.full = True
    stage.want("ping", "ping", "once")
    stage.want("board", "1")
    await stage.change()
    assert stage.chat.texts == ["1"]
    stage.disk.full = False
    await stage.wait(60)
    assert stage.chat.texts == ["1", "ping"]


@pytest.mark.parametrize(
    ("faults", "routes"), [([], ["reply"]), (["lost"], ["reply"]), (["busy", "busy"], ["reply", "bot"])]
)
async def test_what_is_sent_once_is_never_tried_again(stage, faults, routes):
    stage.chat.faults.extend(faults)
    stage.want("ping", "ping", "once")
    await stage.click(Click())
    await stage.wait(3600)
    await stage.restart()
    await stage.change()
    assert [route for route, *_ in stage.chat.calls] == routes


@pytest.mark.parametrize("allowed", [True, False])
async def test_speech_is_sent_only_where_it_would_be_spoken(stage, allowed):
    stage.chat.speaks = allowed
    stage.want("speech", "speech", "once", spoken=True)
    stage.want("ping", "ping", "once")
    await stage.change()
    assert stage.chat.texts == ["speech"] * allowed + ["ping"]


async def test_a_card_rests_between_edits_that_no_click_asked_for(stage):
    for text in "123":
        stage.want("card", text, debounce_seconds=4)
        await stage.change()
    await stage.wait(3)
    assert stage.chat.texts == ["1"]
    await stage.wait(1)
    assert stage.chat.calls[1:] == [("bot", "edit", "3")]


async def test_where_the_bot_cannot_post_an_earlier_reply_is_kept(stage):
    stage.want("board", "1", to=CLICKS_ONLY)
    await stage.click(Click())
    await stage.click(Click())
    stage.want("board", "2", to=CLICKS_ONLY)
    await stage.change()
    assert stage.chat.calls == [("reply", "post", "1"), ("reply", "edit", "2")]


@pytest.mark.parametrize(("post", "left"), [(True, ["1", "2"]), (False, ["1"])])
async def test_a_message_out_of_reach_is_posted_again_by_the_next_click(stage, post, left):
    stage.want("board", "1", to=CLICKS_ONLY)
    (await stage.click(Click())).alive = False
    stage.want("board", "2", to=CLICKS_ONLY, edit_only=not post)
    await stage.change()
    assert stage.outcomes[-1].complete != post
    await stage.click(Click())
    assert stage.chat.texts == left


@pytest.mark.parametrize(("assume", "edits"), [(True, 0), (False, 1)])
async def test_after_a_restart_a_live_message_may_be_taken_to_be_current(stage, board, assume, edits):
    await stage.restart()
    await stage.presenter.deliver(SUBJECT, assume_current=assume)
    await stage.settle()
    assert len(stage.chat.calls) == edits


async def test_one_that_is_known_to_be_behind_is_not(stage, board):
    stage.want("board", "2")
    await stage.presenter.deliver(SUBJECT, assume_current=True)
    await stage.settle()
    assert stage.chat.texts == ["2"]


async def test_a_subject_may_leave_everything_as_it_is(stage, board):
    stage.wants = None
    await stage.change()
    assert (stage.outcomes[-1].complete, stage.outcomes[-1].failed, stage.chat.calls) == (False, {}, [])


async def test_only_the_latest_keys_that_are_no_longer_wanted_are_kept(stage):
    for page in range(20):
        stage.wants.clear()
        stage.want(f"page:{page}", "page", "final")
        await stage.change()
    kept = await messages.load(stage.disk, "test", SUBJECT)
    assert list(kept) == [f"page:{page}" for page in range(19 - REMEMBERED_KEYS, 20)]


async def test_a_message_that_cannot_move_down_is_edited_where_it_is(stage):
    stage.want("board", "1", to=CLICKS_ONLY)
    await stage.click(Click())
    stage.want("board", "2", to=CLICKS_ONLY)
    stage.chat.faults.append("private")
    stage.presenter.repost(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click())
    await stage.settle()
    assert stage.chat.texts == ["2"]


async def test_a_move_down_whose_answer_is_lost_leaves_one_live_message(stage, board):
    stage.chat.faults.append("lost")
    stage.presenter.repost(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, None)
    await stage.settle()
    await stage.wait(60)
    assert stage.chat.texts == [MOVED, "1"]


async def test_an_old_copy_is_shrunk_by_the_reply_that_posted_it_where_the_bot_cannot(stage):
    stage.want("board", "1", to=CLICKS_ONLY)
    await stage.click(Click())
    stage.presenter.repost(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click())
    await stage.settle()
    assert stage.chat.texts == [MOVED, "1"]


@pytest.mark.parametrize(("fault", "route"), [("lost", "bot"), ("busy", "reply")])
async def test_a_click_leaves_a_post_that_may_have_arrived_to_the_bots_nonce(stage, fault, route):
    stage.chat.faults.append(fault)
    stage.want("board", "1")
    await stage.change()
    await stage.click(Click())
    assert stage.chat.calls[-1] == (route, "post", "1")
    assert stage.chat.texts == ["1"]


async def test_an_edit_whose_answer_is_lost_is_undone_if_the_state_goes_back(stage, board):
    stage.chat.faults.append("lost")
    stage.want("board", "2")
    await stage.change()
    stage.want("board", "1")
    await stage.wait(60)
    assert stage.chat.texts == ["1"]


async def test_a_failure_of_what_is_sent_once_is_no_failure_of_its_subject(stage):
    stage.chat.faults.append("busy")
    stage.want("ping", "you", "once")
    await stage.change()
    assert not (await stage.view()).has_failed_post


async def test_a_subject_is_not_stuck_on_a_message_that_it_no_longer_wants(stage):
    stage.chat.faults.append("busy")
    stage.want("board", "1")
    await stage.change()
    assert (await stage.view()).has_failed_post
    stage.wants.clear()
    await stage.change()
    assert not (await stage.view()).has_failed_post


async def test_a_message_that_cannot_be_drawn_for_the_database_is_tried_again(stage):
    async def locked():
        raise StoreError("It is locked.")

    stage.wants["board"] = DesiredMessage("board", HERE, locked)
    await stage.change()
    assert stage.outcomes[-1].failed == {"board": "busy"}
    stage.want("board", "1")
    await stage.wait(60)
    assert stage.chat.texts == ["1"]


async def test_what_is_sent_once_is_reported_as_held_up_while_it_cannot_be_noted(stage):
    stage.disk.full = True
    stage.want("ping", "you", "once")
    await stage.change()
    assert stage.outcomes[-1].failed == {"ping": "busy"}


async def test_a_full_disk_is_tried_ever_less_but_each_minute_and_the_log_says_why(stage, caplog):
    stage.disk.full = True
    stage.want("board", "1")
    await stage.change()
    for _ in range(600):
        await stage.wait(1)
    assert 10 <= len(caplog.messages) <= 25
    assert caplog.messages[-1] == f"The disk is full. The messages of test {SUBJECT} will be tried again."


async def test_a_post_with_no_route_is_reported_as_forbidden(stage):
    stage.want("board", "1", to=CLICKS_ONLY)
    await stage.change()
    assert stage.outcomes[-1].failed == {"board": "forbidden"}


async def test_a_final_edit_waits_for_a_closed_channel_to_open(stage, board):
    stage.chat.open = False
    stage.want("board", "2", "final")
    await stage.click(Click())
    stage.chat.reopen()
    await stage.settle()
    assert stage.chat.texts == ["2"]


async def test_so_does_a_live_message_that_may_not_be_posted_again(stage, board):
    stage.chat.open = False
    stage.want("board", "2", edit_only=True)
    await stage.click(Click())
    stage.chat.reopen()
    await stage.settle()
    assert stage.chat.texts == ["2"]


async def test_a_reply_that_finds_the_channel_gone_leaves_nothing_to_the_bots_token(stage, board):
    stage.chat.faults.append("gone")
    stage.want("board", "2")
    await stage.click(Click(board))
    assert stage.chat.calls == [("reply", "edit", "2")]


async def test_a_post_that_the_reply_could_not_make_is_made_by_the_bots_token(stage):
    stage.want("board", "1")
    stage.chat.faults.append("busy")
    await stage.click(Click())
    assert stage.chat.calls == [("reply", "post", "1"), ("bot", "post", "1")]


async def test_a_change_in_a_server_where_nothing_waits_sends_nothing(stage, board):
    stage.chat.reopen()
    await stage.settle()
    assert not stage.chat.calls


async def test_a_retry_does_not_wait_for_a_wrong_clock_to_be_put_right(stage, board, monkeypatch):
    stage.want("board", "2")
    stage.chat.faults.append("busy")
    await stage.change()
    wrong = time.Clock()
    wrong.note(0, stage.now, 0)
    monkeypatch.setattr(time, "_clock", wrong)
    await stage.wait(60)
    assert stage.chat.texts == ["2"]


async def test_clicks_that_arrive_during_an_edit_share_the_next(stage, board):
    async def press(text):
        stage.want("board", text)
        stage.presenter.request_update(SUBJECT)
        await stage.presenter.deliver(SUBJECT, Click(board))

    await asyncio.gather(*map(press, "2345"))
    await stage.settle()
    assert stage.chat.calls == [("reply", "edit", "2"), ("reply", "edit", "5")]


async def test_a_batch_shows_only_its_last_state(stage, board):
    async with stage.presenter.batch(SUBJECT, Click(board)):
        for text in "23":
            stage.want("board", text)
            await stage.change()
    assert stage.chat.calls == [("reply", "edit", "3")]


@pytest.mark.parametrize(("error", "route"), [(ValueError, "reply"), (StoreError, "bot")])
async def test_what_a_batch_changed_is_shown_though_it_fails(stage, board, error, route):
    async def fail():
        async with stage.presenter.batch(SUBJECT, Click(board)):
            stage.want("board", "2")
            raise error

    with pytest.raises(error):
        await fail()
    await stage.settle()
    assert stage.chat.calls == [(route, "edit", "2")]


async def test_the_bots_post_whose_answer_is_lost_is_made_once(stage):
    stage.chat.faults.extend(["lost", "busy"])
    stage.want("board", "1")
    await stage.change()
    await stage.wait(10)
    await stage.wait(20)
    assert stage.chat.texts == ["1"]
    assert stage.outcomes[-1].complete


async def test_a_replys_post_whose_answer_is_lost_is_shrunk_by_a_press_on_it(stage):
    stage.chat.faults.append("lost")
    stage.want("board", "1")
    await stage.click(Click())
    extra = min(stage.chat.messages)
    stage.presenter.adopt(SUBJECT, extra, "board")
    await stage.click(Click(extra))
    assert stage.chat.texts == [MOVED, "1"]


async def test_a_newer_copy_that_is_clicked_takes_over(stage, board):
    copy = stage.chat.add(Screen(text="copy"))
    stage.want("board", "2")
    stage.presenter.adopt(SUBJECT, copy, "board")
    await stage.click(Click(copy))
    assert stage.chat.texts == [MOVED, "2"]


async def test_adopting_a_message_withdraws_the_post_that_would_double_it(stage):
    stage.chat.gate.clear()
    stage.want("board", "1")
    await stage.change()
    stage.presenter.adopt(SUBJECT, stage.chat.add(Screen(text="0")), "board")
    await stage.settle()
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.calls == [("bot", "edit", "1")]


async def test_a_live_message_is_posted_on_a_full_disk_and_stored_when_it_can_be(stage):
    stage.disk.full = True
    stage.want("board", "1")
    await stage.change()
    for _ in range(5):
        await stage.wait(60)
    stage.disk.full = False
    await stage.wait(60)
    assert await messages.load(stage.disk, "test", SUBJECT) == {"board": messages.StoredMessage(100, final=False)}
    assert len(stage.chat.calls) == 1


async def test_a_final_post_is_not_sent_until_it_can_be_stored(stage):
    stage.disk.full = True
    stage.want("champion", "champion", "final")
    await stage.change()
    await stage.wait(1800)
    assert not stage.chat.calls
    stage.disk.full = False
    await stage.restart()
    await stage.change()
    assert stage.chat.texts == ["champion"]


async def test_a_subject_that_cannot_read_its_state_is_asked_again(stage):
    stage.unreadable = True
    await stage.change()
    stage.unreadable = False
    await stage.wait(9)
    assert not stage.outcomes
    await stage.wait(1)
    assert stage.outcomes


async def test_a_retry_that_is_scheduled_just_as_the_last_one_rings_raises_nothing(stage):
    stage.unreadable = True
    await stage.change()
    failing = asyncio.create_task(stage.presenter.deliver(SUBJECT))
    asyncio.get_running_loop().call_soon(setattr, stage, "unreadable", False)
    await stage.wait(10)
    await failing
    await stage.wait(60)
    assert stage.outcomes
    assert not stage.errors


async def test_after_a_post_that_was_made_private_the_next_click_keeps_to_edits(stage):
    stage.chat.faults.append("private")
    stage.want("board", "1", to=CLICKS_ONLY)
    await stage.click(Click())
    await stage.change()
    assert len(stage.chat.calls) == 1
    assert not stage.outcomes[-1].view.edits_only
    await stage.click(Click())
    assert stage.outcomes[-1].view.edits_only


async def test_a_private_board_is_sent_only_on_request_and_never_stored(stage):
    stage.want("board", "1", to=PRIVATE, edit_only=True)
    await stage.click(Click())
    assert not stage.chat.texts
    for _ in range(2):
        stage.presenter.repost(SUBJECT, "board")
        await stage.presenter.deliver(SUBJECT, Click(channel=11))
    assert list(stage.chat.messages.values()) == [Screen(text="1")] * 2
    assert not stage.disk.writes


async def test_a_message_that_is_done_is_edited_again_when_it_is_reopened(stage, board):
    stage.want("board", "done", "final")
    await stage.change()
    writes = stage.disk.writes
    stage.want("board", "louder", "final")
    stage.presenter.reopen(SUBJECT, "board")
    await stage.presenter.deliver(SUBJECT, Click(board))
    assert stage.chat.calls[-1] == ("reply", "edit", "louder")
    assert stage.disk.writes == writes


async def test_a_view_does_not_change_with_the_messages(stage, board):
    view = await stage.view()
    stage.want("board", "done", "final")
    await stage.change()
    assert not view.is_done("board")
    assert (await stage.view()).is_done("board")


async def test_a_view_finds_a_message_after_a_restart(stage, board):
    await stage.restart()
    assert (await stage.view()).message("board") == board


async def test_a_repost_that_is_asked_for_during_an_edit_still_happens(stage, board):
    stage.chat.on_the_wire = True
    stage.chat.gate.clear()
    stage.want("board", "2")
    await stage.change()
    stage.presenter.repost(SUBJECT, "board")
    await stage.settle()
    stage.chat.gate.set()
    await stage.settle()
    assert stage.chat.texts == [MOVED, "2"]


async def test_subjects_do_not_share_their_messages(stage, board):
    await stage.presenter.deliver(SUBJECT + 1, Click())
    assert stage.chat.texts == ["1", "1"]


@pytest.mark.parametrize("click", [None, Click()])
async def test_a_renderer_that_fails_leaves_its_message_to_be_tried_again(stage, click):
    async def broken():
        raise ValueError

    stage.wants["board"] = DesiredMessage("board", HERE, broken)
    await stage.click(click)
    assert {type(error) for error in stage.errors} == {ValueError}
    stage.errors.clear()
    stage.want("board", "1")
    await stage.wait(20)
    assert stage.chat.texts == ["1"]


def evict(stage):
    """Push the subject out of the presenter's cache, by asking about as many others as that holds."""
    for other in range(CACHE_SIZE):
        stage.presenter.token_age(SUBJECT + 1 + other, 0)


async def test_an_evicted_subject_is_freed_without_waiting_for_the_garbage_collector(stage, board):
    gc.disable()
    try:
        evict(stage)
        assert SUBJECT not in stage.presenter._in_use
    finally:
        gc.enable()


async def test_a_post_that_is_under_way_when_its_subject_is_evicted_is_still_stored(stage):
    stage.chat.gate.clear()
    stage.want("board", "1")
    await stage.change()
    evict(stage)
    stage.chat.gate.set()
    await stage.settle()
    assert len(stage.chat.calls) == 1
    await stage.restart()
    assert [(await stage.view()).message("board")] == list(stage.chat.messages)
