"""Hint."""

import asyncio
import re

from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support.club import said, whispered


async def test_a_hint_is_private_exact_once_solved_and_changes_nothing(club):
    await asyncio.to_thread(solutions.obtain, PRESETS["quick"])
    await club.start(club.alice, rules="quick", computers=1)
    club.load("122245")
    await club.press(club.alice, "Roll")
    before = await club.table()
    hint = whispered(await club.press(club.alice, "Hint"))
    assert all(part in hint for part in ("Best:", "Runner-up:", "% to win", "Exact"))
    assert "not in this game" in whispered(await club.press(club.bob, "Hint"))
    assert await club.table() == before


async def test_hints_give_points_in_practice_and_need_the_host_among_people(club):
    await club.start(club.alice)
    assert "points expected" in whispered(await club.press(club.alice, "Hint"))
    await club.slash(club.alice, "end")
    await club.start(club.alice, club.bob)
    assert not club.button("Hint")
    await club.slash(club.alice, "end")
    await club.slash(club.alice, "start", rules="quick")
    for member in (club.bob, club.cleo):
        await club.press(member, "Join")
    await club.press(club.alice, "Allow hints")
    await club.press(club.alice, "Start")
    assert "estimate" in whispered(await club.press(await club.mover(), "Hint"))
    await club.play_out()
    assert "Nobody is here yet" in said(await club.slash(club.alice, "leaderboard"))


async def test_a_practice_hint_says_when_a_bank_finishes(club):
    await club.start(club.alice, rules="quick", target=500)
    await club.turn(club.alice, "444236")
    club.load("666234")
    await club.press(club.alice, "Roll")
    assert "then bank · **finishes the game**\n👉 Press **Bank**." in whispered(await club.press(club.alice, "Hint"))


async def test_a_hint_starts_from_the_dice_that_are_held(club):
    await club.start(club.alice, rules="quick")
    club.load("152334")
    await club.press(club.alice, "Roll")
    assert "👉 Press **Keep**." in whispered(await club.press(club.alice, "Hint"))
    await club.tap(club.alice, 0)
    assert "👉 Press **Roll**." in whispered(await club.press(club.alice, "Hint"))
    await club.tap(club.alice, 1)
    assert re.search(r"👉 Release ✓ <:die_5:\d+>\. Press \*\*Roll", whispered(await club.press(club.alice, "Hint")))
