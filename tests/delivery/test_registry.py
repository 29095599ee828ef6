import pytest
from msgspec.structs import replace

from bot.delivery import registry
from bot.delivery.failures import Answer
from bot.delivery.states import ABSENT, UNKNOWN, Backlog, Behind, Done, Failed, Sent
from bot.store.messages import StoredMessage
from tests.support.states import HERE, MOVING, NEW, NOW, OLD, PRIVATE, desired, sending

BOARD = desired(render_extra=object())
LIVE = {"board": Sent(7, "v2")}


def behind(message):
    return Behind(Backlog(message, NOW))


def test_no_key_has_the_message_0():
    assert registry.key_of({"a": ABSENT, "b": Done(7)}, 7) == "b"
    assert registry.key_of({"a": ABSENT}, 0) is None


def test_the_summary_holds_each_message_and_each_failed_post():
    states = LIVE | {"a": Behind(NEW), "b": Failed(replace(NEW, consecutive_failures=1), "busy")}
    assert registry.summary(states) == {("board", 7), ("b", 0)}


@pytest.mark.parametrize(
    ("states", "message", "key", "expected"),
    [
        (LIVE, 7, "board", LIVE),
        (LIVE | {"ping": Done(9)}, 9, "board", LIVE | {"ping": Done(9)}),
        (LIVE, 8, "board", {"board": behind(8), "copy:7": behind(7)}),
        (LIVE, 6, "board", LIVE | {"copy:6": behind(6)}),
        (LIVE, 8, None, LIVE | {"copy:8": behind(8)}),
        ({}, 8, "board", {"board": behind(8)}),
    ],
)
def test_of_two_copies_the_newer_stays_and_the_other_is_shrunk(states, message, key, expected):
    assert registry.adopt(states, message, key, NOW) == expected


def test_a_copy_is_desired_as_the_originals_extra_until_it_is_done():
    states = LIVE | {"copy:5": Done(5), "copy:6": behind(6)}
    (extra,) = registry.extras(states, [desired("once", "ping"), BOARD])
    assert (extra.key, extra.to, extra.render) == ("copy:6", HERE, BOARD.render_extra)
    assert (extra.life, extra.edit_only) == ("final", True)
    assert registry.extras(states, [desired("final")]) == []


@pytest.mark.parametrize(
    ("backlog", "wanted", "message", "left_over"),
    [
        (MOVING, BOARD, 8, {"copy:7": behind(7)}),
        (replace(OLD, repost_reason="deleted"), BOARD, 8, {}),
        (NEW, BOARD, 8, {}),
        (OLD, BOARD, 7, {}),
        (MOVING, desired(to=PRIVATE), 8, {}),
    ],
)
def test_a_repost_leaves_the_old_message_to_be_shrunk(backlog, wanted, message, left_over):
    state = sending(backlog)
    after = registry.take_success({"board": state}, state, wanted, message, NOW)
    assert after == {"board": Sent(message, "v2", 1000)} | left_over


LATE = desired(version="v1", render_extra=object())
PAST = {"page": Done(5)} | LIVE


@pytest.mark.parametrize(
    ("states", "sent", "answer", "expected"),
    [
        (LIVE, LATE, Answer(7), {"board": behind(7)}),
        (LIVE, BOARD, Answer(7), {"board": behind(7)}),
        (LIVE, LATE, Answer(7, "unanswered"), {"board": behind(7)}),
        (LIVE, LATE, Answer(7, "busy"), LIVE),
        (LIVE, LATE, Answer(0, "unanswered"), LIVE),
        (LIVE, desired(to=PRIVATE), Answer(8), LIVE),
        (LIVE, desired("once", "ping"), Answer(8), LIVE | {"ping": Done(8)}),
        (LIVE, desired("final", "page"), Answer(8), LIVE | {"page": behind(8)}),
        (PAST, desired(key="page"), Answer(8), PAST | {"board": behind(8), "copy:7": behind(7)}),
    ],
)
def test_a_late_answer_leaves_nothing_wrong_in_the_chat(states, sent, answer, expected):
    messages = [desired(key="notice"), desired("final", "page", render_extra=object()), BOARD]
    assert registry.take_late_answer(states, sent, answer, messages, NOW) == expected


def test_a_late_post_is_shrunk_where_nothing_is_live():
    after = registry.take_late_answer({"board": Done(7)}, LATE, Answer(8), [desired("final")], NOW)
    assert after == {"board": Done(7), "copy:8": behind(8)}


def test_what_is_no_longer_desired_is_withdrawn():
    states = {"a": sending(NEW), "b": Behind(OLD), "board": Behind(NEW)}
    assert registry.keep_only(states, {"board"}) == {"b": Sent(7, UNKNOWN), "board": Behind(NEW)}


def test_only_the_latest_keys_that_are_no_longer_desired_are_remembered():
    states = LIVE | {str(number): Done(number) for number in range(10)}
    assert list(registry.keep_only(states, {"board"})) == ["board", *"23456789"]


@pytest.mark.parametrize(
    ("state", "once", "expected"),
    [
        (Done(7), False, StoredMessage(7, final=True)),
        (Sent(7, "v2"), False, StoredMessage(7, final=False)),
        (Sent(0, "v2"), False, None),
        (Behind(NEW), True, None),
        (sending(NEW), False, None),
        (sending(NEW), True, StoredMessage(0, final=True)),
        (sending(NEW, "bot"), False, StoredMessage(0, final=False)),
        (Behind(replace(NEW, unconfirmed=True)), False, StoredMessage(0, final=False)),
    ],
)
def test_what_is_stored(state, once, expected):
    assert registry.to_stored({"key": state}, {"key"} if once else ()).get("key") == expected


def test_what_an_earlier_process_stored_becomes_states():
    stored = {"a": StoredMessage(7, final=True), "b": StoredMessage(8, final=False), "c": StoredMessage(0, final=False)}
    unconfirmed = Behind(Backlog(since=NOW, unconfirmed=True))
    assert registry.from_stored(stored, NOW) == {"a": Done(7), "b": Sent(8, UNKNOWN), "c": unconfirmed}
