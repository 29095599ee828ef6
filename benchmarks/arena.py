"""A bot under load: its own process, its own fake, and pairs of people who play without a rest."""

import asyncio
import gc
import os
import random
import re
import time
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np
import psutil

from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import Bot

AT_ONCE = 100
PLAYED = 1000  # of the live games; with the same number in play, large and small arenas see the same mix of clicks
GAME = 150  # clicks, roughly
FLOOR = ("-m", "benchmarks.floor")


class Round(NamedTuple):
    cost: float  # processor seconds a click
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
        self.fake, self.bot, self.process = fake, bot, psutil.Process(bot.process.pid)
        self.pairs, self.finished, self.random = deque(), 0, random.Random(1)

    async def seat(self, games):
        """Start classic games. The first hundred get a head start each, so that games end at a steady rate."""

        async def begin(pair, ahead):
            await pair.begin(timer="day")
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
            await pair.open(timer="day")
        else:
            await pair.step()

    def _tidy(self):
        self.fake.interactions.clear()
        for channel in self.fake.channels.values():
            for old in list(channel.messages)[:-2]:
                del channel.messages[old]

    async def round(self, seconds, rate=None, at_once=AT_ONCE):
        """Click as fast as the bot answers, or else at random moments at this rate."""

        async def play():
            due = time.perf_counter()
            while (due := due + self.random.expovariate(rate / AT_ONCE) if rate else time.perf_counter()) < end:
                await asyncio.sleep(due - time.perf_counter())
                await self._step(pair := self.pairs.popleft())
                self.pairs.append(pair)

        fake = self.fake
        fake.latencies, fake.bytes = [], 0
        fake.calls.clear()
        gc.disable()  # the fake's own pauses are not the bot's
        used, end = sum(self.process.cpu_times()[:2]), time.perf_counter() + seconds
        await asyncio.gather(*(play() for _ in range(at_once)))
        used, clicks = sum(self.process.cpu_times()[:2]) - used, len(fake.latencies)
        gc.enable()
        await asyncio.sleep(0.2)
        self._tidy()
        p99 = np.percentile(fake.latencies, 99)
        return Round(used / clicks, clicks / seconds, p99, fake.calls.total() / clicks, fake.bytes / clicks)

    def megabytes(self, kind="VmHWM"):
        return int(re.search(rf"{kind}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024


@asynccontextmanager
async def arena(folder, games=AT_ONCE, command=("-m", "bot", "run"), **environment):
    cache = {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]}
    async with FakeDiscord() as fake, Bot(fake, mkdtemp(dir=folder), command, **cache | environment) as bot:
        made = Arena(fake, bot)
        await made.seat(games)
        yield made
    assert "Traceback" not in bot.output, bot.output


@contextmanager
def apart(arenas):
    """Keep the bots on one core and the players on the others, as when Discord is on another machine."""

    def pin(bots, players):
        os.sched_setaffinity(0, players)
        for thread in (thread for each in arenas for thread in each.process.threads()):
            os.sched_setaffinity(thread.id, bots)

    cores = sorted(os.sched_getaffinity(0))
    pin(cores[-1:], cores[:-1] or cores)
    yield
    pin(cores, cores)


async def best(arenas, key, rounds=5, seconds=6, **load):
    """Take turns, and keep each arena's best round, since the machine is noisy."""
    results = [[await each.round(seconds, **load) for each in arenas] for _ in range(rounds)]
    return [min(column, key=lambda result: getattr(result, key)) for column in zip(*results, strict=True)]
