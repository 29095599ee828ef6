"""A game all at once, beside the same people taking turns: its length, and what a click costs."""

import asyncio
from statistics import mean

from benchmarks.arena import Arena, arena, compare
from benchmarks.game_length import play_with_a_wanderer
from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support.players import Party

GAMES = 100
LONG_ROUND_SECONDS = 75


class Crowds(Arena):
    timer = "normal"

    async def seat(self, games):
        self.pairs += [Party(self.fake, 10, number + 1, number) for number in range(games)]
        await asyncio.gather(*(self._begin(party, self.random.randrange(50)) for party in self.pairs))

    async def _begin(self, party, ahead):
        await party.begin()
        for _ in range(ahead):
            await self._step(party)


def _report_lengths(size):
    together = [play_with_a_wanderer(size, seed, all_at_once=True) for seed in range(GAMES)]
    in_turns = [play_with_a_wanderer(size, seed, all_at_once=False) for seed in range(GAMES)]
    for mode, games in ("all at once", together), ("in turns", in_turns):
        minutes = [game.now / 60 for game in games]
        print(f"{size} people {mode}: {mean(minutes):.1f} minutes on average, {max(minutes):.1f} at worst")
    rounds = [seconds for game in together for seconds in game.page_seconds]
    first = max(game.page_seconds[0] for game in together)
    later = max(max(game.page_seconds[1:]) for game in together)
    long_rounds = sum(seconds > LONG_ROUND_SECONDS for seconds in rounds)
    print(f"  a round: {mean(rounds):.0f} s on average; the longest first {first:.0f} s, and later {later:.0f} s")
    print(f"  {long_rounds} of {len(rounds)} rounds took over {LONG_ROUND_SECONDS} s")


async def all_at_once(folder):
    for size in (4, 7, 10):
        _report_lengths(size)
    solutions.load_or_solve(PRESETS["classic"])
    async with arena(folder) as pairs, arena(folder, kind=Crowds) as crowds:
        low, high = await compare([pairs, crowds], turns=15)
        print(f"two seats:    {low}\nten together: {high}\ncost of a click: {high.cost / low.cost:.2f} times")
        as_bot = sum(count for call, count in crowds.fake.calls.items() if "channels" in call)
        print(f"calls with the bot's token: {as_bot}")
