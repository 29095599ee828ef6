"""The presenter on its own: a scripted transport, a subject that is a dict, and a clock that only a test moves."""

import asyncio
import itertools
import sqlite3
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.alarms import AlarmClock
from bot.chat.background import BackgroundTasks
from bot.chat.pacer import Withdrawn
from bot.chat.screen import Screen
from bot.showing.presenter import Presenter
from bot.showing.transport import Undelivered
from bot.showing.wanted import Wanted, drawn
from bot.store import opening
from bot.store.database import StoreError
from bot.table.table import Venue

SUBJECT = 1
HERE = Venue(guild=1, channel=10)
MOVED = "moved"


@dataclass(eq=False)
class Click:
    """As much of a Reply as the presenter uses."""

    message: int = 0
    channel: int = HERE.channel
    alive: bool = True
    undelivered: bool = False
    posted: set = field(default_factory=set)

    def can_edit(self, message):
        return self.alive and message in {self.message, *self.posted}


class Chat:
    """The transport. `faults` are met in turn: a Why, or "lost" for a call that is done and not answered."""

    def __init__(self):
        self.messages = {}  # id: Screen
        self.calls = []  # (route, verb, text)
        self.faults = deque()
        self.open = True  # to the bot's token
        self.speaks = True
        self.gate = asyncio.Event()  # calls with the bot's token wait here
        self.gate.set()
        self.on_the_wire = False  # whether those that wait can no longer be withdrawn
        self.listeners = []
        self.priorities = []
        self._nonces = {}
        self._withdrawn = {}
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
    async def turn(self, priority, withdrawn):
        self.priorities.append(priority)
        self._withdrawn[asyncio.current_task()] = withdrawn
        yield

    def add(self, screen):
        self.messages[message := next(self._ids)] = screen
        return message

    async def _call(self, route, verb, screen, do):
        if route == "bot":
            await self.gate.wait()
            if not self.on_the_wire and self._withdrawn[asyncio.current_task()]():
                raise Withdrawn
        await asyncio.sleep(0)
        self.calls.append((route, verb, screen.text))
        fault = self.faults.popleft() if self.faults else None
        if route == "bot" and fault in ("forbidden", "gone"):
            self.open = False
        if fault not in (None, "lost"):
            raise Undelivered(fault)
        result = do()
        if fault:
            raise Undelivered("unanswered")
        return result

    async def answer(self, to, screen, reply):
        def post():
            reply.posted.add(message := self.add(screen))
            return 0 if to.private else message

        return await self._call("reply", "post", screen, post)

    async def post(self, to, screen, once_as, maybe_sent=None):
        def post():
            found = [message for message, each in self.messages.items() if each is maybe_sent]
            message = next(iter(found), None) or self._nonces.get(once_as) or self.add(screen)
            self._nonces[once_as] = message
            if message in self.messages:
                self.messages[message] = screen
            return message

        assert to.bot_can_post
        return await self._call("bot", "post", screen, post)

    async def edit(self, to, message, screen, reply):
        def edit():
            if message not in self.messages:
                raise Undelivered("deleted")
            self.messages[message] = screen

        assert to.bot_can_post or reply
        await self._call("reply" if reply else "bot", "edit", screen, edit)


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
        self._start()

    def _start(self):
        self._background = BackgroundTasks(self.errors.append)
        self._clock = AlarmClock(self._background, lambda since: None, running=False)
        self.chat.listeners.clear()
        self.presenter = Presenter("test", self.chat, self.disk, self._clock, self._background)
        self.presenter.wanted = self._wanted
        self.presenter.listeners.append(self._hear)

    async def _wanted(self, showing):
        return None if self.wants is None else list(self.wants.values())

    async def _hear(self, outcome):
        self.outcomes.append(outcome)

    def want(self, key, text, life="live", to=HERE, spoken=False, **details):
        moved = drawn(Screen, text=MOVED) if life == "live" and details.get("post", True) else None
        draw = drawn(Screen, text=text, spoken=spoken)
        self.wants[key] = Wanted(key, to, draw, life, text, **{"moved": moved} | details)

    async def settle(self):
        for _ in range(60):
            await asyncio.sleep(0)

    async def change(self, redraw=""):
        self.presenter.changed(SUBJECT, redraw)
        await self.settle()

    async def click(self, click):
        await self.presenter.show(SUBJECT, click)
        await self.settle()
        return click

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
