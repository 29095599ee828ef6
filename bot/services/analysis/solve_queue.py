"""A queue of rule sets to solve, one at a time, in a process of the lowest priority."""

import logging
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from bot.game import codes
from bot.game.rules import Rules
from bot.services.analysis.worker import launch
from bot.strategy.limits import nearest_solvable

log = logging.getLogger(__name__)
MAX_QUEUED = 8
MAX_QUEUED_PER_USER = 2  # so that one person cannot fill the queue
COOLDOWN_SECONDS = 600  # nothing is solved for this long after a failure, which a full disk would only repeat
SOLVER_VERSION = 1  # part of each file's name, so that a corrected solver ignores older files


def cache_file(rules: Rules) -> Path:
    home = os.environ.get("XDG_CACHE_HOME")  # platformdirs heeds this on Linux, but not on Windows
    folder = Path(home, "faarkle") if home else platformdirs.user_cache_path("faarkle")
    return folder.absolute() / f"{SOLVER_VERSION}-{codes.encode(rules)}.npz"


class SolveQueue:
    def __init__(self) -> None:
        self._queued: dict[Rules, int] = {}  # and who asked for each
        self._thread = ThreadPoolExecutor(1, "solver")
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._cooldown_until = 0.0

    def request(self, rules: Rules, user: int) -> None:
        """Queue a solve of the nearest solvable rules, unless they are cached or queued.

        This never waits. The request is dropped if the queue or the user's share of it is full, or a solve failed
        recently.
        """
        rules = nearest_solvable(rules)
        askers = list(self._queued.values())
        full = len(askers) >= MAX_QUEUED or askers.count(user) >= MAX_QUEUED_PER_USER
        cooling_down = time.monotonic() < self._cooldown_until
        if full or cooling_down or self._stopped:
            return
        if rules not in self._queued and not cache_file(rules).exists():
            self._queued[rules] = user
            self._thread.submit(self._solve, rules)

    def _solve(self, rules: Rules) -> None:
        """Solve the rules in a child process, block until it exits, and take them off the queue.

        If it leaves no table and was not stopped, log a warning and start the cooldown.
        """
        self._process = launch("bot.services.analysis.solutions", codes.encode(rules))
        if self._stopped:
            self._process.kill()
        status = self._process.wait()
        if not cache_file(rules).exists() and not self._stopped:
            log.warning("A solve left no table (exit status %d), so estimates stand in for a while.", status)
            self._cooldown_until = time.monotonic() + COOLDOWN_SECONDS
        del self._queued[rules]

    def close(self) -> None:
        """Cancel the waiting solves and kill the running one, without waiting for it."""
        self._stopped = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._process:
            self._process.kill()
