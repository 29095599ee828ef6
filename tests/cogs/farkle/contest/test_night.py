"""The weekly night, and its crown."""

import re

from tests.support.club import board, text, whispered
from tests.support.contests import BUST, enter

HOUR = 3600
DAY = 86_400


async def run_night(club):
    await club.admin("night", action="run")
    await club.env.advance_time(5)
    return club.history[-1]


async def crown_alice(club):
    await club.admin("night", weekday=4, time="8pm")
    card = await run_night(club)
    for member, faces in ((club.alice, "666234"), (club.bob, "555234"), (club.cleo, BUST)):
        await enter(club, member, card, faces, *[BUST] * 9)
    await club.env.advance_time(HOUR)


async def crowned_in_a_lobby(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    names = re.findall(r"(\w+) 👑", club.text.split("**Rules")[0])
    await club.option(club.alice, "Cancel")
    return names


async def test_a_night_is_set_by_its_weekday_and_time(club):
    assert "both a weekday and a time" in whispered(await club.admin("night", time="20:00"))
    assert "Friday at 20:00" in whispered(await club.admin("night", weekday=4, time="8pm"))


async def test_a_night_can_be_turned_off(club):
    await club.admin("night", weekday=4, time="8pm")
    assert "is off" in whispered(await club.admin("night", action="off"))


async def test_a_night_opens_and_pings_once_despite_another_race_and_a_restart(club):
    role = club.guild.create_role("Rollers")
    await club.admin("night", weekday=4, time="8pm", role=role)
    await club.env.advance_time(DAY + 19.9 * HOUR)  # the simulation begins on a Thursday, at midnight
    await club.slash(club.alice, "race", minutes=30)
    race = club.history[-1]
    await club.env.advance_time(0.2 * HOUR)
    await club.restart()
    await club.env.advance_time(10)
    assert len([message for message in club.history if message.id != race.id]) == 1
    pings = [body["allowed_mentions"]["roles"] for body in club.sent() if "roles" in body["allowed_mentions"]]
    assert pings == [[role.id]]


async def test_a_nights_winner_is_champion_from_the_moment_that_it_closes(club):
    assert await crowned_in_a_lobby(club) == []  # so that the bot has already looked up the champions
    await crown_alice(club)
    assert "now champion" in text(club.history[-1])
    assert await crowned_in_a_lobby(club) == ["Alice"]
    assert "**Alice 👑** · 1 championship" in await board(club, board="crowns")


async def test_the_crown_stays_after_a_night_with_too_few_finishers(club):
    await crown_alice(club)
    await enter(club, club.bob, await run_night(club), "666234")
    await club.env.advance_time(HOUR)
    assert "crown stays" in text(club.history[-1])
    await club.start(club.alice, club.bob)
    assert re.findall(r"(\w+) 👑", club.text) == ["Alice"]


async def test_a_champion_who_deletes_their_data_loses_the_crown(club):
    await crown_alice(club)
    assert await crowned_in_a_lobby(club) == ["Alice"]
    notice = (await club.slash(club.alice, "privacy")).response
    for label in ("Delete my data", "Yes, delete"):
        await club.press(club.alice, label, notice)
    await club.slash(club.alice, "start")
    assert "👑" not in club.text


async def test_a_night_missed_by_hours_is_skipped(club):
    await club.admin("night", weekday=3, time="12:00", channel=(room := club.guild.create_text_channel("night")))
    await club.restart(down=16 * HOUR)
    await club.env.advance_time(10)
    assert not room.history()
    assert "was skipped" in whispered(await club.admin("night"))


async def test_the_settings_report_that_a_nights_channel_is_gone(club):
    room = club.guild.create_text_channel("night")
    await club.admin("night", weekday=3, time="12:00", channel=room)
    await club.bot.get_channel(room.id).delete()
    await club.env.settle()
    assert "channel is gone" in whispered(await club.admin("settings"))
