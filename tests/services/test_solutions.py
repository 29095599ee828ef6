"""The cache of solved games, and the worker that fills it."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.events import Started
from bot.game.replay import begin
from bot.services.analysis import solutions
from bot.services.analysis.solve_queue import MAX_QUEUED, MAX_QUEUED_PER_USER, SolveQueue, cache_file
from tests.support.process import until

SMALL = replace(PRESETS["quick"], target=500)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "faarkle"


@pytest.mark.slow
async def test_asking_never_waits_and_the_solver_delivers(cache):
    solver = SolveQueue()
    game = begin(Started(replace(SMALL, piggyback=True), (None, None), 0))
    try:
        for rules in (SMALL, game.rules):
            solver.request(rules, user=1)
        assert solutions.for_game(game) is None
        await until(lambda: solutions.for_game(game) is not None, 120)
    finally:
        solver.close()
    assert len(list(cache.iterdir())) == 1


@pytest.mark.slow
async def test_one_person_cannot_fill_the_queue(cache):
    solver = SolveQueue()
    try:
        for opening in range(1, MAX_QUEUED + 1):
            solver.request(replace(SMALL, opening=50 * opening), user=1)
        solver.request(SMALL, user=2)
        await until(cache_file(SMALL).exists, 60)
    finally:
        solver.close()
    assert len(list(cache.iterdir())) == MAX_QUEUED_PER_USER + 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:200], lambda data: data[:400] + b"!" + data[401:]]
)
def test_a_damaged_table_is_rebuilt(cache, damage):
    good = solutions.load_or_solve(SMALL)
    (file,) = cache.iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert (solutions.load_or_solve(SMALL) == good).all()
    assert file.read_bytes() != damaged


def test_the_cache_is_bounded(cache):
    cache.mkdir()
    for number in range(solutions.MAX_CACHE_FILES + 5):
        (cache / f"old-{number}.npz").touch()
    solutions.load_or_solve(SMALL)
    assert len(list(cache.iterdir())) == solutions.MAX_CACHE_FILES


def test_an_unwritable_cache_still_gives_an_answer(cache):
    cache.write_text("a file where the folder should be")
    assert solutions.load_or_solve(SMALL).shape == (10, 10)
