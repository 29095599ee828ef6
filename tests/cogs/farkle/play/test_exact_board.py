"""An exact finish, as its players see it."""

import pytest

from bot.game import PRESETS
from bot.league.results import TIMED_PRESETS, has_standard_scoring
from cogs.farkle.play.taunts import TOO_MANY
from tests.support.club import labels


@pytest.fixture
async def near(club):
    """Alice is to move, and needs exactly 100."""
    await club.start(club.alice, club.bob, rules="cinq-mille", target=1100)
    await club.turn(club.alice, "11123")
    await club.turn(club.bob, "22346")
    return club


async def test_the_board_says_what_is_needed(near):
    assert "to exactly 1,100" in near.text
    assert "You need exactly **100**." in near.text


async def test_with_a_keep_that_lands_the_board_offers_only_bank(near):
    near.load("11533")
    await near.press(near.alice, "Roll")
    assert labels(near.board) == ["Bank 100", "More"]
    await near.press(near.alice, "Bank")
    assert await near.table() is None


async def test_only_dice_that_fit_are_offered_and_the_chance_counts_the_rest(near):
    near.load("52223")
    await near.press(near.alice, "Roll")
    assert [not die.get("disabled") for die in near.dice] == [True, False, False, False, False]
    assert "exactly 50 more to finish" in near.text
    assert "48% to farkle with 4 dice" in near.text


async def test_a_throw_that_can_only_overshoot_is_a_faarkle_with_its_own_taunt(near):
    await near.turn(near.alice, "22234")
    assert "**Alice** throws too many" in near.transcript
    assert any(taunt.format(name="**Alice**") in near.transcript for taunt in TOO_MANY)


def test_all_the_dice_alike_sets_no_records_even_in_its_own_preset():
    assert not has_standard_scoring(PRESETS["diez-mil"])
    assert "diez-mil" not in TIMED_PRESETS
    assert "cinq-mille" in TIMED_PRESETS
