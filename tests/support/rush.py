"""The rush trial: nights open and morning posts fall due in one second, while people click, under Discord's limits."""

import asyncio
import itertools
import random
import time
from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from bot.contest.contest import new_daily
from bot.contest.entries import Entry
from bot.contest.morning import Morning
from bot.contest.night import Night
from bot.services.ids import new_id
from bot.store import contests, games, mornings, nights, opening, servers
from bot.table.calendar import Calendar
from bot.table.server import Server
from bot.table.table import Venue
from tests.support import messages
from tests.support.fake import FakeDiscord
from tests.support.players import Pair, Racer
from tests.support.process import Bot, until

CLICK_EVERY = 4  # seconds, for each night's one racer


class Size(NamedTuple):
    nights: int
    posts: int
    games: int
    clicks: int  # a second, in all
    lead: int  # seconds in which the bot starts, before it all falls due
    at_least: int  # seconds that the rush lasts


async def plan(address, night_channels, morning_channels, due):
    """Store a night for each of the first channels, and for the others a morning post about a daily that is played."""
    zone = f"Etc/GMT{due // 3600 % 24 - 12:+}"  # where it is past noon, so that no day ends during the trial
    calendar = Calendar(zone)
    day = calendar.day_at(due - 86_400)
    writes = [nights.save(Night(channel.guild, 0, 0, channel.id, 0, due)) for channel in night_channels]
    for channel in morning_channels:
        daily = replace(new_daily(new_id(due), Venue(channel.guild, channel.id), day, "00" * 32), status="closed")
        entry = Entry(daily.id, 1, new_id(due), channel.guild, "daily", day.date, day.number, "Ann", "ann")
        writes += [
            servers.save(channel.guild, Server(morning=channel.id, calendar=calendar)),
            mornings.save(Morning(channel.guild, day.number, due)),
            contests.create(daily, 0),
            contests.insert_entry(replace(entry, score=500, turns=10, playing=0, started=1)),
        ]
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        await database.write(*writes)


async def install(fake, channels):
    """Put the bot in the servers of these channels."""
    by_server = defaultdict(list)
    for channel in fake.channels.values():
        by_server[channel.guild].append(channel)
    for guild in {channel.guild for channel in channels}:
        await fake.add_bot_with(*by_server[guild])


class Rush:
    def __init__(self, fake, size, seed):
        self.fake = fake
        self.size = size
        self.random = random.Random(seed)
        self.pairs = [Pair(fake, number + 1, number) for number in range(size.games)]
        self.nights = [fake.channel(number + 1) for number in range(size.nights)]
        self.mornings = [fake.channel(number + 1) for number in range(size.posts)]
        self.racers = []
        self.first_seen = {}  # when each channel got its first message
        self.over = False

    async def seat(self):
        for start in range(0, len(self.pairs), 100):
            await asyncio.gather(*(pair.begin(timer="day") for pair in self.pairs[start : start + 100]))
            self.fake.forget_interactions()

    def note(self, message):
        self.first_seen.setdefault(int(message["channel_id"]), time.time())

    def all_up(self):
        posted = all(channel.messages for channel in (*self.nights, *self.mornings))
        return posted and all(self.fake.events[channel.guild] for channel in self.nights)

    async def race(self, channel):
        while not channel.messages:
            await channel.changed.wait()
        card = next(iter(channel.messages.values()))
        while not self.over:
            self.racers.append(racer := Racer(self.fake, card, len(self.racers) + 2))
            while not (racer.done or self.over):
                await asyncio.gather(racer.step(), asyncio.sleep(self.random.uniform(0.5, 1.5) * CLICK_EVERY))

    async def play(self, pairs, every):
        await asyncio.sleep(self.random.uniform(0, every))
        for pair in itertools.cycle(pairs):
            if self.over:
                return
            await asyncio.gather(pair.step() if pair.button("Roll") else asyncio.sleep(0), asyncio.sleep(every))

    async def run(self, due):
        await asyncio.sleep(due - time.time())
        self.fake.latencies.clear()
        self.fake.interactions.clear()
        self.fake.calls.clear()
        rate = self.size.clicks - self.size.nights // CLICK_EVERY
        tables = [self.play(self.pairs[number::rate], every=1) for number in range(rate)]
        clicking = asyncio.gather(*tables, *map(self.race, self.nights))
        try:
            await until(self.all_up, 180)
            await asyncio.sleep(due + self.size.at_least - time.time())
            self.over = True
            await clicking
        finally:
            clicking.cancel()
        return time.time() - due

    async def check(self, address):
        """Each thing was posted once, every click was answered in time, and each board shows what is stored."""
        assert not self.fake.calls["global 429"], self.fake.calls
        assert all(len(channel.messages) == 1 for channel in self.mornings)
        for channel in self.nights:
            assert sum(bool(messages.find(each, "Finish")) for each in channel.messages.values()) == 1
            assert len(self.fake.events[channel.guild]) == 1  # for next week
        assert all(interaction.answered.is_set() for interaction in self.fake.interactions.values())
        boards = [player.board for player in (*self.pairs, *self.racers) if player.clicks > 2 and player.board]
        async with opening.connected(address, create=True) as database:
            for roll in filter(None, (messages.find(board, "Roll") for board in boards)):
                _, table, step = messages.address(roll["custom_id"])
                assert (await games.by_id(database, table)).game.step == step


async def rush(folder, size, seed=1):
    address = str(folder / "faarkle.db")
    async with FakeDiscord() as fake:
        trial = Rush(fake, size, seed)
        await install(fake, [*trial.nights, *trial.mornings])
        async with Bot(fake, folder):
            await trial.seat()
        due = int(time.time()) + size.lead
        await plan(address, trial.nights, trial.mornings, due)
        fake.limited = True
        fake.on_message = trial.note
        fake.delay = lambda _method, path: 0.1 if path.startswith("channels") else 0
        async with Bot(fake, folder) as bot:
            seconds = await trial.run(due)
    assert "Traceback" not in bot.output, bot.output
    assert min(trial.first_seen[each.id] for each in (*trial.nights, *trial.mornings)) >= due
    await trial.check(address)
    return Counter(
        {
            "seconds to the last card": round(max(trial.first_seen[each.id] for each in trial.nights) - due, 1),
            "seconds to the last post": round(max(trial.first_seen[each.id] for each in trial.mornings) - due, 1),
            "clicks": len(fake.latencies),
            "clicks a second": round(len(fake.latencies) / seconds),
            "slowest answer in seconds": round(max(fake.latencies), 2),
            "redraws": fake.calls["PATCH channels/*/messages/*"],
            "429s on one route": fake.calls["429"],
        }
    )
