"""Rules and throws as people name them."""

import pytest

from tests.support.club import whispered


@pytest.mark.parametrize("typed", ["dix mille", "10000", "10,000", "Le 10 000"])
async def test_ten_thousand_offers_the_games_that_go_by_that_name(club, typed):
    offered = await club.alice.autocomplete(club.channel, "farkle start", "rules", typed)
    assert [each["value"] for each in offered] == ["classic", "basic", "five", "diez-mil"]
    assert "Several games go by that name" in whispered(await club.slash(club.alice, "start", rules=typed))


async def test_two_numbers_are_said_to_be_two_dice(club):
    assert "I read that as 2 dice: 2 3." in whispered(await club.slash(club.alice, "score", dice="2 3"))
