"""How long one person's hint waits for the worker, while it is busy with another's rule sets or game to judge."""

import asyncio
import statistics
import time
from functools import partial, reduce

from bot.game import PRESETS, engine
from bot.game import events as e
from bot.game.replay import apply, begin
from bot.game.rules import change
from bot.services.analysis import jobs
from bot.services.analysis.analyst import judge_in_parts
from bot.services.analysis.worker import Worker
from tests.support import simulation

GAMES = 50
HINTS = 5
HOG = 1
OTHER = 2


def _thrown(rules):
    game = begin(e.Started(rules, ("perfect",) * 10, 0))
    return reduce(apply, engine.roll(game, (), lambda *_: (1, 5, 5, 2, 3, 4)), game)


async def _seconds(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def _hint(worker):
    job = partial(jobs.hint, _thrown(PRESETS["classic"]))
    return statistics.median([await _seconds(worker.run(job, user=OTHER)) for _ in range(HINTS)])


async def _move(worker, game):
    await worker.run(partial(jobs.computer_move, game), host=HOG)


async def _round(worker, games):
    """Give the time of a move, when these games take turns. The first round fills the caches."""
    times = [await _seconds(_move(worker, game)) for game in games * 2]
    return statistics.mean(times[len(games) :])


async def _play(worker, game):
    while True:
        await _move(worker, game)


async def _hints_while_judging(worker):
    """Return how long a game of ten all at once takes to judge, and the time of each hint that is asked meanwhile."""
    log = simulation.play_all_at_once(PRESETS["classic"], 10, seed=1)
    job = partial(jobs.hint, _thrown(PRESETS["classic"]))
    judging = asyncio.create_task(_seconds(judge_in_parts(worker, log, host=HOG)))
    await asyncio.sleep(0)
    hints = []
    while not judging.done():
        hints.append(await _seconds(worker.run(job, user=OTHER)))
    return judging.result(), hints


async def worker_time(folder):
    worker = Worker()
    games = [_thrown(change(PRESETS["classic"], "straight", 1000 + 50 * number)) for number in range(GAMES)]
    try:
        idle = await _hint(worker)
        judged, meanwhile = await _hints_while_judging(worker)
        same = await _round(worker, games[:1] * GAMES)
        different = await _round(worker, games)
        playing = [asyncio.create_task(_play(worker, game)) for game in games]
        await asyncio.sleep(0)
        busy = await _hint(worker)
        for task in playing:
            task.cancel()
    finally:
        worker.close()
    print(
        f"a computer's move among {GAMES} rule sets: {different * 1000:.1f} ms, {different / same:.1f} times one set's"
    )
    print(f"a hint beside one person's {GAMES} games: {busy * 1000:.1f} ms, {busy / idle:.1f} times an idle worker's")
    for name, wait in (("median", statistics.median(meanwhile)), ("worst", max(meanwhile))):
        print(f"the {name} hint while a game of ten is judged: {wait * 1000:.1f} ms, {wait / idle:.1f} times idle")
    print(f"judging that game, with those hints: {judged * 1000:.0f} ms")
