"""One subject's messages as a whole: second copies, keys that are forgotten, and what is stored. It is all pure."""

from collections.abc import Collection, Mapping, Sequence

from bot.delivery import transitions
from bot.delivery.desired import DesiredMessage
from bot.delivery.failures import Answer
from bot.delivery.states import (
    ABSENT,
    UNKNOWN,
    Backlog,
    Behind,
    Done,
    MessageState,
    Owed,
    Sending,
    Sent,
    States,
    has_failed,
)
from bot.store.messages import StoredMessage

EXTRA = "copy:"  # begins the stored key of a second copy, which is to be shrunk
REMEMBERED_KEYS = 8  # that are no longer desired, so that a late click on their messages is understood


def key_of(states: States, message: int) -> str | None:
    for key in reversed(states) if message else ():  # the latest is the likeliest
        if states[key].message == message:
            return key
    return None


def summary(states: States) -> set[tuple[str, int]]:
    """Return what a subject's list may depend on: each key's message, or 0 for a key whose post has failed."""
    return {(key, state.message) for key, state in states.items() if state.message or has_failed(state)}


def _with_extra(states: States, message: int, now: float) -> States:
    """Add a message that is to be shrunk, since another has taken its place."""
    return states | {f"{EXTRA}{message}": Behind(Backlog(message, now))}


def extras(states: States, messages: Sequence[DesiredMessage]) -> list[DesiredMessage]:
    """Return a desired message for each second copy that has yet to be shrunk."""
    keys = [key for key, state in states.items() if key.startswith(EXTRA) and not isinstance(state, Done)]
    for original in messages if keys else ():
        if render := original.render_extra:
            return [DesiredMessage(key, original.to, render, "final", edit_only=True) for key in keys]
    return []


def adopt(states: States, message: int, key: str | None, now: float) -> States:
    """Take in a message of ours that has come to light, by a click on it or by a late answer.

    If it is newer than the message that `key` has, it takes that one's place, since people watch the lower of two.
    The other, or this one if there is no such key, is shrunk.
    """
    if key_of(states, message):
        return states
    old = states.get(key, ABSENT) if key else ABSENT
    if not key or message < old.message:
        return _with_extra(states, message, now)
    return _replace_message(states, key, transitions.reopen(old, message, now), now)


def take_success(states: States, state: Sending, desired: DesiredMessage, message: int, now: float) -> States:
    """Take Discord's confirmation of the call that is under way for a key."""
    new = transitions.succeed(state, desired, message, now)
    return states | {desired.key: new} if desired.to.private else _replace_message(states, desired.key, new, now)


def take_late_answer(
    states: States, sent: DesiredMessage, answer: Answer, messages: Sequence[DesiredMessage], now: float
) -> States:
    """Take the answer to a call that was overtaken or withdrawn. If it may have landed, put its message right."""
    if not answer.message or answer.failure not in (None, "unanswered"):
        return states
    if key := key_of(states, answer.message):
        return states | {key: transitions.late_edit(states[key], now)}
    if sent.to.private:
        return states
    if sent.life == "once":
        return states | {sent.key: Done(answer.message)}
    if not states.get(sent.key, ABSENT).message:
        return adopt(states, answer.message, sent.key, now)
    live = next((each.key for each in messages if each.life == "live" and each.render_extra), None)
    return adopt(states, answer.message, live, now)


def _replace_message(states: States, key: str, new: MessageState, now: float) -> States:
    """Give a key a state that may have another message. The one that it had is then shrunk, if it is still there."""
    old = states.get(key, ABSENT)
    is_deleted = isinstance(old, Owed) and old.backlog.repost_reason == "deleted"
    is_left_over = new.message and old.message not in (0, new.message) and not is_deleted
    states = states | {key: new}
    return _with_extra(states, old.message, now) if is_left_over else states


def keep_only(states: States, desired: Collection[str]) -> States:
    """Withdraw what is owed for every other key, and forget all but the latest few of those."""
    others = [key for key in states if key not in desired]
    kept = dict(states)
    for key in others:
        kept[key] = transitions.withdraw(kept[key])
    for key in others[:-REMEMBERED_KEYS]:
        del kept[key]
    return {key: state for key, state in kept.items() if state is not ABSENT}


def to_stored(states: States, once: Collection[str]) -> dict[str, StoredMessage]:
    """Return what must outlive this process. A key in `once` counts as done from the moment that it is being sent."""
    stored = {}
    for key, state in states.items():
        if isinstance(state, Done) or (key in once and isinstance(state, Sending)):
            stored[key] = StoredMessage(state.message, final=True)
        elif state.message or _may_have_been_posted(state):
            stored[key] = StoredMessage(state.message, final=False)
    return stored


def _may_have_been_posted(state: MessageState) -> bool:
    if not isinstance(state, Owed):
        return False
    return state.backlog.unconfirmed or (isinstance(state, Sending) and state.call.route == "bot")


def from_stored(stored: Mapping[str, StoredMessage], now: float) -> States:
    """Return the states of the messages that an earlier process left."""
    states: States = {}
    for key, each in stored.items():
        if each.final:
            states[key] = Done(each.message)
        elif each.message:
            states[key] = Sent(each.message, UNKNOWN)
        else:
            states[key] = Behind(Backlog(since=now, unconfirmed=True))
    return states
