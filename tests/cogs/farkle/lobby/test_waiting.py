"""A lobby that waits for a host who has gone quiet, or for an invited friend who will not come."""

import pytest

from tests.support.club import whispered

MINUTE = 60


async def test_a_guest_starts_five_minutes_after_the_hosts_last_press_and_becomes_host(club):
    await club.slash(club.alice, "start")
    await club.env.advance_time(4 * MINUTE)
    await club.press(club.bob, "Join")
    assert "nothing for five minutes" in whispered(await club.press(club.bob, "Start"))
    await club.env.advance_time(MINUTE + 1)
    assert "Only the host" in whispered(await club.press(club.cleo, "Start"))
    await club.press(club.bob, "Start")
    table = await club.table()
    assert table.game
    assert table.host == club.bob.id


async def test_a_host_who_looks_at_the_options_has_not_gone_quiet(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.env.advance_time(4 * MINUTE)
    await club.options(club.alice)
    await club.env.advance_time(4 * MINUTE)
    assert "Only the host" in whispered(await club.press(club.bob, "Start"))


async def test_a_guest_starts_all_at_once_after_a_restart(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.press(club.cleo, "Join")
    await club.restart()
    await club.env.advance_time(6 * MINUTE)
    await club.press(club.cleo, "All at once")
    assert (await club.table()).all_at_once


async def test_a_restart_and_a_later_guest_do_not_give_the_host_more_time(club):
    await club.slash(club.alice, "start")
    await club.env.advance_time(4 * MINUTE)
    await club.press(club.bob, "Join")
    await club.restart()
    await club.env.advance_time(MINUTE + 1)
    await club.press(club.bob, "Start")
    assert (await club.table()).game


@pytest.mark.parametrize("command", ["board", "rules", "start", "join"])
async def test_a_hosts_command_shows_that_they_are_present_even_after_a_restart(club, command):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.env.advance_time(4 * MINUTE)
    await club.slash(club.alice, command)
    await club.restart()
    await club.env.advance_time(4 * MINUTE)
    assert "Only the host" in whispered(await club.press(club.bob, "Start"))


async def test_a_host_who_opens_a_form_has_not_gone_quiet(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    options = await club.options(club.alice)
    await club.env.advance_time(4 * MINUTE)
    await club.press(club.alice, "Language", options)
    await club.env.advance_time(4 * MINUTE)
    assert "Only the host" in whispered(await club.press(club.bob, "Start"))


async def test_a_guest_who_may_start_is_told_so_and_starts_from_the_advice(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    assert "idle for five minutes, anyone seated can" in club.text
    assert "the host starts the game" in whispered(await club.slash(club.bob, "start"))
    await club.env.advance_time(6 * MINUTE)
    assert "You can start the game" in whispered(await club.slash(club.bob, "games"))
    advice = await club.slash(club.bob, "start")
    assert "you can start the game" in whispered(advice)
    await club.press(club.bob, "Start", advice.response)
    assert (await club.table()).game


async def test_the_host_of_a_day_game_has_a_day(club):
    await club.slash(club.alice, "start", timer="day")
    await club.press(club.bob, "Join")
    await club.env.advance_time(6 * MINUTE)
    assert "nothing for a day" in whispered(await club.press(club.bob, "Start"))


async def test_an_invited_friend_who_presses_leave_is_no_longer_waited_for(club):
    await club.slash(club.alice, "start", invite=club.bob)
    assert not whispered(await club.press(club.bob, "Leave"))
    assert str(club.bob.id) not in club.text
    await club.press(club.alice, "Start")
    assert (await club.table()).game


async def test_an_invited_friend_who_types_leave_has_declined(club):
    await club.slash(club.alice, "start", invite=club.bob)
    assert "You have declined" in whispered(await club.slash(club.bob, "leave"))
    assert (await club.table()).phase.invited == ()
