"""The presenter: when a subject is shown, and what is remembered in between."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.alarms import AlarmClock, Alarms
from bot.chat.background import BackgroundTasks
from bot.chat.failures import backoff_seconds
from bot.chat.pacer import Withdrawn
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.showing.showing import UNKNOWN, Call, Outcome, Showing
from bot.showing.transport import Transport, Undelivered
from bot.showing.update import Update, draw, landed
from bot.showing.wanted import Wanted
from bot.store import messages
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

RECENT = 1000  # subjects kept in memory, besides those with work to do
PATIENCE = 1  # seconds for which `wait_for_calls` does

Wants = Callable[[Showing], Awaitable[Sequence[Wanted] | None]]


async def wait_for_calls(showing: Showing) -> None:
    """Give the calls with the bot's token a moment to land. They go on regardless."""
    if showing.calls:
        await asyncio.wait(showing.calls, timeout=PATIENCE)


class Presenter:
    """Keeps the messages of one kind of subject current. It works from state, so asking again is always right."""

    wanted: Wants  # given by the feature that draws this kind

    def __init__(
        self, kind: str, transport: Transport, database: Database, alarm_clock: AlarmClock, background: BackgroundTasks
    ) -> None:
        self.may_post = transport.may_post
        self.listeners: list[Callable[[Outcome], Awaitable[None]]] = []
        self._kind = kind
        self._transport = transport
        self._database = database
        self._background = background
        self._alarms = Alarms(alarm_clock, self._on_alarm, ignores_wrong_clock=True)
        self._all: WeakValueDictionary[int, Showing] = WeakValueDictionary()
        self._recent: LRUCache[int, Showing] = LRUCache(RECENT)
        self._due: dict[int, Showing] = {}  # those with an alarm, which may hold what could not be stored
        self._shut_out: dict[int, set[int]] = {}  # by server: the subjects that wait for a channel to open
        transport.on_reopened(self._on_reopened)

    def changed(self, subject: int, redraw: str = "") -> None:
        """Show a subject soon, unless a click is about to. `redraw` names a key whose version does not tell."""
        showing = self._showing(subject)
        showing.redraw(redraw)
        if not showing.answering:
            self._background.start(self._update(showing))

    @asynccontextmanager
    async def answering(
        self, subject: int, reply: Reply | None, *, assume_current: bool = False
    ) -> AsyncIterator[Showing]:
        """Show whatever the body changes, by this reply as far as that reaches.

        With `assume_current`, messages that an earlier process left are taken to be up to date.
        """
        showing = self._showing(subject)
        task = asyncio.current_task()
        if task in showing.answering:  # the outer one shows it all
            yield showing
            return
        showing.answering.add(task)
        try:
            if showing.noted is None:
                async with showing.lock:
                    await self._load(showing)
            yield showing
        except (StoreError, asyncio.CancelledError):  # their answer must not wait for the database again
            showing.answering.remove(task)
            self.changed(subject)
            raise
        except Exception:
            await self._update(showing, reply, answering=True)
            raise
        await self._update(showing, reply, answering=True, assume_current=assume_current)

    async def show(self, subject: int, reply: Reply | None = None, redraw: str = "") -> Showing:
        async with self.answering(subject, reply) as showing:
            showing.redraw(redraw)
        return showing

    async def amend(self, message: int, wanted: Callable[[], Awaitable[Wanted]], reply: Reply | None) -> None:
        """Change a message that its subject is done with. It has a queue of its own, so it holds up no other."""

        async def wants(showing: Showing) -> list[Wanted]:
            one = await wanted()
            showing[one.key].id = message
            return [one]

        showing = self._showing(-message)
        showing.wanted = wants
        showing.noted = {}
        showing.stored = False
        await self.show(-message, reply)

    async def peek(self, subject: int) -> Showing:
        """Give what is showing, without keeping it: another process may be its presenter."""
        showing = self._all.get(subject) or Showing(subject, self.wanted)
        await self._load(showing)
        return showing

    def _showing(self, subject: int) -> Showing:
        if not (showing := self._recent.get(subject)):
            showing = self._all.get(subject) or self._all.setdefault(subject, Showing(subject, self.wanted))
            self._recent[subject] = showing
        return showing

    async def _load(self, showing: Showing) -> None:
        if showing.noted is None:
            notes = await messages.load(self._database, self._kind, showing.id)
            if showing.noted is None:
                showing.restore(notes)

    def _on_reopened(self, guild: int) -> None:
        for subject in self._shut_out.pop(guild, ()):
            self.changed(subject)

    async def _on_alarm(self, subject: int) -> None:
        if showing := self._due.pop(subject, None):
            await self._update(showing)

    async def _update(
        self, showing: Showing, reply: Reply | None = None, *, answering: bool = False, assume_current: bool = False
    ) -> None:
        update = Update(showing, self._transport, reply, self._note, self._start_call)
        try:
            async with showing.lock:
                if answering:
                    showing.answering.remove(asyncio.current_task())
                elif showing.answering:
                    return
                await self._load(showing)
                showing.reply = reply or showing.reply
                wanted = await update.run(assume_current=assume_current and not showing.answering)
                outcome = self._conclude(showing, wanted)
                noted = await self._note(showing)
            for listener in self.listeners if showing.id > 0 else ():
                await listener(outcome)
        except StoreError as error:  # a move is safe by now, and must not be reported as lost
            self._try_store_again(showing, error)
            return
        if noted:
            showing.store_failures = 0
        if reply and (update.reply_failed or outcome.failed):
            await wait_for_calls(showing)
            reply.undelivered = any(message.failures for message in showing.messages.values())

    def _conclude(self, showing: Showing, wanted: Sequence[Wanted] | None) -> Outcome:
        """Arrange to come back for whatever is not shown, and say how things stand."""
        reply = showing.reply
        news = showing.news
        showing.news = []
        if wanted is None:
            return Outcome(showing, reply, news, {}, complete=False)
        showing.drop_all_but([each.key for each in wanted])
        behind = [(each, showing[each.key]) for each in wanted if not showing[each.key].shows(each)]
        for each, message in behind:
            if message.not_before > now():
                self._wake(showing, message.not_before)
            elif message.why and each.to.bot_can_post:
                self._shut_out.setdefault(each.to.guild, set()).add(showing.id)
        complete = not behind and not any(message.call for message in showing.messages.values())
        if complete and all(each.to.bot_can_post for each in wanted):
            showing.reply = None
        failed = {each.key: message.why for each, message in behind if message.why}
        return Outcome(showing, reply, news, failed, complete)

    def _wake(self, showing: Showing, when: int) -> None:
        self._due[showing.id] = showing
        self._alarms.set(showing.id, min(when, self._alarms.due(showing.id) or when))

    async def _note(self, showing: Showing) -> bool:
        """Store what has changed. What cannot be stored stays in memory until it can."""
        noted = showing.noted or {}
        if not showing.stored or (notes := showing.notes()) == noted:
            return True
        new = {key: note for key, note in notes.items() if noted.get(key) != note}
        try:
            await self._database.write(
                messages.save(self._kind, showing.id, new),
                messages.remove(self._kind, showing.id, noted.keys() - notes),
            )
        except StoreError as error:
            self._try_store_again(showing, error)
            return False
        showing.noted = notes
        return True

    def _try_store_again(self, showing: Showing, error: StoreError) -> None:
        log.error("%s Showing %s %d will be tried again.", error, self._kind, showing.id)
        showing.store_failures += 1
        self._wake(showing, now() + backoff_seconds(showing.store_failures, longest=60))

    def _start_call(self, showing: Showing, wanted: Wanted, call: Call) -> None:
        task = asyncio.create_task(self._call(showing, wanted, call))
        self._background.track(task)
        showing.calls.add(task)
        task.add_done_callback(showing.calls.discard)

    async def _call(self, showing: Showing, wanted: Wanted, call: Call) -> None:
        message = showing[wanted.key]
        try:
            async with self._transport.turn(wanted.priority, lambda: call.withdrawn):
                version = message.version_of(wanted)
                sent_as = await self._send(showing, wanted, call)
        except Withdrawn:
            pass
        except (Undelivered, StoreError) as error:
            why = error.why if isinstance(error, Undelivered) else "busy"
            async with showing.lock:
                if why == "unanswered" and wanted.life != "once":
                    message.in_doubt = call.posts
                    message.version = UNKNOWN
                    message.final = False
                if wanted.life != "once" and not call.withdrawn:
                    message.fail(wanted, why)
        else:
            async with showing.lock:
                landed(showing, wanted, version, sent_as, posted=call.posts)  # if late, the next update mends it
        finally:
            message.call = None
        await self._update(showing)

    async def _send(self, showing: Showing, wanted: Wanted, call: Call) -> int:
        message = showing[wanted.key]
        old = message.id
        screen = await draw(wanted, message, posts=call.posts)
        if call.withdrawn:
            raise Withdrawn
        if call.posts:
            await self._note(showing)  # so that, after a crash, the next process knows that it is in doubt
            once_as = f"{self._kind}:{showing.id}:{wanted.key}:{old}"
            return await self._transport.post(wanted.to, screen, once_as, message.maybe_sent)
        await self._transport.edit(wanted.to, old, screen, None)
        return old
