"""Being asked which place or hour was meant."""

import re

from tests.support.club import whispered


async def test_a_typed_city_saves_nothing_yet(club):
    await club.admin("setup", timezone="Salvador")
    panel = whispered(await club.admin("settings"))
    assert "Time zone: **UTC**" in panel
    assert "Morning post: **off**" in panel
    assert not club.history


async def test_the_question_shows_the_readers_own_clock(club):
    assert re.search(r"Your own clock says <t:\d+:t>", whispered(await club.admin("setup", timezone="Salvador")))


async def test_choosing_a_place_finishes_setup_in_the_channel_that_was_named(club):
    other = club.guild.create_text_channel("other")
    asked = await club.admin("setup", timezone="Salvador", channel=other)
    told = whispered(await club.press(club.mod, "Salvador, Brazil", asked.response))
    assert "Time zone: **Bahia" in told
    assert f"Morning post: **09:00** in <#{other.id}>" in told


async def test_choosing_a_place_saves_the_other_settings_that_were_typed(club):
    asked = await club.admin("settings", timezone="Granada", morning=club.channel, morning_time="07:15")
    told = whispered(await club.press(club.mod, "Granada, Nicaragua", asked.response))
    assert "Managua" in told
    assert "Morning post: **07:15**" in told


async def test_an_answered_question_shows_the_choice(club):
    asked = await club.admin("settings", timezone="NYC")
    answered = await club.press(club.mod, "New York City", asked.response)
    assert "You chose **New York City" in whispered(answered)


async def test_a_night_at_an_hour_with_two_meanings_waits_for_the_choice(club):
    asked = await club.admin("night", weekday=4, time="3:00")
    assert "Farkle night: **off**" in whispered(await club.admin("night"))
    assert "Friday at 15:00" in whispered(await club.press(club.mod, "15:00", asked.response))


async def test_a_question_from_before_a_restart_says_what_to_do(club):
    asked = await club.admin("night", weekday=4, time="3:00")
    await club.restart()
    assert "Use the command again" in whispered(await club.press(club.mod, "15:00", asked.response))
