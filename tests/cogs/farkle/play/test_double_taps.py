"""What a changing id used to protect on the messages whose ids now stay."""

import pytest

from tests.support import messages
from tests.support.club import payload, running, said


@pytest.fixture
async def club(tmp_path, solved):
    async with running(tmp_path / "games.db", pace=10.0) as club:  # so that a double tap is anything within 3 s
        yield club


async def after_bobs_throw(club):
    await club.all_at_once(club.alice, club.bob, club.cleo)
    await club.env.advance_time(4)
    club.load("155234", "123", "666234")
    await club.press(club.bob, "Roll")


async def throws(club):
    return (await club.table()).game.thrown


@pytest.mark.parametrize("label", ["Roll", "Keep fewest", "Bank"])
async def test_a_press_just_after_ones_own_throw_appears_is_ignored_in_silence(club, label):
    await after_bobs_throw(club)
    result = await club.press(club.bob, label)
    assert result.acknowledged
    assert not result.followups
    assert not (result.response and result.response.ephemeral)
    assert await throws(club) == 1


async def test_it_counts_once_the_throw_has_been_showing_for_long_enough(club):
    await after_bobs_throw(club)
    await club.env.advance_time(4)
    await club.press(club.bob, "Roll")
    assert await throws(club) == 2


async def test_someone_elses_throw_holds_nobody_back(club):
    await after_bobs_throw(club)
    club.loaded.clear()
    await club.press(club.alice, "Roll")
    assert await throws(club) == 2


async def test_a_double_tap_that_ends_the_round_does_not_roll_in_the_next_on_the_same_message(club):
    await club.admin("settings", quiet=True)
    await club.all_at_once(club.alice, club.bob)
    await club.env.advance_time(4)
    club.load("223466", "223466")
    for member in (club.alice, club.bob, club.bob):
        await club.press(member, "Roll")
    assert "Round 2" in club.text
    assert await throws(club) == 2


async def test_after_a_restart_nobody_plays_on_from_a_throw_that_the_card_never_showed(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, timer="day")
    await club.env.advance_time(4)
    stored = club.env.backend.messages[club.channel.id][club.board.id]
    before = stored.components
    club.load("666234")
    await club.press(club.bob, "Roll")
    stored.components = before  # as if the process had died between the commit and the edit
    await club.restart(down=4)
    await club.press(club.bob, "Bank")
    assert not (await club.table()).game.seats[1].score
    assert "Bank +600" in club.text
    await club.env.advance_time(4)
    await club.press(club.bob, "Bank")
    assert (await club.table()).game.seats[1].score == 600


async def test_a_double_tap_on_start_does_not_skip_the_question_about_an_invited_friend(club):
    await club.slash(club.alice, "start", invite=club.bob)
    await club.press(club.alice, "Start")
    await club.press(club.alice, "Start")
    assert "Not seated yet" in club.text
    await club.env.advance_time(4)
    assert "Game on" in said(await club.press(club.alice, "Start anyway"))
    assert messages.find(payload(club.board), "Roll")
