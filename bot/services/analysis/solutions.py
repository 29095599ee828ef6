"""Solved games, cached on disk. Run as a program, it solves the rules of one code."""

import logging
import os
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from cachetools import LRUCache

from bot.game import codes
from bot.game.rules import STEP, Rules
from bot.game.state import Game
from bot.services.analysis.solve_queue import cache_file
from bot.strategy.limits import nearest_solvable, uses_solution
from bot.strategy.plan import Floats
from bot.strategy.solver import solve

log = logging.getLogger(__name__)
MAX_CACHE_FILES = 100  # each is 330 kB at most
MAX_IN_MEMORY = 8
_in_memory: LRUCache[Rules, Floats] = LRUCache(MAX_IN_MEMORY)
_CORRUPT_FILE_ERRORS = (ValueError, KeyError, EOFError, NotImplementedError, RuntimeError, zipfile.BadZipFile)


def _read(rules: Rules) -> Floats | None:
    """Return the solved table from the disk cache, or None.

    A damaged file is deleted, so that it will be made again.
    """
    path = cache_file(rules)
    with suppress(OSError):
        with (
            suppress(*_CORRUPT_FILE_ERRORS),
            zipfile.ZipFile(path) as archive,
        ):  # its checksum catches damage anywhere in the table
            wins: Floats = np.load(BytesIO(archive.read("wins.npy")))
            if wins.shape == (rules.goal // STEP,) * 2:
                with suppress(OSError):
                    path.touch()  # the least recently used are the ones dropped
                return wins
        path.unlink()
    return None


def _write(rules: Rules, wins: Floats) -> None:
    """Save a solved table to the disk cache, and remove the least recently used files beyond the limit."""
    path = cache_file(rules)
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        np.savez(draft, wins=wins)
    Path(draft.name).replace(path)
    for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[MAX_CACHE_FILES:]:
        old.unlink(missing_ok=True)


def for_game(game: Game) -> Floats | None:
    """Return the cached solution nearest to a game's rules, or None if it is not solved yet or the game needs none."""
    rules = nearest_solvable(game.rules)
    if not uses_solution(game) or not cache_file(rules).exists():
        return None
    if rules not in _in_memory and (wins := _read(rules)) is not None:
        _in_memory[rules] = wins
    return _in_memory.get(rules)


def load_or_solve(rules: Rules, solver: Callable[[Rules], Floats] = solve) -> Floats:
    """Return the solution nearest to these rules. If it is not cached, block while solving it, and cache it."""
    rules = nearest_solvable(rules)
    if (wins := _read(rules)) is None:
        wins = solver(rules)
        try:
            _write(rules, wins)
        except OSError as error:
            log.warning("A solved game cannot be cached (%s): set XDG_CACHE_HOME to a writable folder.", error)
    return wins


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)  # clicks come first
    load_or_solve(codes.decode(sys.argv[1]))
