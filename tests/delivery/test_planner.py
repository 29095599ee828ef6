import pytest
from msgspec.structs import replace

from bot.delivery.planner import NoRoute, Routes, Send, Skip, next_step
from bot.delivery.states import Behind, Done, Failed, Sent, Stalled
from tests.support.states import CLICKS_ONLY, HERE, MOVING, NEW, NOW, OLD, desired, sending

BOT = Routes(bot=True)
CLICK = Routes(reply_can_edit=True, reply_can_post=True, bot=True, clicked=True)
KEPT_TOKEN = CLICK._replace(clicked=False)
COMMAND_IN_A_GROUP = Routes(reply_can_post=True, clicked=True)
BOARD = desired(render_extra=object())


def step(wanted, state, routes):
    """Return the next step for one message, as (verb, route), "skip", "no route" or None."""
    found = next_step([wanted], {wanted.key: state}, {wanted.key: routes}, NOW)
    assert found is None or found.desired is wanted
    return found[1:] if isinstance(found, Send) else {Skip: "skip", NoRoute: "no route"}.get(type(found))


@pytest.mark.parametrize("state", [Sent(7, "v2"), Done(7)])
def test_nothing_is_sent_where_nothing_is_owed(state):
    assert step(BOARD, state, CLICK) is None


@pytest.mark.parametrize(
    ("wanted", "routes", "expected"),
    [
        (BOARD, CLICK, ("edit", "reply")),
        (BOARD, CLICK._replace(reply_can_edit=False), ("edit", "bot")),
        (BOARD, COMMAND_IN_A_GROUP, ("post", "reply")),
        (BOARD, COMMAND_IN_A_GROUP._replace(clicked=False), "no route"),
        (BOARD, Routes(clicked=True), "no route"),
        (desired("final"), COMMAND_IN_A_GROUP, "no route"),
        (desired(edit_only=True), COMMAND_IN_A_GROUP, "no route"),
        (desired("final", to=CLICKS_ONLY), COMMAND_IN_A_GROUP, ("post", "reply")),
        (desired(to=CLICKS_ONLY, edit_only=True), COMMAND_IN_A_GROUP, "skip"),
    ],
)
def test_an_edit_takes_the_best_route_that_reaches_its_message(wanted, routes, expected):
    assert step(wanted, Behind(OLD), routes) == expected


@pytest.mark.parametrize(
    ("wanted", "backlog", "routes", "expected"),
    [
        (BOARD, NEW, CLICK, ("post", "reply")),
        (BOARD, NEW, BOT, ("post", "bot")),
        (BOARD, NEW, Routes(), "no route"),
        (desired("once"), NEW, Routes(), "skip"),
        (desired(edit_only=True), NEW, CLICK, "skip"),
        (desired(edit_only=True), MOVING, CLICK, ("post", "reply")),
        (desired("once", spoken=True), NEW, CLICK, ("post", "reply")),
        (desired("once", spoken=True), NEW, CLICK._replace(may_speak=False), "skip"),
        (desired("once"), NEW, CLICK._replace(may_speak=False), ("post", "reply")),
        (BOARD, replace(NEW, unconfirmed=True), CLICK, ("post", "bot")),
        (BOARD, replace(NEW, unconfirmed=True), COMMAND_IN_A_GROUP, ("post", "reply")),
    ],
)
def test_a_post_takes_the_best_route(wanted, backlog, routes, expected):
    assert step(wanted, Behind(backlog), routes) == expected


@pytest.mark.parametrize(
    ("not_before", "routes", "expected"),
    [(NOW + 1, BOT, None), (NOW, BOT, ("edit", "bot")), (NOW + 1, CLICK, ("edit", "reply"))],
)
def test_only_a_click_cuts_a_wait_short(not_before, routes, expected):
    assert step(BOARD, Failed(OLD, "busy", not_before), routes) == expected


def test_a_message_that_is_no_longer_to_be_posted_does_not_wait_to_be_skipped():
    assert step(desired(edit_only=True), Failed(NEW, "busy", NOW + 1), BOT) == "skip"


