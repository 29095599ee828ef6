"""The trials at full size. Each raises if a move is lost or doubled, or a game cannot end."""

import gc

from tests.support import trials
from tests.support.rush import Size
from tests.support.rush import rush as run_rush


async def crash(folder):
    print(dict(await trials.crash(folder, at_once=50, kills=200)))


async def chaos(folder):
    print(dict(await trials.chaos(folder, count=500, at_once=250)))


async def crowd(folder):
    print(dict(await trials.crowd(folder, entrants=200, turns=10)))


async def rush(folder):
    gc.disable()  # walking the fake's 10,000 channels takes seconds, which would count against the bot
    figures = await run_rush(folder, Size(nights=500, posts=2000, games=10_000, clicks=200, lead=40, at_least=135))
    gc.enable()
    print(dict(figures))
    assert figures["seconds to the last card"] <= 20
