import pytest
from msgspec.structs import replace

from bot.delivery import transitions as t
from bot.delivery.states import ABSENT, UNKNOWN, Backlog, Behind, Call, Done, Failed, Sending, Sent, Stalled
from tests.support.states import MOVING, NEW, NOW, OLD, desired, sending

FELL_BEHIND = Behind(Backlog(7, NOW))


def failed(backlog, reason, count=1, not_before=1010):
    return Failed(replace(backlog, consecutive_failures=count), reason, not_before)


@pytest.mark.parametrize(
    ("state", "wanted", "expected"),
    [
        (ABSENT, desired(), Behind(Backlog(0, NOW))),
        (Sent(7, "v2"), desired(), Sent(7, "v2")),
        (Sent(7, "v1", 1004), desired(), FELL_BEHIND),
        (Sent(7, "v1", 1004), desired(debounce_seconds=4), Behind(Backlog(7, NOW), 1004)),
        (Sent(7, "v2"), desired("final"), FELL_BEHIND),
        (Done(7), desired("final"), Done(7)),
        (Done(7), desired(), FELL_BEHIND),
        (Behind(OLD, 1004), desired(debounce_seconds=4), Behind(OLD, 1004)),
        (Behind(OLD, 1004), desired("final"), Behind(OLD)),
        (failed(OLD, "busy"), desired(), failed(OLD, "busy")),
    ],
)
def test_a_message_falls_behind_when_it_is_not_as_desired(state, wanted, expected):
    assert t.compare(state, wanted, NOW) == expected


def test_a_message_of_unknown_version_falls_behind_one_that_has_no_version():
    assert t.compare(Sent(7, UNKNOWN), desired(version=None), NOW) == FELL_BEHIND


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (OLD, "message"),
        (sending(OLD).call, "verb"),
        (Behind(OLD), "backlog"),
        (sending(OLD), "backlog"),
        (sending(OLD, kind=Stalled), "backlog"),
        (failed(OLD, "busy"), "backlog"),
        (Sent(7, "v2"), "message"),
        (Done(7), "message"),
    ],
)
def test_a_state_is_immutable_so_that_views_can_share_it(value, field):
    with pytest.raises(AttributeError, match="immutable"):
        setattr(value, field, None)


def test_only_what_an_earlier_process_left_is_assumed_current():
    assert t.assume_current(Sent(7, UNKNOWN), desired()) == Sent(7, "v2")
    for state in (Sent(7, "v1"), Behind(OLD)):
        assert t.assume_current(state, desired()) == state


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (Sent(7, "v2", 1004), Behind(Backlog(7, NOW), 1004)),
        (sending(OLD, kind=Stalled), sending(OLD, version=UNKNOWN, kind=Stalled)),
        (Done(7), Done(7)),
        (ABSENT, ABSENT),
    ],
)
def test_redraw(state, expected):
    assert t.redraw(state, NOW) == expected


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (Sent(7, "v2"), Behind(Backlog(7, NOW, repost_reason="requested"))),
        (ABSENT, Behind(Backlog(0, NOW, repost_reason="requested"))),
        (Behind(OLD), Behind(MOVING)),
        (Done(7), Done(7)),
    ],
)
def test_repost(state, expected):
    assert t.repost(state, NOW) == expected


@pytest.mark.parametrize(
    ("state", "message", "expected"),
    [
        (Done(7), 7, FELL_BEHIND),
        (ABSENT, 7, FELL_BEHIND),
        (ABSENT, 0, ABSENT),
        (sending(OLD), 7, sending(OLD, version=UNKNOWN)),
        (sending(NEW), 7, Behind(OLD)),
    ],
)
def test_reopen(state, message, expected):
    assert t.reopen(state, message, NOW) == expected


@pytest.mark.parametrize(
    ("state", "expected"), [(sending(NEW), ABSENT), (failed(OLD, "busy"), Sent(7, UNKNOWN)), (Done(7), Done(7))]
)
def test_nothing_is_owed_for_a_message_that_is_withdrawn(state, expected):
    assert t.withdraw(state) == expected


@pytest.mark.parametrize(("life", "expected"), [("live", Sent(7, "v2")), ("final", Done(7))])
def test_a_skipped_message_counts_as_up_to_date(life, expected):
    assert t.skip(Behind(OLD), desired(life)) == expected


def test_a_call_carries_the_backlog_and_the_latest_version():
    call = Call(2, "edit", "bot", NOW)
    started = t.start(sending(OLD, version="v1"), desired(), call)
    assert started == Sending(OLD, call, "v2")
    assert t.refresh(started, desired(version="v3")) == Sending(OLD, call, "v3")


