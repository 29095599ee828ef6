"""The driver for one subject. It asks the pure functions what to do, makes the calls, and feeds the answers back."""

import asyncio
import itertools
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

from bot.chat.background import BackgroundTasks
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import precise_now
from bot.chat.withdrawal import withdrawn_when
from bot.delivery import appearances, planner, registry, transitions
from bot.delivery.desired import Desired, DesiredMessage
from bot.delivery.failures import Answer
from bot.delivery.planner import NoRoute, Routes, Skip, Step
from bot.delivery.replies import Replies
from bot.delivery.states import ABSENT, Call, Failed, Owed, Sending, States, Verb
from bot.delivery.storage import MessageStore
from bot.delivery.transport import Transport
from bot.delivery.view import Delivery, Outcome, Subject, View
from bot.store.database import StoreError

log = logging.getLogger(__name__)

T = TypeVar("T")
Request = Callable[[States, float], States]  # a change that a service has asked for, given the time

SEND_TIMEOUT_SECONDS = 1.5  # so that a second route has as long again, within the three that a player will wait
_call_numbers = itertools.count()


@dataclass(eq=False)
class Reconciler(Generic[T]):
    """An update waits for each call by a reply, so that edits land in order, but only until the timeout.

    It never waits for a call with the bot's token. No call is cancelled, which could stop discord.py for good. One that
    returns when nobody is waiting for it calls `on_late_answer`, which brings another update.
    """

    kind: str
    id: int
    subject: Subject[T]
    store: MessageStore
    transport: Transport
    background: BackgroundTasks
    on_late_answer: Callable[[], Awaitable[None]]
    replies: Replies = field(default_factory=Replies)
    requests: list[Request] = field(default_factory=list)  # for the next update
    calls: set[asyncio.Task[None]] = field(default_factory=set)  # that no update is waiting for
    failed_by_reply: set[tuple[str, Verb]] = field(default_factory=set)  # in this update, which tries each once
    states: States = field(default_factory=dict)
    _loaded: bool = False
    _has_unserved_click: bool = False  # one that came too soon to overtake a post, which has since stalled
    _desired: Desired = field(default_factory=Desired)
    _appearances: dict[str, appearances.Appearances] = field(default_factory=dict)
    _delivered: list[Delivery] = field(default_factory=list)  # since the last outcome

    async def load(self) -> None:
        if not self._loaded:
            stored = await self.store.load()
            if not self._loaded:
                self.states = registry.from_stored(stored, precise_now())
                self._loaded = True

    def view(self) -> View:
        return View(dict(self.states), dict(self._appearances), self.replies.latest, self.replies.edits_only)

    async def update(self, reply: Reply | None, *, assume_current: bool) -> Outcome[T] | None:
        """Make the chat match the subject, and return how things then stand, or None if the subject is deleted.

        Only one may run at a time.
        """
        await self.load()
        self.failed_by_reply.clear()
        self._apply_requests(reply)
        clicked = bool(reply) or self._has_unserved_click
        self._has_unserved_click = False
        while True:  # what is desired may depend on which messages there are, so ask until that stays the same
            state = await self.subject.load(self.id)
            before = registry.summary(self.states)
            desired = Desired() if state is None else await self.subject.desired(state, self.view())
            if desired is None:
                return self._outcome(state, complete=False)
            self._desired = Desired(
                [*desired.messages, *registry.extras(self.states, desired.messages)], desired.stored
            )
            await self._send_all(self._desired.messages, clicked=clicked, assume_current=assume_current)
            if registry.summary(self.states) == before:
                break
        self.states = registry.keep_only(self.states, {each.key for each in self._desired.messages})
        for key in self._appearances.keys() - self.states.keys():
            del self._appearances[key]
        return self._outcome(state, complete=not self.owed())

    async def save(self) -> None:
        """Store the ids of the messages, or raise StoreError."""
        if self._desired.stored:
            once = {each.key for each in self._desired.messages if each.life == "once"}
            await self.store.save(registry.to_stored(self.states, once))

    def owed(self) -> list[tuple[DesiredMessage, Owed]]:
        """Return the desired messages that the chat does not yet show."""
        states = ((each, self.states.get(each.key)) for each in self._desired.messages)
        return [(each, state) for each, state in states if isinstance(state, Owed)]

    def release(self) -> None:
        """Let go of the replies and the renderers, unless they may yet be needed."""
        is_idle = not (self.owed() or self.calls)
        if is_idle and all(self.transport.may_post(each.to) for each in self._desired.messages):
            self.replies.clear()
        else:
            self.replies.keep_only([state.message for state in self.states.values()])
        if is_idle:
            self._desired = Desired(stored=self._desired.stored)

    def _apply_requests(self, reply: Reply | None) -> None:
        requests = self.requests
        self.requests = []
        for request in requests:
            self.states = request(self.states, precise_now())
        if reply and reply.revision is not None and (key := registry.key_of(self.states, reply.message)):
            self._appearances.setdefault(key, appearances.found(reply.revision))

    def _outcome(self, state: T | None, *, complete: bool) -> Outcome[T] | None:
        delivered = self._delivered
        self._delivered = []
        failed = {each.key: owed.reason for each, owed in self.owed() if isinstance(owed, Failed)}
        return None if state is None else Outcome(state, self.view(), delivered, failed, complete)

    async def _send_all(self, messages: Sequence[DesiredMessage], *, clicked: bool, assume_current: bool) -> None:
        now = precise_now()
        for each in messages:
            state = self.states.get(each.key, ABSENT)
            if assume_current:
                state = transitions.assume_current(state, each)
            if clicked and isinstance(state, Sending) and now - state.call.started >= SEND_TIMEOUT_SECONDS:
                state = transitions.stall(state, state.call)
            self.states[each.key] = transitions.compare(state, each, now)
        while routes := {each.key: self._routes(each, state, clicked=clicked) for each, state in self.owed()}:
            step = planner.next_step(messages, self.states, routes, precise_now())
            if not step:
                break
            await self._take(step)

    def _routes(self, desired: DesiredMessage, state: Owed, *, clicked: bool) -> Routes:
        bot = self.transport.may_post(desired.to)
        editor = self.replies.editor(state.message, has_fallback=bot)
        poster = self.replies.poster(desired.to, has_fallback=bot)
        edit_failed = (desired.key, "edit") in self.failed_by_reply
        post_failed = (desired.key, "post") in self.failed_by_reply
        would_double = edit_failed and not state.backlog.repost_reason  # the old message is within reach
        return Routes(
            reply_can_edit=bool(editor) and not edit_failed,
            reply_can_post=bool(poster) and not (post_failed or would_double),
            bot=bot,
            clicked=clicked,
            may_speak=desired.spoken and self.transport.may_speak(desired.to, poster),
        )

    async def _take(self, step: Step) -> None:
        key = step.desired.key
        state = self.states[key]
        assert isinstance(state, Owed)
        if isinstance(step, Skip):
            self.states[key] = transitions.skip(state, step.desired)
        elif isinstance(step, NoRoute):
            self.states[key] = transitions.postpone(state.backlog, "forbidden", precise_now())
        else:
            call = Call(next(_call_numbers), step.verb, step.route, precise_now())
            self.states[key] = transitions.start(state, step.desired, call)
            if step.route == "reply":
                await self._send_by_reply(step.desired, call, state.message)
            else:
                self._leave_running(self._send_as_bot(step.desired, call, state.message))

    async def _send_by_reply(self, desired: DesiredMessage, call: Call, message: int) -> None:
        has_fallback = self.transport.may_post(desired.to)
        if call.verb == "edit":
            reply = self.replies.editor(message, has_fallback=has_fallback)
        else:
            reply = self.replies.poster(desired.to, has_fallback=has_fallback)
        if not (screen := await self._prepare(desired, call, message)):
            return
        sending = asyncio.create_task(self._call(desired, call, message, screen, reply))
        self.background.track(sending)
        await asyncio.wait([sending], timeout=SEND_TIMEOUT_SECONDS)
        if reply and not sending.done():
            self.replies.mark_stalled(reply)
            self.states[desired.key] = transitions.stall(self.states[desired.key], call)
            self._leave_running(asyncio.wait([sending]))

    async def _send_as_bot(self, desired: DesiredMessage, call: Call, message: int) -> None:
        stall = partial(self._stall_post, desired.key, call, self.replies.latest)
        async with self.transport.turn(desired.priority):
            if not (state := self._under_way(desired.key, call)):
                return
            # It may have waited long for its turn, so it takes the latest version.
            desired = next((each for each in self._desired.messages if each.key == desired.key), desired)
            self.states[desired.key] = transitions.refresh(state, desired)
            if not (screen := await self._prepare(desired, call, message)):
                return
            timeout = self.background.later(SEND_TIMEOUT_SECONDS, stall)
            try:
                await self._call(desired, call, message, screen, None)
            finally:
                timeout.cancel()

    async def _stall_post(self, key: str, call: Call, earlier_reply: Reply | None) -> None:
        """Let later posts go ahead of the bot's unanswered one, since there may be nothing to click until they do."""
        if call.verb == "post" and (state := self._under_way(key, call)):
            self.states[key] = transitions.stall(state, call)
            if self.replies.latest is not earlier_reply:
                self._has_unserved_click = True
            await self.on_late_answer()

    def _leave_running(self, call: Awaitable[object]) -> None:
        async def run() -> None:
            try:
                await call
            except Exception as error:
                self.background.report(error)
            self.calls.remove(task)
            await self.on_late_answer()

        task: asyncio.Task[None] = asyncio.create_task(run())
        self.background.track(task)
        self.calls.add(task)

    def _under_way(self, key: str, call: Call) -> Sending | None:
        """Return the key's state if this call is still the one for it, and has not been overtaken or withdrawn."""
        state = self.states.get(key)
        return state if isinstance(state, Sending) and state.call == call else None

    async def _prepare(self, desired: DesiredMessage, call: Call, message: int) -> Screen | None:
        """Render a message, and store that it is being posted. If either fails, postpone it and return None."""
        try:
            screen = await desired.render()
            if call.verb == "post" and (call.route == "bot" or desired.life == "once"):
                await self._save_before_posting(desired)
        except Exception as error:
            self.failed_by_reply.add((desired.key, call.verb))
            if state := self._under_way(desired.key, call):
                self.states[desired.key] = transitions.postpone(state.backlog, "busy", precise_now())
            if isinstance(error, StoreError):
                log.error("%s The message %s of %s %d will be tried again.", error, desired.key, self.kind, self.id)
            else:
                self.background.report(error)
            return None
        is_repost = call.verb == "post" and message and not desired.to.private
        return replace(screen, silent=True) if is_repost else screen  # a message notifies people once

    async def _save_before_posting(self, desired: DesiredMessage) -> None:
        """Store the post first, or a restart could repeat it. Only a live message is worth that risk."""
        try:
            await self.save()
        except StoreError:
            if desired.life != "live":
                raise

    async def _call(
        self, desired: DesiredMessage, call: Call, message: int, screen: Screen, reply: Reply | None
    ) -> None:
        key = desired.key
        history = self._appearances
        if desired.revision:
            history[key] = appearances.sent(history.get(key, ()), desired.revision, time.monotonic())
        with withdrawn_when(lambda: not self._under_way(key, call)):
            if call.verb == "edit":
                answer = await self.transport.edit(desired.to, message, screen, reply)
            else:
                answer = await self.transport.post(desired.to, screen, reply, f"{self.kind}:{self.id}:{key}:{message}")
        if reply:
            self.replies.mark_returned(reply, answer, call.verb)
        self._take_answer(desired, call, answer)

    def _take_answer(self, desired: DesiredMessage, call: Call, answer: Answer) -> None:
        key = desired.key
        now = precise_now()
        state = self._under_way(key, call)
        if not answer.failure and (history := self._appearances.get(key)):
            self._appearances[key] = appearances.confirmed(history, desired.revision, time.monotonic())
        if not state:
            self.states = registry.take_late_answer(self.states, desired, answer, self._desired.messages, now)
        elif answer.failure:
            if call.route == "reply":
                self.failed_by_reply.add((key, call.verb))
            bot = self.transport.may_post(desired.to)
            self.states[key] = transitions.fail(state, desired, answer.failure, now, bot=bot)
        else:
            backlog = state.backlog
            failed_before = bool(backlog.consecutive_failures)
            self._delivered.append(Delivery(key, not backlog.message, now - backlog.since, failed_before))
            self.states = registry.take_success(self.states, state, desired, answer.message, now)
