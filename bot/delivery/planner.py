"""What to send next. It is pure: the presenter says which routes are open, and carries the answer out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.delivery.desired import DesiredMessage
from bot.delivery.states import Behind, Failed, MessageState, Owed, Route, Sending, Stalled, Verb


class Routes(NamedTuple):
    """The ways in which one message could be sent now."""

    reply_can_edit: bool = False
    reply_can_post: bool = False
    bot: bool = False
    clicked: bool = False  # whether someone is waiting on a click or a command
    may_speak: bool = True


class Send(NamedTuple):
    desired: DesiredMessage
    verb: Verb
    route: Route


class Skip(NamedTuple):
    """The message is not worth sending, and counts as up to date."""

    desired: DesiredMessage


class NoRoute(NamedTuple):
    """The message has to wait for a click, or for its channel to open."""

    desired: DesiredMessage


Step = Send | Skip | NoRoute


def next_step(
    messages: Sequence[DesiredMessage], states: Mapping[str, MessageState], routes: Mapping[str, Routes], now: float
) -> Step | None:
    """Return the first thing that can be done now for these messages, or None. Posts keep their order in a channel."""
    blocked: set[int] = set()  # the channels in which an earlier post has yet to land
    for desired in messages:
        state = states[desired.key]
        if not isinstance(state, Owed):
            continue
        step = _plan(desired, state, routes[desired.key], now)
        if step and not (desired.to.channel in blocked and _is_for_a_post(step, state)):
            return step
        if _blocks_later_posts(desired, state):
            blocked.add(desired.to.channel)
    return None


def _plan(desired: DesiredMessage, state: Owed, routes: Routes, now: float) -> Step | None:
    step = _plan_post(desired, state, routes) if _needs_a_post(state) else _plan_edit(desired, state, routes)
    if isinstance(state, Sending):
        return step if _may_overtake(step, state, routes) else None
    if isinstance(step, NoRoute) and isinstance(state, Failed):
        return None  # it keeps the reason that it has
    must_wait = isinstance(state, Behind | Failed) and now < state.not_before and not routes.clicked
    return None if must_wait and not isinstance(step, Skip) else step


def _needs_a_post(state: Owed) -> bool:
    return not state.message or bool(state.backlog.repost_reason)


def _is_for_a_post(step: Step, state: Owed) -> bool:
    if isinstance(step, Send):
        return step.verb == "post"
    return _needs_a_post(state) and not step.desired.edit_only


def _plan_edit(desired: DesiredMessage, state: Owed, routes: Routes) -> Step:
    if routes.reply_can_edit:
        return Send(desired, "edit", "reply")
    if routes.bot:
        return Send(desired, "edit", "bot")
    if desired.to.bot_can_post and (desired.life == "final" or desired.edit_only):
        return NoRoute(desired)  # the channel may open to the bot again, and nobody needs this to play on
    if desired.edit_only:
        return Skip(desired)
    if routes.clicked and routes.reply_can_post:
        return Send(desired, "post", "reply")  # in place of the one that is out of reach
    return NoRoute(desired)


def _plan_post(desired: DesiredMessage, state: Owed, routes: Routes) -> Step:
    if desired.edit_only and not state.backlog.repost_reason:
        return Skip(desired)
    if desired.spoken and not routes.may_speak:
        return Skip(desired)
    needs_nonce = state.backlog.unconfirmed and routes.bot  # only the bot's own posts have one
    if routes.reply_can_post and not needs_nonce:
        return Send(desired, "post", "reply")
    if routes.bot:
        return Send(desired, "post", "bot")
    return Skip(desired) if desired.life == "once" else NoRoute(desired)


def _may_overtake(step: Step, state: Sending, routes: Routes) -> bool:
    """Return whether to take this step though a call for the same message is under way."""
    if not isinstance(step, Send):
        return isinstance(step, Skip) and state.call.verb == "post" and step.desired.edit_only
    stalled = isinstance(state, Stalled)
    if state.call.verb == "post" and not (stalled and step.desired.render_extra):
        return False
    if step.route == "bot":
        return stalled and state.call.route == "reply"
    is_outdated = step.verb != state.call.verb or step.desired.version != state.version
    return routes.clicked and (stalled or is_outdated)


def _blocks_later_posts(desired: DesiredMessage, state: Owed) -> bool:
    if isinstance(state, Sending):
        return state.call.verb == "post" and not isinstance(state, Stalled)
    return not state.message and desired.life != "once"
