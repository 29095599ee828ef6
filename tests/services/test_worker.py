"""The process that does the sums."""

import asyncio
import os
from functools import partial

import pytest

from bot.services.analysis.worker import MAX_JOBS_PER_USER, JobFailed, TooManyJobs, Worker


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.close()


async def test_jobs_run_elsewhere_and_outlive_a_failure_or_the_workers_death(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await worker.run(partial(divmod, 1, 0))
    assert await worker.run(os.getpid) == first != os.getpid()
    with pytest.raises(JobFailed, match="died"):
        await worker.run(partial(os._exit, 1))
    assert await worker.run(os.getpid) != first


async def test_one_person_cannot_fill_the_queue(worker):
    asked = [worker.run(int, user=user) for user in [1] * (MAX_JOBS_PER_USER + 1) + [2]]
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert [type(answer) for answer in answers] == [int] * MAX_JOBS_PER_USER + [TooManyJobs, int]


@pytest.mark.skipif(not hasattr(os, "getsid"), reason="Windows has no sessions")
async def test_a_child_is_out_of_reach_of_ctrl_c_but_shares_the_session_in_which_nice_counts():
    worker = Worker()
    try:
        group, session = [await worker.run(partial(ask, 0)) for ask in (os.getpgid, os.getsid)]
    finally:
        worker.close()
    assert group != os.getpgid(0)
    assert session == os.getsid(0)