def test_a_failure_keeps_its_reason_when_it_has_left_no_route():
    assert step(BOARD, Failed(OLD, "gone"), Routes()) is None


@pytest.mark.parametrize(
    ("wanted", "state", "routes", "expected"),
    [
        (BOARD, sending(OLD, "bot", "v1"), CLICK, ("edit", "reply")),
        (BOARD, sending(OLD, "bot", "v2"), CLICK, None),
        (BOARD, sending(OLD, "bot", "v1"), KEPT_TOKEN, None),
        (BOARD, sending(OLD, "bot", "v1"), BOT, None),
        (BOARD, replace(sending(OLD, "bot"), backlog=MOVING), CLICK, ("post", "reply")),
        (BOARD, sending(OLD, "reply", "v1"), BOT, None),
        (BOARD, sending(OLD, "reply", kind=Stalled), BOT, ("edit", "bot")),
        (BOARD, sending(OLD, "reply", kind=Stalled), CLICK, ("edit", "reply")),
        (BOARD, sending(OLD, "reply", kind=Stalled), Routes(), None),
        (BOARD, sending(OLD, "bot", kind=Stalled), BOT, None),
        (BOARD, sending(NEW, "bot", "v1"), CLICK, None),
        (BOARD, sending(NEW, "bot", kind=Stalled), CLICK, ("post", "reply")),
        (BOARD, sending(NEW, "reply", kind=Stalled), BOT, ("post", "bot")),
        (desired("final"), sending(NEW, "bot", kind=Stalled), CLICK, None),
        (desired("final"), sending(OLD, "bot", kind=Stalled), CLICK, ("edit", "reply")),
        (desired("final", edit_only=True), sending(NEW, "bot"), BOT, "skip"),
        (desired("once"), sending(NEW, kind=Stalled), Routes(), None),
        (desired(to=CLICKS_ONLY, edit_only=True), sending(OLD, kind=Stalled), Routes(), None),
    ],
)
def test_what_may_overtake_a_call_that_is_under_way(wanted, state, routes, expected):
    assert step(wanted, state, routes) == expected


def second_step(first, state, second=BOARD, second_state=None, routes=BOT):
    states = {first.key: state, second.key: second_state or Behind(NEW)}
    return next_step([first, second], states, {first.key: Routes(), second.key: routes}, NOW)


@pytest.mark.parametrize(
    ("life", "state", "blocks"),
    [
        ("final", sending(NEW, "bot"), True),
        ("once", sending(NEW, "bot"), True),
        ("final", Failed(NEW, "busy", NOW + 1), True),
        ("final", sending(NEW, "bot", kind=Stalled), False),
        ("final", sending(OLD, "bot"), False),
        ("final", Failed(OLD, "busy", NOW + 1), False),
        ("final", Done(7), False),
    ],
)
def test_a_post_waits_for_the_posts_before_it(life, state, blocks):
    assert (second_step(desired(life, "first"), state) is None) == blocks


def test_a_ping_that_is_waiting_to_be_stored_holds_up_no_post():
    states = {"ping": Failed(NEW, "busy", NOW + 1), "board": Behind(NEW)}
    assert next_step([desired("once", "ping"), BOARD], states, dict.fromkeys(states, BOT), NOW).desired is BOARD


@pytest.mark.parametrize(
    ("second", "state", "routes", "goes_ahead"),
    [
        (BOARD, Behind(OLD), BOT, True),
        (BOARD, Behind(OLD), Routes(), True),
        (desired(to=replace(HERE, channel=11)), Behind(NEW), BOT, True),
        (desired(edit_only=True), Behind(NEW), BOT, True),
        (desired("once"), Behind(NEW), Routes(), False),
        (BOARD, Behind(OLD), COMMAND_IN_A_GROUP, False),
    ],
)
def test_only_posts_in_the_same_channel_wait(second, state, routes, goes_ahead):
    found = second_step(desired("final", "first"), sending(NEW, "bot"), second, state, routes)
    assert bool(found) == goes_ahead
