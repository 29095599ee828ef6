"""Hint."""

import asyncio
import re

from bot.game import PRESETS
from bot.services.analysis import solutions
from tests.support import messages
from tests.support.club import payload, said, whispered


async def hint(club, member):
    assert not whispered(await club.press(member, "Hint"))
    return club.text


async def test_a_hint_is_a_line_below_the_buttons_that_goes_with_its_throw(club):
    await asyncio.to_thread(solutions.load_or_solve, PRESETS["quick"])
    await club.start(club.alice, rules="quick", computers=1)
    club.load("122245")
    await club.press(club.alice, "Roll")
    before = (await club.table()).game
    await hint(club, club.alice)
    await hint(club, club.alice)
    *_, last = messages.walk(payload(club.board)["components"])
    assert re.match(r"💡 \*\*Best:.*% to win\*\* 👉", last["content"])
    assert club.transcript.count("Best:") == 1
    assert "not in this game" in whispered(await club.press(club.bob, "Hint"))
    assert (await club.table()).game == before
    club.load("1")
    await club.press(club.alice, "Roll")
    assert "Best:" not in club.transcript


async def test_hints_give_points_in_practice_and_need_the_host_among_people(club):
    await club.start(club.alice)
    assert "points expected" in await hint(club, club.alice)
    await club.slash(club.alice, "end")
    await club.start(club.alice, club.bob)
    assert not club.button("Hint")
    await club.slash(club.alice, "end")
    await club.slash(club.alice, "start", rules="quick")
    for member in (club.bob, club.cleo):
        await club.press(member, "Join")
    await club.option(club.alice, "Allow hints")
    await club.press(club.alice, "Start")
    assert "estimate" in await hint(club, await club.mover())
    await club.play_out()
    assert "Nobody is here yet" in said(await club.slash(club.alice, "leaderboard"))


async def test_a_practice_hint_says_when_a_bank_finishes(club):
    await club.start(club.alice, rules="quick", target=500)
    await club.turn(club.alice, "444236")
    club.load("666234")
    await club.press(club.alice, "Roll")
    assert "then bank · **finishes the game** 👉 Press **Bank**." in await hint(club, club.alice)


async def test_a_hint_starts_from_the_dice_that_are_held(club):
    await club.start(club.alice, rules="quick")
    club.load("152334")
    await club.press(club.alice, "Roll")
    assert "👉 Press **Keep**." in await hint(club, club.alice)
    await club.tap(club.alice, 0)
    assert "👉 Press **Roll**." in club.text
    await club.tap(club.alice, 1)
    assert re.search(r"👉 Tap <:die_5:\d+> again to let go\. Press \*\*Roll", club.text)
