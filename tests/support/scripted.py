"""The presenter on its own: a scripted transport, a subject that is a dict, and a clock that only a test moves."""

import asyncio
import itertools
import sqlite3
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.alarms import AlarmClock
from bot.chat import withdrawal
from bot.chat.background import BackgroundTasks
from bot.chat.screen import Screen
from bot.delivery.desired import Desired, DesiredMessage, as_render
from bot.delivery.failures import Answer
from bot.delivery.presenter import Presenter
from bot.store import opening
from bot.store.database import StoreError
from bot.table.table import Venue

SUBJECT = 1
HERE = Venue(guild=1, channel=10)
MOVED = "moved"


@dataclass(eq=False)
class Click:
    """As much of a Reply as the presenter uses. With `gate`, its calls hang until that event is set."""

    message: int = 0
    channel: int = HERE.channel
    alive: bool = True
    gate: asyncio.Event | None = None
    revision: int | None = None
    age: float = 0
    undelivered: bool = False
    posted: set = field(default_factory=set)

    def can_edit(self, message):
        return self.alive and message in {self.message, *self.posted}


class Chat:
    """The transport. `faults` are met in turn: a FailureReason, or "lost" for a call that is done and not answered."""

    def __init__(self):
        self.messages = {}  # id: Screen
        self.calls = []  # (route, verb, text)
        self.faults = deque()
        self.open = True  # to the bot's token
        self.speaks = True
        self.gate = asyncio.Event()  # calls with the bot's token wait here
        self.gate.set()
        self.on_the_wire = False  # whether calls that wait can no longer be withdrawn
        self.listeners = []
        self.priorities = []
        self._nonces = {}
        self._ids = itertools.count(100)

    @property
    def texts(self):
        return [screen.text for screen in self.messages.values()]

    def may_post(self, to):
        return self.open and to.bot_can_post

    def may_speak(self, to, reply):
        return self.speaks and (to.bot_can_post or bool(reply))

    def on_reopened(self, listener):
        self.listeners.append(listener)

    def reopen(self):
        self.open = True
        for listener in self.listeners:
            listener(HERE.guild)

    @asynccontextmanager
    async def turn(self, priority):
        self.priorities.append(priority)
        yield

    def add(self, screen):
        self.messages[message := next(self._ids)] = screen
        return message

    async def _call(self, reply, verb, screen, do, edited=0):
        if gate := reply.gate if reply else self.gate:
            await gate.wait()
        if not self.on_the_wire and withdrawal.is_withdrawn():
            return Answer(edited, "busy")
        await asyncio.sleep(0)
        self.calls.append(("reply" if reply else "bot", verb, screen.text))
        fault = self.faults.popleft() if self.faults else None
        if fault == "gone" or (fault == "forbidden" and not reply):
            self.open = False
        if fault not in (None, "lost"):
            return Answer(edited, fault)
        answer = do()
        return Answer(edited, "unanswered") if fault else answer

    async def post(self, to, screen, reply, nonce):
        def by_reply():
            reply.posted.add(message := self.add(screen))
            return Answer(0 if to.private else message)

        def as_bot():
            message = self._nonces[nonce] = self._nonces.get(nonce) or self.add(screen)
            if message in self.messages:
                self.messages[message] = screen
            return Answer(message)

        assert to.bot_can_post or reply
        return await self._call(reply, "post", screen, by_reply if reply else as_bot)

    async def edit(self, to, message, screen, reply):
        def edit():
            if message not in self.messages:
                return Answer(message, "deleted")
            self.messages[message] = screen
            return Answer(message)

        assert reply.can_edit(message) if reply else to.bot_can_post
        return await self._call(reply, "edit", screen, edit, message)


class Disk:
    """The real schema and SQL with no thread, so that a test can tell when everything is still."""

    def __init__(self):
        self.connection = sqlite3.connect(":memory:")
        self.connection.executescript(";".join(opening.MIGRATIONS))
        self.full = False
        self.writes = 0

    async def fetch(self, sql, *values):
        return self.connection.execute(sql, values).fetchall()

    async def write(self, *statements):
        await asyncio.sleep(0)
        if self.full:
            raise StoreError("The disk is full.")
        self.writes += 1
        for sql, rows in statements:
            self.connection.executemany(sql, rows)


class Stage:
    def __init__(self):
        self.now = 1_800_000_000
        self.chat = Chat()
        self.disk = Disk()
        self.wants = {}
        self.outcomes = []
        self.errors = []
        self.unreadable = False
        self._start()

    def _start(self):
        self._background = BackgroundTasks(self.errors.append)
        self._clock = AlarmClock(self._background, lambda since: None, running=False)
        self.chat.listeners.clear()
        self.presenter = Presenter(
            "test", self, self.outcomes.append, self.chat, self.disk, self._clock, self._background
        )

    async def load(self, subject_id):
        if self.unreadable:
            raise StoreError("It is locked.")
        return subject_id

    async def desired(self, subject_id, view):
        if self.wants is None:
            return None
        return Desired(list(self.wants.values()), stored=not any(each.to.private for each in self.wants.values()))

    def want(self, key, text, life="live", to=HERE, **details):
        extra = as_render(Screen, text=MOVED) if life == "live" and not details.get("edit_only") else None
        render = as_render(Screen, text=text)
        self.wants[key] = DesiredMessage(key, to, render, life, text, **{"render_extra": extra} | details)

    async def settle(self):
        for _ in range(100):
            await asyncio.sleep(0)

    async def change(self, redraw=""):
        if redraw:
            self.presenter.redraw(SUBJECT, redraw)
        else:
            self.presenter.request_update(SUBJECT)
        await self.settle()

    async def click(self, click):
        """Deliver by a click, which goes on in the background if it has to wait."""
        self._background.start(self.presenter.deliver(SUBJECT, click))
        await self.settle()
        return click

    async def view(self):
        return await self.presenter.view(SUBJECT)

    async def wait(self, seconds):
        self.now += seconds
        self._clock._wake()
        await self.settle()

    async def stop(self):
        self._clock.close()
        tasks = list(self._background._tasks)
        self._background._closed = True
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        assert not self.errors

    async def restart(self):
        await self.stop()
        self._start()
