"""How one message's state changes. Every function is pure: it takes a state and returns the next."""

from msgspec.structs import replace

from bot.chat.failures import backoff_seconds
from bot.delivery.desired import DesiredMessage
from bot.delivery.failures import PERMANENT, FailureReason
from bot.delivery.states import (
    ABSENT,
    UNKNOWN,
    Absent,
    Backlog,
    Behind,
    Call,
    Done,
    Failed,
    MessageState,
    Owed,
    Sending,
    Sent,
    Stalled,
)

# What the subject desires, or asks for


def compare(state: MessageState, desired: DesiredMessage, now: float) -> MessageState:
    """Put a message behind if it is not as desired."""
    live = desired.life == "live"
    if isinstance(state, Sent) and not (live and state.version == desired.version):
        return Behind(Backlog(state.message, now), state.not_before if desired.debounce_seconds else 0)
    if isinstance(state, Behind) and state.not_before and not desired.debounce_seconds:
        return Behind(state.backlog)
    if isinstance(state, Absent) or (isinstance(state, Done) and live):
        return Behind(Backlog(state.message, now))
    return state


def assume_current(state: MessageState, desired: DesiredMessage) -> MessageState:
    """Take a message that an earlier process left to be showing the desired version."""
    if isinstance(state, Sent) and state.version is UNKNOWN:
        return Sent(state.message, desired.version)
    return state


def redraw(state: MessageState, now: float) -> MessageState:
    """Have a live message edited again, though its version is the same."""
    if isinstance(state, Sent):
        return Behind(Backlog(state.message, now), state.not_before)
    if isinstance(state, Sending):
        return replace(state, version=UNKNOWN)
    return state


def repost(state: MessageState, now: float) -> MessageState:
    """Have a message posted again at the bottom of the chat, unless it is done."""
    if isinstance(state, Done):
        return state
    if isinstance(state, Absent | Sent):
        return Behind(Backlog(state.message, now, repost_reason="requested"))
    return replace(state, backlog=replace(state.backlog, repost_reason="requested"))


def reopen(state: MessageState, message: int, now: float) -> MessageState:
    """Have this message edited again, even if it was done, or is not the one that the key had."""
    if not message:
        return state
    if isinstance(state, Owed) and state.message == message:
        return redraw(state, now)
    since = state.backlog.since if isinstance(state, Owed) else now
    return Behind(Backlog(message, since))


def withdraw(state: MessageState) -> MessageState:
    """Owe nothing more for a message that is no longer desired."""
    if not isinstance(state, Owed):
        return state
    return Sent(state.message, UNKNOWN) if state.message else ABSENT


def skip(state: Owed, desired: DesiredMessage) -> MessageState:
    """Count a message as up to date without sending it."""
    message = state.message
    return Sent(message, desired.version) if desired.life == "live" else Done(message)


# What becomes of a call


def start(state: Owed, desired: DesiredMessage, call: Call) -> MessageState:
    """Begin a call. Any earlier one is overtaken, and its answer will count as late."""
    return Sending(state.backlog, call, desired.version)


def refresh(state: Sending, desired: DesiredMessage) -> MessageState:
    """Have a call that has not yet left carry the latest version."""
    return replace(state, version=desired.version)


def stall(state: MessageState, call: Call) -> MessageState:
    """Stop waiting for a call, if it is still under way."""
    if isinstance(state, Sending) and state.call == call:
        return Stalled(state.backlog, call, state.version)
    return state


def succeed(state: Sending, desired: DesiredMessage, message: int, now: float) -> MessageState:
    """Take Discord's confirmation that this message shows what the call carried."""
    if state.call.verb == "edit" and state.backlog.repost_reason:  # which was asked for meanwhile
        return Behind(state.backlog)
    not_before = int(now) + desired.debounce_seconds
    if state.version is UNKNOWN and desired.life != "once":  # so was a redraw
        return Behind(Backlog(message, now), not_before)
    return Sent(message, state.version, not_before) if desired.life == "live" else Done(message)


def fail(state: Sending, desired: DesiredMessage, reason: FailureReason, now: float, *, bot: bool) -> MessageState:
    """Take a call's failure. `bot` is whether the bot's own token may be used in that channel."""
    backlog = state.backlog
    call = state.call
    has_fallback = call.route == "reply" and bot and reason not in ("deleted", "gone")
    if desired.life == "once":  # one that seems to have failed may have been heard
        return Behind(backlog) if has_fallback and reason != "unanswered" else Done(0)
    if has_fallback:
        return Behind(backlog)
    if call.verb == "edit" and reason == "deleted":
        is_replaced = desired.life == "live" and not desired.edit_only
        return Behind(replace(backlog, repost_reason="deleted")) if is_replaced else skip(state, desired)
    if call.verb == "edit" and reason == "archived" and not desired.edit_only:
        return Behind(replace(backlog, repost_reason="requested"))
    if call.verb == "post" and reason == "unanswered":
        backlog = replace(backlog, unconfirmed=backlog.unconfirmed or call.route == "bot")
    elif call.verb == "post" and backlog.repost_reason == "requested":
        backlog = replace(backlog, repost_reason=None)  # the old message will do
    return postpone(backlog, reason, now)


def postpone(backlog: Backlog, reason: FailureReason, now: float) -> MessageState:
    """Count a failure, and set the time of the next try."""
    if reason in PERMANENT:
        return Failed(replace(backlog, consecutive_failures=1), reason)
    failures = backlog.consecutive_failures + 1
    return Failed(replace(backlog, consecutive_failures=failures), reason, int(now) + backoff_seconds(failures))


def late_edit(state: MessageState, now: float) -> MessageState:
    """Take an overtaken edit that has, or may have, landed on top of whatever was sent after it.

    An equal version does not make it harmless, since a redraw may have changed a countdown or a count of yells.
    """
    return reopen(state, state.message, now) if isinstance(state, Done) else redraw(state, now)
