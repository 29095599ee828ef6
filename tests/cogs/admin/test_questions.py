"""Being asked which place or hour was meant."""

import re

import pytest

from tests.support.club import payload, whispered
from tests.support.messages import buttons

THREE_PM = "3:00\N{NARROW NO-BREAK SPACE}PM"


async def choose(club, place, asked):
    """Press the button for a place, whatever its time."""
    (label,) = [each["label"] for each in buttons(payload(asked.response)) if f" · {place}" in each["label"]]
    return await club.press(club.mod, label, asked.response)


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
    told = whispered(await choose(club, "Salvador, Brazil", asked))
    assert "Time zone: **Bahia" in told
    assert f"Morning post: **09:00** in <#{other.id}>" in told


async def test_choosing_a_place_saves_the_other_settings_that_were_typed(club):
    asked = await club.admin("settings", timezone="Granada", morning=club.channel, morning_time="07:15")
    told = whispered(await choose(club, "Granada, Nicaragua", asked))
    assert "Managua" in told
    assert "Morning post: **07:15**" in told


async def test_an_answered_question_shows_the_choice(club):
    asked = await club.admin("settings", timezone="NYC")
    answered = await choose(club, "New York City", asked)
    assert re.search(r"You chose \*\*.+ · New York City", whispered(answered))


async def test_a_night_at_an_hour_with_two_meanings_waits_for_the_choice(club):
    asked = await club.admin("night", weekday=4, time="3:00")
    assert "Farkle night: **off**" in whispered(await club.admin("night"))
    assert "Friday at 15:00" in whispered(await club.press(club.mod, THREE_PM, asked.response))


async def test_a_question_from_before_a_restart_says_what_to_do(club):
    asked = await club.admin("night", weekday=4, time="3:00")
    await club.restart()
    assert "Use the command again" in whispered(await club.press(club.mod, THREE_PM, asked.response))


async def test_an_offset_with_minutes_is_saved_at_once_and_sets_the_nights_hour(club):
    told = whispered(await club.admin("setup", timezone="UTC-3:30"))
    assert r"Time zone: **UTC\-03\:30**" in told
    assert "ignores summer time" in told
    night = int(re.search(r"The next is <t:(\d+)", told)[1])
    assert night % 86_400 == 23.5 * 3600


@pytest.mark.parametrize("fault", [{"rules": "no such rules"}, {"morning_time": "soon"}])
async def test_a_fault_in_another_setting_is_reported_before_the_question(club, fault):
    alone = whispered(await club.admin("settings", **fault))
    assert whispered(await club.admin("settings", timezone="Salvador", **fault)) == alone


async def test_a_missing_weekday_is_reported_before_the_question(club):
    assert "Give both a weekday and a time" in whispered(await club.admin("night", time="3:00"))
