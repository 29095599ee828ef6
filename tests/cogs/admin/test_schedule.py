"""Setting the morning post, the night's channel and the zone."""

import discord
import pytest

from tests.support.club import whispered


async def test_naming_the_morning_posts_channel_again_leaves_it_on(club):
    await club.admin("settings", morning=club.channel)
    assert "Morning post: **09:00**" in whispered(await club.admin("settings", morning=club.channel))
    assert "Morning post: **off**" in whispered(await club.admin("settings", morning_time=" Off "))


async def test_a_morning_time_that_is_too_early_says_when_it_will_come(club):
    assert "Morning post: **00:30**" in whispered(
        await club.admin("settings", morning=club.channel, morning_time="00:10")
    )


async def test_setup_elsewhere_brings_the_night_along_unless_it_has_its_own_channel(club):
    other, own = map(club.guild.create_text_channel, ("other", "own"))
    await club.admin("setup", timezone="UTC")
    assert f"(UTC) in <#{other.id}>" in whispered(await club.admin("setup", timezone="UTC", channel=other))
    await club.admin("night", channel=own)
    assert f"(UTC) in <#{own.id}>" in whispered(await club.admin("setup", timezone="UTC"))


async def test_setup_outside_the_allowed_channels_adds_its_own(club):
    other = club.guild.create_text_channel("other")
    await club.choose(club.mod, "channels", other, (await club.admin("settings")).response)
    assert f"I added <#{club.channel.id}>" in whispered(await club.admin("setup", timezone="UTC"))
    await club.press(club.alice, "New game", club.history[-1])
    assert await club.table()


async def test_a_time_given_as_a_zone_points_to_morning_time(club):
    assert "`morning_time`" in whispered(await club.admin("settings", timezone="7:00"))


async def test_a_time_brings_the_morning_post_back_in_the_channel_that_it_had(club):
    room = club.guild.create_text_channel("mornings")
    await club.admin("settings", morning=room)
    await club.admin("settings", morning_time="off")
    await club.admin("settings", morning_time="off")
    await club.restart()
    assert f"Morning post: **08:00** in <#{room.id}>" in whispered(await club.admin("settings", morning_time="08:00"))
    await club.env.advance_time(8 * 3600 + 60)
    assert len(room.history()) == 1


async def test_a_time_turns_on_a_morning_post_that_never_had_a_channel(club):
    told = whispered(await club.admin("settings", morning_time="08:00"))
    assert f"Morning post: **08:00** in <#{club.channel.id}>" in told
    await club.env.advance_time(8 * 3600 + 60)
    assert len(club.history) == 1


async def test_a_time_brings_the_morning_post_here_if_its_old_channel_is_gone(club):
    room = club.guild.create_text_channel("mornings")
    await club.admin("settings", morning=room)
    await club.admin("settings", morning_time="off")
    club.env.backend.delete_channel(room.id)
    assert f"**08:00** in <#{club.channel.id}>" in whispered(await club.admin("settings", morning_time="08:00"))


async def test_a_morning_time_with_nowhere_to_post_saves_nothing_and_says_what_to_do(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    room = club.guild.create_text_channel("closed", overwrites=closed)
    told = whispered(await club.mod.slash(room, "farkle-admin settings", morning_time="08:00", quiet=True))
    assert "Choose one with `morning`" in told
    assert "Quiet mode: **off**" in whispered(await club.admin("settings"))


async def turn_a_night_off(club):
    room = club.guild.create_text_channel("room")
    role = club.guild.create_role("Rollers")
    await club.admin("night", weekday=1, time="19:00", channel=room, role=role)
    await club.admin("night", action="off")
    return room, role


@pytest.mark.parametrize(("command", "options"), [("night", {"time": "19:00"}), ("setup", {"timezone": "UTC"})])
async def test_a_night_comes_back_with_the_day_channel_and_role_that_it_had(club, command, options):
    room, role = await turn_a_night_off(club)
    told = whispered(await club.admin(command, **options))
    assert f"**Tuesday at 19:00** (UTC) in <#{room.id}>" in told
    assert f"It pings <@&{role.id}>" in told


async def test_a_night_that_is_off_stays_off_through_a_restart_and_a_new_zone(club):
    room, _ = await turn_a_night_off(club)
    await club.restart()
    assert "Farkle night: **off**" in whispered(await club.admin("settings", timezone="Europe/Paris"))
    await club.env.advance_time(8 * 86_400)
    assert not room.history()


async def test_a_night_that_is_run_while_the_weekly_one_is_off_opens_here_and_pings_nobody(club):
    _, role = await turn_a_night_off(club)
    told = whispered(await club.admin("night", action="run"))
    assert f"open in <#{club.channel.id}>" in told
    assert "Farkle night: **off**" in told
    assert f"<@&{role.id}>" not in club.transcript


async def test_an_hour_that_could_be_either_is_asked_about_for_a_night_that_is_off_too(club):
    await turn_a_night_off(club)
    assert "Which time do you mean?" in whispered(await club.admin("night", time="3:00"))
