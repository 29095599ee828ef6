"""Review, the result and the statistics agree with the game and with each other."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game.events import Started
from bot.game.replay import begin
from bot.services.analysis.solve_queue import cache_file
from bot.store import boards
from bot.strategy import limits
from tests.support.club import said, whispered
from tests.support.process import until

SHORT = replace(PRESETS["quick"], target=1000)


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


async def test_the_solve_starts_with_the_game_and_losing_its_table_changes_no_figure(club):
    await club.start(club.alice, club.bob, rules="quick", target=1000)
    await until(cache_file(SHORT).exists, 60)
    await club.turn(club.alice, "523346")
    await club.turn(club.bob, "666234")
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, "223466")
    review = whispered(await club.press(club.alice, "Review"))
    assert all(part in review for part in ("1 of 2 decisions", "on 0 against 0", "Exact"))
    cache_file(SHORT).unlink()
    await club.restart()
    assert whispered(await club.press(club.alice, "Review")) == review
    assert "**Alice** · skill 50%" in review
    assert "Skill: **50%** best moves\n" in said(await club.slash(club.alice, "stats"))


def test_only_a_race_to_a_target_is_solved():
    games = [("quick", 2), ("quick", 1), ("ten-rounds", 2)]
    used = [limits.uses_solution(begin(Started(PRESETS[name], (None,) * seats, 0))) for name, seats in games]
    assert used == [True, False, False]


async def test_a_hopeless_decision_is_not_counted(club):
    await club.start(club.alice, club.bob, rules="quick", target=500)
    await club.turn(club.alice, "666666", "666666", "666666", "666666")
    await club.turn(club.bob, "152334")
    assert "no decision that could matter" in whispered(await club.press(club.bob, "Review"))


async def test_skill_and_luck_are_stored_though_the_channel_has_gone(club):
    await club.start(club.alice, club.bob, rules="quick", target=500)
    await club.turn(club.alice, "666666")
    club.env.inject_error("PATCH", "/channels/*", status=404, code=10003)
    await club.env.advance_time(121)
    assert "skill" not in club.transcript
    (result,) = await boards.history(club.bot.database, club.guild.id, club.alice.id, 1)
    assert result.decisions == 1
    assert result.luck > 2000
