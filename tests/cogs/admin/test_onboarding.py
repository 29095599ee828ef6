"""The greeting, /farkle-admin setup, and the warnings about settings that cannot work."""

import discord
from simcord.backend.serializers import guild_create_payload

from tests.support import messages
from tests.support.club import payload, text, whispered
from tests.support.contests import delete_channel


async def add_bot(club, system_channel=None):
    """Discord tells a new server from one that is back after an outage by leaving out `unavailable`."""
    backend = club.env.backend
    guild = backend.get_guild(club.guild.id)
    guild.system_channel_id = system_channel and system_channel.id
    joined = guild_create_payload(backend, guild)
    del joined["unavailable"]
    backend.emit("GUILD_CREATE", joined)
    await club.env.advance_time(1)


def closed_channel(club):
    denied = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    return club.guild.create_text_channel("closed", overwrites=denied)


async def test_a_server_is_greeted_in_its_system_channel_and_never_again(club):
    welcome = club.guild.create_text_channel("welcome")
    await add_bot(club, welcome)
    await club.restart(down=3600)
    await add_bot(club, welcome)
    (card,) = welcome.history()
    assert all(messages.find(payload(card), label) for label in ("New game", "Race", "Daily"))
    assert "Managers: `/farkle-admin setup`" in text(card)
    assert not club.history


async def test_the_greeting_goes_elsewhere_if_the_system_channel_is_closed(club):
    await add_bot(club, closed_channel(club))
    assert "Play Farkle here" in club.transcript


async def test_setup_turns_on_the_morning_post_and_a_friday_night_and_posts_the_card(club):
    told = whispered(await club.admin("setup", timezone="Europe/Vienna"))
    assert f"Morning post: **09:00** in <#{club.channel.id}>" in told
    assert "**Friday at 20:00** (Vienna" in told
    assert "To change any of this" in told
    assert "⚠️" not in told
    (card,) = club.history
    assert "turn 1 of 10" in whispered(await club.press(club.bob, "Daily", card))


async def test_setup_again_keeps_the_morning_post_and_a_night_that_is_set(club):
    await club.admin("night", weekday=1, time="19:00")
    await club.admin("setup", timezone="UTC")
    told = whispered(await club.admin("setup", timezone="UTC"))
    assert "Tuesday at 19:00" in told
    assert "Morning post: **09:00**" in told


async def test_setup_says_what_the_bot_lacks_in_the_channel_that_was_named(club):
    closed = closed_channel(club)
    told = whispered(await club.admin("setup", timezone="UTC", channel=closed))
    assert "I could not post the card" in told
    assert f"In <#{closed.id}> I lack Send Messages" in told


async def test_setup_with_an_unknown_zone_says_what_to_type_and_does_nothing(club):
    told = whispered(await club.admin("setup", timezone="Middle Earth"))
    assert "the nearest large city, or your country" in told
    assert "Morning post: **off**" in whispered(await club.admin("settings"))
    assert not club.history


async def test_a_fixed_offset_is_warned_of(club):
    told = whispered(await club.admin("settings", timezone="UTC+2"))
    assert "Time zone: **UTC+2**" in told.replace("\\", "")
    assert "ignores summer time" in told


async def test_a_morning_channel_that_is_closed_is_warned_of_at_once(club):
    assert "so there is no morning post" in whispered(await club.admin("settings", morning=closed_channel(club)))


async def test_a_morning_channel_that_was_deleted_is_warned_of(club):
    room = club.guild.create_text_channel("news")
    await club.admin("settings", morning=room)
    await delete_channel(club, room)
    assert "channel has been deleted" in whispered(await club.admin("settings"))


async def test_a_manager_can_run_the_check_from_the_greeting_which_stays_as_it_was(club):
    await add_bot(club)
    (card,) = club.history
    assert "What works in this channel" in whispered(await club.press(club.mod, "Check this channel", card))
    assert list(map(payload, club.history)) == [payload(card)]


async def test_anyone_else_who_presses_check_is_told_who_can(club):
    await add_bot(club)
    told = whispered(await club.press(club.bob, "Check this channel", club.history[0]))
    assert told.startswith("Only someone with Manage Server can run this check.")