def test_only_the_call_that_is_under_way_stalls():
    state = sending(OLD)
    assert t.stall(state, state.call) == sending(OLD, kind=Stalled)
    assert t.stall(state, replace(state.call, number=2)) == state
    assert t.stall(Done(7), state.call) == Done(7)


@pytest.mark.parametrize(
    ("state", "wanted", "expected"),
    [
        (sending(OLD), desired(debounce_seconds=4), Sent(8, "v2", 1004)),
        (sending(MOVING), desired(), Sent(8, "v2", 1000)),
        (sending(OLD), desired("final"), Done(8)),
        (sending(OLD, version=UNKNOWN), desired("final"), Behind(Backlog(8, NOW), 1000)),
        (sending(NEW, version=UNKNOWN), desired("once"), Done(8)),
        (replace(sending(OLD), backlog=MOVING), desired(), Behind(MOVING)),
    ],
)
def test_succeed(state, wanted, expected):
    assert t.succeed(state, wanted, 8, NOW) == expected


@pytest.mark.parametrize("reason", ["busy", "unanswered", "archived", "forbidden", "private"])
def test_a_reply_that_fails_leaves_it_to_the_bots_token_at_once(reason):
    assert t.fail(sending(OLD), desired(), reason, NOW, bot=True) == Behind(OLD)


@pytest.mark.parametrize(
    ("route", "reason", "bot", "expected"),
    [
        ("reply", "busy", True, Behind(NEW)),
        ("reply", "unanswered", True, Done(0)),
        ("reply", "busy", False, Done(0)),
        ("bot", "busy", True, Done(0)),
    ],
)
def test_what_is_sent_once_has_a_second_route_only_if_the_first_surely_failed(route, reason, bot, expected):
    assert t.fail(sending(NEW, route), desired("once"), reason, NOW, bot=bot) == expected


@pytest.mark.parametrize(
    ("state", "wanted", "reason", "expected"),
    [
        (sending(OLD), desired(), "deleted", Behind(replace(OLD, repost_reason="deleted"))),
        (sending(OLD), desired(edit_only=True), "deleted", Sent(7, "v2")),
        (sending(OLD), desired("final"), "deleted", Done(7)),
        (sending(OLD), desired(), "gone", failed(OLD, "gone", not_before=0)),
        (sending(OLD, "bot"), desired(), "archived", Behind(MOVING)),
        (sending(OLD, "bot"), desired(edit_only=True), "archived", failed(OLD, "archived")),
        (sending(OLD, "bot"), desired(), "unanswered", failed(OLD, "unanswered")),
        (sending(NEW, "bot"), desired(), "deleted", failed(NEW, "deleted")),
        (sending(NEW, "bot"), desired(), "archived", failed(NEW, "archived")),
        (sending(MOVING, "bot"), desired(), "busy", failed(OLD, "busy")),
        (sending(MOVING, "bot"), desired(), "unanswered", failed(replace(MOVING, unconfirmed=True), "unanswered")),
    ],
)
def test_fail(state, wanted, reason, expected):
    assert t.fail(state, wanted, reason, NOW, bot=True) == expected


@pytest.mark.parametrize("unconfirmed", [False, True])
def test_a_replys_lost_post_has_no_nonce_to_wait_for(unconfirmed):
    backlog = replace(NEW, unconfirmed=unconfirmed)
    assert t.fail(sending(backlog), desired(), "unanswered", NOW, bot=False) == failed(backlog, "unanswered")


def test_a_deleted_message_is_still_to_be_posted_again_when_that_fails():
    backlog = replace(OLD, repost_reason="deleted")
    assert t.fail(sending(backlog, "bot"), desired(), "busy", NOW, bot=True) == failed(backlog, "busy")


def test_each_failure_in_a_row_doubles_the_wait():
    assert t.postpone(replace(OLD, consecutive_failures=2), "busy", NOW) == failed(OLD, "busy", 3, 1040)


@pytest.mark.parametrize("reason", ["gone", "forbidden", "private"])
def test_a_failure_that_waiting_would_not_mend_sets_no_time_to_try_again(reason):
    assert t.postpone(replace(OLD, consecutive_failures=3), reason, NOW) == failed(OLD, reason, 1, 0)


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (Sent(7, "v2"), FELL_BEHIND),
        (Done(7), FELL_BEHIND),
        (sending(OLD), sending(OLD, version=UNKNOWN)),
        (Behind(OLD), Behind(OLD)),
    ],
)
def test_a_late_edit_is_put_right(state, expected):
    assert t.late_edit(state, NOW) == expected
