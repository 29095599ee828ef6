import gc
import logging
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Without bytecode, every worker and each of a few hundred processes would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
pytest.register_assert_rewrite("tests.support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=25, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests, except in files that are named")


def pytest_itemcollected(item):
    from tests.support import slow

    if slow.by_fixture(item):
        item.add_marker("slow")


def pytest_collection_modifyitems(session, config, items):
    if config.getoption("quick"):
        left_out = {item for item in items if item.get_closest_marker("slow") and not session.isinitpath(item.path)}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
    items.sort(key=lambda item: item.path.name != "test_shards.py")  # the longest first, so the rest run meanwhile


def pytest_runtest_setup(item):
    from tests.support import slow, warm

    slow.quick_test_is_running = not item.get_closest_marker("slow")
    warm.allowed = "monkeypatch" not in item.fixturenames


def pytest_collection_finish():
    """As the bot does for itself: the collector need not walk every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _own_surroundings(tmp_path_factory):
    """Keep the tests away from the user's cache and settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(_shared(tmp_path_factory) / "cache"))
        for name in [name for name in os.environ if name.startswith(("DISCORD_", "FARKLE_"))]:
            patch.delenv(name)
        yield


def _shared(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def solved(_own_surroundings):
    """Put the usual rules in the bot's cache, or every game would start a solver that it then abandons."""
    from bot.game import PRESETS
    from bot.services.analysis import solutions
    from tests.support.solved import cached_solve

    return {name: solutions.load_or_solve(PRESETS[name], cached_solve) for name in ("classic", "quick")}


@pytest.fixture
async def club(tmp_path, caplog, request, solved):
    from tests.support.club import running

    async with running(tmp_path / "games.db") as club:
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


@pytest.fixture
async def database(address):
    """An open database of each kind, in today's format."""
    from bot.store import opening

    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        yield database
