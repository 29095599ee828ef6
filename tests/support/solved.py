"""Solved games, kept between runs in .solved_cache, or in the folder that TEST_CACHE names."""

import hashlib
import os
from pathlib import Path

import numpy as np
from filelock import FileLock

from bot.game import codes
from bot.strategy.solver import solve

ROOT = Path(__file__).parents[2]
FOLDER = Path(os.environ.get("TEST_CACHE") or ROOT / ".solved_cache").absolute()


def _cache_key(rules):
    """Hash all that a table depends on. The solver imports no other package of ours, as import-linter checks."""
    sources = sorted(path for package in ("game", "strategy") for path in (ROOT / "bot" / package).rglob("*.py"))
    inputs = [codes.encode(rules).encode(), np.__version__.encode(), *map(Path.read_bytes, sources)]
    return hashlib.sha256(b"".join(inputs)).hexdigest()[:16]


def cached_solve(rules):
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{_cache_key(rules)}.npy"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            draft = path.with_suffix(".draft.npy")
            np.save(draft, solve(rules))
            draft.replace(path)
    return np.load(path)
