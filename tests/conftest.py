import gc
import logging
import os
from contextlib import nullcontext

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
pytest.register_assert_rewrite("tests.support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=25, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Begin with the test that waits out real timers for over a minute, so that the rest run meanwhile."""
    items.sort(key=lambda item: item.path.name != "test_shards.py")


def pytest_collection_finish():
    """As the bot does for itself: the collector need not walk every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _own_surroundings(tmp_path_factory):
    """Keep the tests away from the user's cache and settings. TEST_CACHE keeps solved games between runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", os.environ.get("TEST_CACHE") or str(_shared(tmp_path_factory) / "cache"))
        for name in [name for name in os.environ if name.startswith(("DISCORD_", "FARKLE_"))]:
            patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each of a few hundred processes compiles the source
        yield


def _shared(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def solved(tmp_path_factory, _own_surroundings):
    """Solve the usual rules once for all workers, or every game would start a solver that it then abandons."""
    from bot.game import PRESETS
    from bot.services.analysis import solutions

    with FileLock(_shared(tmp_path_factory) / "solving"):
        return {name: solutions.load_or_solve(PRESETS[name]) for name in ("classic", "quick")}


@pytest.fixture
async def club(tmp_path, caplog, request, solved):
    from tests.support import warm
    from tests.support.club import running

    own_surroundings = "monkeypatch" in request.fixturenames  # which a worker that is running would not see
    async with running(tmp_path / "games.db") as club:
        with nullcontext() if own_surroundings else warm.worker_for(club):
            yield club
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == ("logs_errors" in request.keywords), errors


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    if not Postgres.programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    """An empty database of each kind."""
    return str(tmp_path / "games.db") if request.param == "sqlite" else request.getfixturevalue("postgres").create()
