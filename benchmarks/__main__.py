"""python -m benchmarks [NAME ...]"""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import answers, clicks, image, league, servers, shares, solver, taps, together, trials

ALL = {
    "clicks": clicks.speed,
    "baseline": clicks.baseline,
    "scale": clicks.scale,
    "servers": servers.memory,
    "race": clicks.race,
    "together": together.all_at_once,
    "postgres": clicks.postgres,
    "league": league.queries,
    "solver": solver.speed,
    "strength": solver.strength,
    "taps": taps.one_tap,
    "answers": answers.read_back,
    "shares": shares.worker_time,
    "crash": trials.crash,
    "chaos": trials.chaos,
    "presses": trials.presses,
    "crowd": trials.crowd,
    "rush": trials.rush,
    "image": image.trial,
}

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(ALL)}.")
sys.stdout.reconfigure(line_buffering=True)
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}")
    with TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        asyncio.run(ALL[name](Path(folder)))
