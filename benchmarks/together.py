"""A game all at once, beside the same people taking turns: its length, its messages, and what a click costs."""

import asyncio
from statistics import mean

from benchmarks.arena import Arena, arena, compare
from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support.fake import FakeDiscord
from tests.support.players import Party
from tests.support.process import Bot

SECONDS_A_TAP = 3
GAMES = 20


class Crowds(Arena):
    timer = "normal"

    async def seat(self, games):
        self.pairs += [Party(self.fake, 10, number + 1, number) for number in range(games)]
        await asyncio.gather(*(self._begin(party, self.random.randrange(50)) for party in self.pairs))

    async def _begin(self, party, ahead):
        await party.begin()
        for _ in range(ahead):
            await self._step(party)


async def _play_in_step(party):
    await party.open()
    while not party.button("Rematch"):
        await party.step()


async def _lengths(fake, size, *, all_at_once):
    parties = [Party(fake, size, seed=number, all_at_once=all_at_once) for number in range(GAMES)]
    await asyncio.gather(*map(_play_in_step, parties))
    fake.forget_interactions()
    minutes = mean(party.taps for party in parties) * SECONDS_A_TAP / 60
    return minutes, mean(len(party.channel.messages) for party in parties)


async def all_at_once(folder):
    solutions.load_or_solve(PRESETS["classic"])
    async with FakeDiscord() as fake, Bot(fake, folder):
        for size in (4, 8, 10):
            long, many = await _lengths(fake, size, all_at_once=False)
            short, few = await _lengths(fake, size, all_at_once=True)
            print(f"{size} people: {short:.1f} minutes against {long:.1f} ({short / long:.2f}), ", end="")
            print(f"{few:.0f} messages against {many:.0f} ({few / many:.2f})")
    async with arena(folder) as pairs, arena(folder, kind=Crowds) as crowds:
        low, high = await compare([pairs, crowds], turns=15)
        print(f"two seats:    {low}\nten together: {high}\ncost of a click: {high.cost / low.cost:.2f} times")
        as_bot = sum(count for call, count in crowds.fake.calls.items() if "channels" in call)
        print(f"calls with the bot's token: {as_bot}")
