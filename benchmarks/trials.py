"""The trials at full size. Each raises if a move is lost or doubled, or a game cannot end."""

import asyncio
import gc
import itertools
import os
from pathlib import Path
from tempfile import mkdtemp

from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support import trials
from tests.support.rush import Size
from tests.support.rush import rush as run_rush

SIZES = 3, 5, 10


async def crash(folder):
    print(dict(await trials.crash(folder, at_once=50, kills=200)))


async def chaos(folder):
    print(dict(await trials.chaos(folder, count=500, at_once=250)))


async def presses(folder):
    """Count the presses, by people who had a move, that the fake drops because the button's id has gone.

    Five groups of each size play, and each person takes 0.4 to 1.2 seconds over a tap. The lag is the average time for
    the card to reach a phone and a press to come back. If BASELINE names another checkout, that bot is tried too.
    """
    solutions.load_or_solve(PRESETS["quick"])
    bots = {"this version": {}}
    if baseline := os.environ.get("BASELINE"):
        bots["baseline"] = {"fresh": True, "PYTHONPATH": baseline}
    for (name, options), lag in itertools.product(bots.items(), (0.1, 0.25, 0.5)):
        runs = (trials.presses(Path(mkdtemp(dir=folder)), size, lag, count=5, **options) for size in SIZES)
        for size, tally in zip(SIZES, await asyncio.gather(*runs), strict=True):
            print(f"{name}, {size} people, lag {lag} s: {dict(tally)}")


async def crowd(folder):
    print(dict(await trials.crowd(folder, entrants=200, turns=10)))


async def rush(folder):
    gc.disable()  # walking the fake's 10,000 channels takes seconds, which would count against the bot
    figures = await run_rush(folder, Size(nights=500, posts=2000, games=10_000, clicks=200, lead=40, at_least=135))
    gc.enable()
    print(dict(figures))
    assert figures["seconds to the last card"] <= 20
