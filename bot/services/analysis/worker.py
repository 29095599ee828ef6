"""A second process for sums and pictures, so that they never hold the interpreter that answers clicks.

multiprocessing would run the host's main script again in it, and would leave it behind after a `kill -9`.
"""

import asyncio
import faulthandler
import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from traceback import format_exc
from typing import Any, TypeVar

from bot.services.locks import Locks

T = TypeVar("T")
JOB_TIMEOUT_SECONDS = 120  # then the worker logs where it is stuck and exits, so that other jobs can run
MAX_JOBS_PER_USER = 3  # hints, reviews and pictures that one person may have waiting


class TooManyJobs(Exception):
    pass


class JobFailed(Exception):
    pass


def launch(module: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    """Start one of the bot's modules in a child process, which exits when the bot does.

    It gets its own process group, so that Ctrl-C does not reach it and print a traceback. A session of its own would do
    that too, but Linux gives each session an even share, whatever `nice` says.
    """
    command = [sys.executable, "-m", "bot.services.analysis.child", str(os.getpid()), module, *arguments]
    return subprocess.Popen(command, cwd=Path(__file__).parents[3], process_group=0, **streams)


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")  # hands over one job at a time
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: Counter[int] = Counter()
        self._user_locks = Locks()  # each person has one job in the thread's queue, so it takes people in turn
        self._closed = False

    async def run(self, job: Callable[[], T], *, user: int = 0, host: int = 0) -> T:
        """Run a picklable job in the worker process and return its result, or raise JobFailed.

        A job that a `user` asked for raises TooManyJobs if they have too many waiting. A job for a `host`'s game is
        never refused.

        Jobs for the same user or host run one at a time. After `close`, this raises CancelledError.
        """
        if user and self._waiting[user] >= MAX_JOBS_PER_USER:
            raise TooManyJobs
        self._waiting[user] += 1
        try:
            async with self._user_locks[user or host]:
                if self._closed:
                    raise asyncio.CancelledError  # as the jobs in the thread's queue were
                return await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, job)
        finally:
            self._waiting -= Counter([user])

    def _exchange(self, job: Callable[[], T]) -> T:
        """Send a job to the worker process, starting that if need be, and block until its result comes back."""
        if not self._process or self._process.poll() is not None:
            self._process = launch(__name__, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        result: T
        try:
            self._process.stdin.write(pickle.dumps(job))
            self._process.stdin.flush()
            result, failure = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop()
            raise JobFailed("The worker process died, and will be started again.") from error
        if failure:
            raise JobFailed(failure)
        return result

    def _stop(self) -> None:
        """Kill the child process, if there is one, and wait for it to exit. An OSError is ignored."""
        if process := self._process:
            with suppress(OSError), process:  # closes its pipes, and waits for it
                process.kill()

    def close(self) -> None:
        """Cancel the waiting jobs and stop the worker process. Any later job raises CancelledError."""
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._stop()


def _serve() -> None:
    """Run pickled jobs from stdin and write their results to stdout, until the bot closes the pipe."""
    answers = sys.stdout.buffer  # so that a stray print cannot garble an answer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the bot has gone
        while True:
            job = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(JOB_TIMEOUT_SECONDS, exit=True)
            answer: tuple[object, str | None]
            try:
                answer = job(), None
            except Exception:
                answer = None, format_exc()
            faulthandler.cancel_dump_traceback_later()
            answers.write(pickle.dumps(answer))
            answers.flush()


if __name__ == "__main__":
    _serve()
