"""A bot under load: its own process, its own fake, and pairs of people who play without a rest."""

import asyncio
import gc
import os
import random
import re
import time
from collections import deque
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np
import psutil

from tests.support.fake import FakeDiscord
from tests.support.players import Pair, Racer, open_race
from tests.support.process import Bot

AT_ONCE = 100
PLAYED = 1000  # of the live games; with the same number in play, large and small arenas see the same mix of clicks
GAME = 150  # clicks, roughly
TURN = 0.6  # seconds; the machine's speed drifts, and short turns give every bot the same weather
FLOOR = ("-m", "benchmarks.floor")


class Figures(NamedTuple):
    cost: float  # processor seconds a click, the worker's included
    rate: float  # clicks a second
    p99: float  # seconds to the first answer
    calls: float  # to Discord, a click
    size: float  # bytes sent a click

    def __str__(self):
        return (
            f"{self.cost * 1000:.2f} ms of processor a click, {self.rate:.0f} clicks/s, p99 {self.p99 * 1000:.1f} ms, "
            f"{self.calls:.2f} calls and {self.size:,.0f} bytes a click"
        )


class Arena:
    def __init__(self, fake, bot):
        self.fake = fake
        self.bot = bot
        self.process = psutil.Process(bot.process.pid)
        self.pairs = deque()
        self.finished = 0
        self.random = random.Random(1)

    async def seat(self, games):
        """Start classic games. The first hundred get a head start each, so that games end at a steady rate."""
        self.timer = "day" if games > AT_ONCE else "normal"  # games that wait must not time out; a day's ping is a call

        async def begin(pair, ahead):
            await pair.begin(timer=self.timer)
            for _ in range(ahead):
                await self._step(pair)

        for count in range(0, games, AT_ONCE):
            pairs = [Pair(self.fake, number + 1, number) for number in range(count, count + AT_ONCE)]
            await asyncio.gather(*(begin(pair, 0 if count else self.random.randrange(GAME)) for pair in pairs))
            self.pairs += pairs if count < PLAYED else ()
            self._tidy()

    async def _step(self, pair):
        if pair.button("Rematch"):
            self.finished += 1
            await pair.open(timer=self.timer)
        else:
            await pair.step()

    def _tidy(self):
        self.fake.forget_interactions()
        for channel in self.fake.channels.values():
            for old in list(channel.messages)[:-2]:
                del channel.messages[old]

    async def turn(self, rate):
        """Click as fast as the bot answers, or else at random moments at this rate. Return the seconds taken."""

        async def play():
            due = began
            while (due := due + self.random.expovariate(rate / AT_ONCE) if rate else time.perf_counter()) < end:
                await asyncio.sleep(due - time.perf_counter())
                await self._step(pair := self.pairs.popleft())
                self.pairs.append(pair)

        gc.disable()  # the fake's own pauses are not the bot's
        end = (began := time.perf_counter()) + TURN
        await asyncio.gather(*(play() for _ in range(AT_ONCE)))
        taken = time.perf_counter() - began
        gc.enable()
        self._tidy()
        return taken

    def child(self, module):
        return next((child for child in self.process.children() if module in child.cmdline()), None)

    def processor_seconds(self):
        return sum(
            sum(each.cpu_times()[:2]) for each in (self.process, self.child("bot.services.analysis.worker")) if each
        )


class Race(Arena):
    """Races of so many entrants each. Whoever finishes gives way to an entrant in the next race."""

    async def seat(self, games):
        self._size = games
        self._entered = 0
        self._cards = {}
        self.pairs += [await self._entrant() for _ in range(games)]

    async def _entrant(self):
        number = self._entered // self._size
        self._entered = self._entered + 1
        if number not in self._cards:
            self._cards[number] = asyncio.ensure_future(
                open_race(self.fake, self.fake.channel(), number + 1, minutes=60)
            )
        user = self._entered
        return [Racer(self.fake, await self._cards[number], user)]

    async def _step(self, seat):
        if seat[0].done:
            self.finished += 1
            seat[:] = await self._entrant()
        await seat[0].step()

    def _tidy(self):
        self.fake.forget_interactions()


def megabytes(process):
    """Give a process's peak memory."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


@asynccontextmanager
async def arena(folder, games=AT_ONCE, command=("-m", "bot", "run"), kind=Arena, **environment):
    cache = {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]}
    async with FakeDiscord() as fake, Bot(fake, mkdtemp(dir=folder), command, fresh=True, **cache | environment) as bot:
        made = kind(fake, bot)
        await made.seat(games)
        yield made
    assert "Traceback" not in bot.output, bot.output


async def compare(arenas, turns=60, rate=None):
    """Load the bots in alternating turns, all running throughout, and give each one's figures over all its turns."""
    for each in arenas:
        await each.turn(rate)
        each.fake.latencies = []
        each.fake.bytes = 0
        each.fake.calls.clear()
    before = [each.processor_seconds() for each in arenas]
    seconds = np.sum([[await each.turn(rate) for each in arenas] for _ in range(turns)], axis=0)
    figures = []
    for each, used, taken in zip(arenas, before, seconds, strict=True):
        fake = each.fake
        clicks = len(each.fake.latencies)
        cost = (each.processor_seconds() - used) / clicks
        p99 = np.percentile(fake.latencies, 99)
        figures.append(Figures(cost, clicks / taken, p99, fake.calls.total() / clicks, fake.bytes / clicks))
    return figures
