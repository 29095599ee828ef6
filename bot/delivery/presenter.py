"""The presenter, which decides when each subject of one kind is updated. It is the package's front door."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.alarms import AlarmClock, Alarms
from bot.chat.background import BackgroundTasks
from bot.chat.failures import backoff_seconds
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.delivery import registry, transitions
from bot.delivery.reconciler import Reconciler, Request
from bot.delivery.states import ABSENT, Behind, Failed, MessageState, has_failed
from bot.delivery.storage import MessageStore
from bot.delivery.transport import Transport
from bot.delivery.view import Outcome, Subject, View
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

T = TypeVar("T")
CACHE_SIZE = 1000  # subjects kept in memory, besides those with work to do
CALLS_TIMEOUT_SECONDS = 1


@dataclass(eq=False)
class _Queue(Generic[T]):
    """One subject's updates, which run one at a time."""

    reconciler: Reconciler[T]
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0  # updates that have yet to begin, any of which will see what has changed
    is_dirty: bool = False  # whether something has changed since the last one began
    store_failures: int = 0  # in a row


class Presenter(Generic[T]):
    """Keeps the messages of one kind of subject current. It works from state, so asking again is always right.

    `redraw`, `repost`, `reopen`, `adopt` and `forget` return at once. They take effect in the next update: by a reply
    if `deliver` is awaited straight afterwards, and otherwise soon, in the background.
    """

    def __init__(
        self,
        kind: str,
        subject: Subject[T],
        on_outcome: Callable[[Outcome[T]], None],
        transport: Transport,
        database: Database,
        alarm_clock: AlarmClock,
        background: BackgroundTasks,
    ) -> None:
        self._kind = kind
        self._subject = subject
        self._on_outcome = on_outcome
        self._transport = transport
        self._database = database
        self._background = background
        self._alarms = Alarms(alarm_clock, self._on_alarm, ignores_wrong_clock=True)
        self._in_use: WeakValueDictionary[int, _Queue[T]] = WeakValueDictionary()
        self._recent: LRUCache[int, _Queue[T]] = LRUCache(CACHE_SIZE)
        self._retrying: dict[int, _Queue[T]] = {}  # with an alarm; they may hold what could not be stored
        self._calling: dict[int, _Queue[T]] = {}  # with a call under way, whose answer they must take in
        self._shut_out: dict[int, set[int]] = {}  # by server: the subjects that wait for a channel to open
        transport.on_reopened(self._on_reopened)

    async def view(self, subject_id: int) -> View:
        """Return how a subject's messages stand. It is not cached for this, as another process may be its presenter."""
        reconciler = (self._in_use.get(subject_id) or self._new_queue(subject_id)).reconciler
        await reconciler.load()
        return reconciler.view()

    def token_age(self, subject_id: int, message: int) -> float:
        """Return the age in seconds of the token that is kept for editing a message, or infinity if none is."""
        return self._queue(subject_id).reconciler.replies.age(message)

    async def deliver(self, subject_id: int, reply: Reply | None = None, *, assume_current: bool = False) -> None:
        """Bring a subject's messages up to date now, by this reply as far as that reaches.

        With `assume_current`, the live messages that an earlier process left are taken to be up to date.
        """
        queue = self._queue(subject_id)
        if reply:
            queue.reconciler.replies.add(reply)
        queue.waiting += 1
        try:
            await queue.lock.acquire()
        finally:
            queue.waiting -= 1
        try:
            outcome = await self._update(queue, reply, assume_current=assume_current and not queue.waiting)
            is_in_doubt = queue.reconciler.failed_by_reply or (outcome and outcome.failed)
        finally:
            queue.lock.release()
        if outcome:
            self._on_outcome(outcome)
        if reply and is_in_doubt:
            await self.wait_for_calls(subject_id)
            reply.undelivered = any(has_failed(state) for _, state in queue.reconciler.owed())

    @asynccontextmanager
    async def batch(self, subject_id: int, reply: Reply | None) -> AsyncIterator[None]:
        """Hold background updates back while the body makes several changes, and then deliver the last state."""
        queue = self._queue(subject_id)
        queue.waiting += 1
        can_deliver = True
        try:
            yield
        except (StoreError, asyncio.CancelledError):  # the person's answer must not wait for the database again
            can_deliver = False
            raise
        finally:
            queue.waiting -= 1
            if can_deliver:
                await self.deliver(subject_id, reply)
            else:
                self.request_update(subject_id)

    async def wait_for_calls(self, subject_id: int) -> None:
        """Wait a moment for the calls that no update waits for. They go on regardless."""
        if calls := self._queue(subject_id).reconciler.calls:
            await asyncio.wait(list(calls), timeout=CALLS_TIMEOUT_SECONDS)

    def request_update(self, subject_id: int) -> None:
        """Have a subject updated soon, unless `deliver` does that first."""
        queue = self._queue(subject_id)
        queue.is_dirty = True
        asyncio.get_running_loop().call_soon(self._start_update_if_needed, queue)

    def redraw(self, subject_id: int, key: str) -> None:
        """Have a live message edited again, though its version is the same."""
        self._request_for(subject_id, key, transitions.redraw)

    def repost(self, subject_id: int, key: str) -> None:
        """Have a message posted again at the bottom of the chat, and the old one shrunk."""
        self._request_for(subject_id, key, transitions.repost)

    def reopen(self, subject_id: int, key: str, message: int = 0) -> None:
        """Have a key's message edited again, even if it is done. With `message`, that one becomes the key's."""
        self._request_for(
            subject_id, key, lambda state, time: transitions.reopen(state, message or state.message, time)
        )

    def adopt(self, subject_id: int, message: int, key: str | None) -> None:
        """Take in a clicked message, if it is unknown: as `key`'s if it is the newer, and else as a copy to shrink."""
        self._request(subject_id, lambda states, time: registry.adopt(states, message, key, time))

    def forget(self, subject_id: int) -> None:
        """Give up all of a subject's messages."""
        self._request(subject_id, lambda states, time: {})

    def _request_for(self, subject_id: int, key: str, change: Callable[[MessageState, float], MessageState]) -> None:
        self._request(subject_id, lambda states, time: states | {key: change(states.get(key, ABSENT), time)})

    def _request(self, subject_id: int, request: Request) -> None:
        self._queue(subject_id).reconciler.requests.append(request)
        self.request_update(subject_id)

    def _queue(self, subject_id: int) -> _Queue[T]:
        if not (queue := self._recent.get(subject_id)):
            queue = self._in_use.get(subject_id) or self._in_use.setdefault(subject_id, self._new_queue(subject_id))
            self._recent[subject_id] = queue
        return queue

    def _new_queue(self, subject_id: int) -> _Queue[T]:
        # By id, since a reference to the queue would make a cycle, and keep it in memory long after its eviction.
        on_late_answer = partial(self._on_late_answer, subject_id)
        store = MessageStore(self._database, self._kind, subject_id)
        return _Queue(
            Reconciler(self._kind, subject_id, self._subject, store, self._transport, self._background, on_late_answer)
        )

    async def _on_late_answer(self, subject_id: int) -> None:
        await self._update_unless_waiting(self._queue(subject_id))

    def _start_update_if_needed(self, queue: _Queue[T]) -> None:
        if queue.is_dirty and not queue.waiting:
            queue.is_dirty = False
            self._background.start(self._update_unless_waiting(queue))

    async def _on_alarm(self, subject_id: int) -> None:
        if queue := self._retrying.pop(subject_id, None):  # an alarm that was set as the last one rang finds none
            await self._update_unless_waiting(queue)

    async def _update_unless_waiting(self, queue: _Queue[T]) -> None:
        if not queue.waiting:
            await self.deliver(queue.reconciler.id)

    def _on_reopened(self, guild: int) -> None:
        for subject_id in self._shut_out.pop(guild, ()):
            self.request_update(subject_id)

    async def _update(self, queue: _Queue[T], reply: Reply | None, *, assume_current: bool) -> Outcome[T] | None:
        reconciler = queue.reconciler
        queue.is_dirty = False
        outcome = None
        try:
            outcome = await reconciler.update(reply, assume_current=assume_current)
            self._schedule_retries(queue)
            await reconciler.save()
            if not queue.waiting:
                reconciler.release()
            queue.store_failures = 0
        except StoreError as error:  # a move is safe by now, and must not be reported as lost
            log.error("%s The messages of %s %d will be tried again.", error, self._kind, reconciler.id)
            queue.store_failures += 1
            self._retry_at(queue, now() + backoff_seconds(queue.store_failures, longest=60))
        finally:
            if reconciler.calls:
                self._calling[reconciler.id] = queue
            else:
                self._calling.pop(reconciler.id, None)
        return outcome

    def _schedule_retries(self, queue: _Queue[T]) -> None:
        for desired, state in queue.reconciler.owed():
            if isinstance(state, Behind | Failed) and state.not_before > now():
                self._retry_at(queue, int(state.not_before))
            elif isinstance(state, Failed) and desired.to.bot_can_post:
                self._shut_out.setdefault(desired.to.guild, set()).add(queue.reconciler.id)

    def _retry_at(self, queue: _Queue[T], when: int) -> None:
        subject_id = queue.reconciler.id
        self._retrying[subject_id] = queue
        self._alarms.set(subject_id, min(when, self._alarms.due(subject_id) or when))
