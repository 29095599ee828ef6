"""Solved games: a cache on disk, filled by one worker process at a time."""

import logging
import os
import subprocess
import sys
import time
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import platformdirs

from bot.game import codes
from bot.game.rules import STEP, Rules
from bot.strategy.plan import Floats
from bot.strategy.solver import solvable, solve

log = logging.getLogger(__name__)
MOST_FILES = 100  # of 330 kB at most
MOST_IN_MEMORY = 8
MOST_QUEUED = 8
REST = 600  # seconds without solving after a failure, which a full disk would only repeat
METHOD = 1  # part of each file's name, so that a corrected solver ignores older files


def _path(rules: Rules) -> Path:
    home = os.environ.get("XDG_CACHE_HOME")  # platformdirs heeds this on Linux, but not on Windows
    folder = Path(home, "faarkle") if home else platformdirs.user_cache_path("faarkle")
    return folder / f"{METHOD}-{codes.encode(rules)}.npz"


def _read(rules: Rules) -> Floats | None:
    path = _path(rules)
    # The archive's own checksum catches damage anywhere in the table.
    with suppress(OSError, ValueError, KeyError, EOFError, NotImplementedError, RuntimeError, zipfile.BadZipFile):
        with zipfile.ZipFile(path) as archive:
            wins: Floats = np.load(BytesIO(archive.read("wins.npy")))
        if wins.shape == (rules.goal // STEP,) * 2:
            with suppress(OSError):
                path.touch()  # the least recently used are the ones dropped
            return wins
    return None


def _write(rules: Rules, wins: Floats) -> None:
    path = _path(rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        np.savez(draft, wins=wins)
    Path(draft.name).replace(path)
    for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[MOST_FILES:]:
        old.unlink(missing_ok=True)


def obtain(rules: Rules, solver: Callable[[Rules], Floats] = solve) -> Floats:
    """Give the solution nearest to these rules, solving here and now if it is not cached."""
    rules = solvable(rules)
    if (wins := _read(rules)) is None:
        wins = solver(rules)
        try:
            _write(rules, wins)
        except OSError as error:
            log.warning("A solved game cannot be cached (%s): set XDG_CACHE_HOME to a writable folder.", error)
    return wins


class Solutions:
    """What the bot uses. Asking never waits for a solve."""

    def __init__(self) -> None:
        self._ready: OrderedDict[Rules, Floats] = OrderedDict()
        self._queued: set[Rules] = set()
        self._runner = ThreadPoolExecutor(1, "solver")
        self._worker: subprocess.Popen[bytes] | None = None
        self._stopped, self._resting_until = False, 0.0

    def get(self, rules: Rules) -> Floats | None:
        """Give the solution nearest to these rules, or None while it is being made."""
        rules = solvable(rules)
        if rules in self._queued:
            return None
        wins = self._ready.pop(rules, None)
        if wins is None and (wins := _read(rules)) is None:
            if len(self._queued) < MOST_QUEUED and not self._stopped and time.monotonic() >= self._resting_until:
                self._queued.add(rules)
                self._runner.submit(self._solve, rules)
            return None
        self._ready[rules] = wins
        while len(self._ready) > MOST_IN_MEMORY:
            self._ready.popitem(last=False)
        return wins

    def _solve(self, rules: Rules) -> None:
        # Its own session keeps Ctrl-C, and the traceback that it would print, from the worker.
        command = [sys.executable, "-m", __name__, codes.encode(rules)]
        self._worker = subprocess.Popen(command, cwd=Path(__file__).parents[1], start_new_session=True)
        if self._stopped:
            self._worker.kill()
        status = self._worker.wait()
        if _read(rules) is None and not self._stopped:
            log.warning("A solve left no table (exit status %d), so estimates stand in for a while.", status)
            self._resting_until = time.monotonic() + REST
        self._queued.discard(rules)

    def close(self) -> None:
        self._stopped = True
        self._runner.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            self._worker.kill()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)  # clicks come first
    obtain(codes.decode(sys.argv[1]))
