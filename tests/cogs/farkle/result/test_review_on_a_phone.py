"""Review with many seats, measured in real Chromium at a phone's size."""

import pytest

from tests.cogs.farkle import test_phone
from tests.cogs.farkle.test_phone import CUT_OFF, SPARE, phone
from tests.support.contests import BUST

pytestmark = test_phone.pytestmark
NAMES = "Bartholomew", "Christopher", "Dominique", "Evangeline", "Francesca", "Gwendolyn", "Henrietta", "Isabella"


@pytest.mark.parametrize("seats", [3, 4, 10])
async def test_the_review_is_whole_with_its_heading_in_sight(club, seats):
    others = [club.bob, *map(club.member, NAMES[: seats - 2])]
    await club.all_at_once(club.alice, *others, rules="quick")
    await club.play(club.alice, "155234", "234")
    for member in others:
        await club.play(member, "666234")
    await club.play(club.alice, "666666")
    for member in [*others, *others[1:], club.bob]:
        await club.play(member, BUST)
    async with phone(club, 390) as screen:
        await club.press(club.alice, "Review")
        message = await screen.look("It cost you most")
        assert await message.evaluate(CUT_OFF) == []
        assert await message.locator("h3").first.evaluate(SPARE) >= 0
