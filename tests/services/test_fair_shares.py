"""Nothing that one person does may slow the rest."""

import asyncio
import math
from functools import reduce

import pytest
from msgspec.structs import replace

from bot.chat.background import BackgroundTasks
from bot.contest.contest import new_daily
from bot.game import PRESETS, dice, engine
from bot.game.events import Started, TurnEnd
from bot.game.replay import apply, begin
from bot.services.analysis import jobs
from bot.services.analysis.analyst import Analyst, judge_in_parts
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements
from bot.strategy import parts, plan, turn
from bot.table.calendar import Calendar
from bot.table.table import Venue
from tests.support import messages, simulation
from tests.support.fake import FakeDiscord
from tests.support.process import Bot, until
from tests.support.tables import NOW

DAILY = new_daily(1, Venue(1, 1), Calendar().day_at(NOW), "00" * 32)


class CountingWorker(Worker):
    jobs = 0

    async def run(self, job, **whose):
        self.jobs += 1
        return await super().run(job, **whose)


@pytest.fixture
def worker():
    yield (worker := CountingWorker())
    worker.close()


async def test_someone_waits_for_one_of_the_jobs_that_anothers_games_have_queued(worker):
    done = []

    async def ask(name, **whose):
        await worker.run(int, **whose)
        done.append(name)

    await asyncio.gather(*(ask("computer", host=1) for _ in range(50)), ask("hint", user=2))
    assert done.index("hint") == 1


async def test_a_hint_waits_for_one_part_of_the_judging_of_a_game_of_ten(worker):
    log = simulation.play_all_at_once(PRESETS["quick"], 10, seed=1)
    judging = asyncio.create_task(judge_in_parts(worker, log, host=1))
    await asyncio.sleep(0)
    await worker.run(int, user=2)
    assert not judging.done()
    verdict = await judging
    turns = sum(isinstance(event, TurnEnd) for event in log)
    assert worker.jobs - 1 == math.ceil(turns / parts.TURNS_PER_PART)
    assert all(form.decisions for form in verdict.forms)


async def test_jobs_that_wait_for_their_turn_end_with_the_worker(worker):
    waiting = [asyncio.create_task(worker.run(int, host=1)) for _ in range(3)]
    await waiting[0]
    worker.close()
    await asyncio.gather(*waiting, return_exceptions=True)
    assert waiting[2].cancelled()


async def test_par_is_one_job_and_is_what_the_coach_scores_throw_by_throw(worker):
    game = begin(Started(DAILY.rules, (None,), 0))
    while not game.over:
        events = simulation.make(game, simulation.perfect(None, game), DAILY.key.cup(game, dice.throw))
        game = reduce(apply, events, game)
    analyst = Analyst(None, worker, None, Announcements(BackgroundTasks(print)))
    assert await analyst.par(DAILY.rules, DAILY.key, dice.throw) == game.mover.score
    assert worker.jobs == 1


def test_par_asks_for_more_dice_when_a_turn_outlasts_them():
    assert jobs.par(DAILY.rules, DAILY.key.deal(DAILY.rules, range(1, 2), dice.throw)) is None


def test_forty_rule_sets_are_each_worked_out_once():
    def move(rules):
        game = begin(Started(rules, ("perfect",) * 3, 0))
        jobs.computer_move(reduce(apply, engine.roll(game, (), lambda *_: (1, 5, 2, 3, 3)), game))

    def misses():
        return sum(
            cached.cache_info().misses
            for cached in (plan.plan, turn.expected_steps, turn.chances_to_bank, turn.overshoot_steps)
        )

    five_dice = replace(PRESETS["classic"], dice=5, straight=0, three_pairs=0, two_triplets=0)
    in_play = [replace(five_dice, opening=50 * number) for number in range(40)]
    for rules in in_play:
        move(rules)
    before = misses()
    for rules in in_play:
        move(rules)
    assert misses() == before


@pytest.mark.slow
async def test_a_person_has_one_export_at_a_time_and_holds_up_nobody_elses(tmp_path):
    async with FakeDiscord() as fake, Bot(fake, tmp_path):
        asked = {who: await fake.slash(fake.channel(), who, "privacy") for who in (1, 2)}
        await until(lambda: all(each.whispers for each in asked.values()))

        async def export(who):
            (notice,) = asked[who].whispers
            return await fake.click(who, notice, messages.find(notice, "Export"))

        async def answer(who):
            click = await export(who)
            return messages.text((await until(lambda: click.whispers))[0])

        held = []
        fake.delay = lambda *_: 0 if held else held.append(True) or 2  # the first one's upload
        first = await export(1)
        await until(lambda: held)
        assert "still working on your export" in await answer(1)
        assert "what I hold" in await answer(2)
        await until(lambda: first.whispers)
        await asyncio.sleep(0.1)
        assert "what I hold" in await answer(1)
