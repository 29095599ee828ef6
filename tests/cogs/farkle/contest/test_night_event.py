"""The weekly night as a Discord event. The simulation begins on Thursday 1 January, at midnight."""

from datetime import datetime

import discord
import pytest

from tests.support.club import said, whispered
from tests.support.contests import delete_channel, latest

HOUR = 3600
DAY = 86_400
UNTIL_THE_NIGHT = DAY + 20 * HOUR
SCHEDULED = 1
ACTIVE = 2
CANCELLED = 4
HIDDEN = discord.PermissionOverwrite(view_channel=False)
ROUTE = "/guilds/*/scheduled-events*"
NOT_FOR_EVERYONE = "It has no Discord event, since not everyone can see that channel."


def events(club):
    """Return the server's events that have not ended."""
    stored = club.env.backend.get_guild(club.guild.id).scheduled_events.values()
    return [event for event in stored if event.status in (SCHEDULED, ACTIVE)]


def starts(club):
    """Return when each event starts, in UTC."""
    return [f"{datetime.fromisoformat(event.scheduled_start_time):%a %d %H:%M}" for event in events(club)]


def calls(club):
    return [request.method for request in club.env.http_requests if "scheduled-events" in request.path]


async def set_night(club, **options):
    return whispered(await club.admin("night", weekday=4, time="20:00", **options))


async def delete_as_moderator(club):
    (event,) = events(club)
    club.env.backend.delete_scheduled_event(club.guild.id, event.id)
    await club.env.settle()


async def allow_events(club, allowed):
    """Give or take Create Events, and leave the bot Manage Events, which is not enough."""
    role = club.bot.get_guild(club.guild.id).me.top_role
    permissions = role.permissions
    permissions.create_events = allowed
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": permissions.value})
    await club.env.settle()


async def test_setup_makes_an_hours_event_that_leads_to_the_nights_channel(club):
    assert "📅" not in whispered(await club.admin("setup", timezone="Europe/Vienna"))
    (event,) = events(club)
    assert event.name == "🌙 Farkle night"
    assert event.scheduled_start_time == "2026-01-02T19:00:00+00:00"
    assert event.scheduled_end_time == "2026-01-02T20:00:00+00:00"
    assert event.entity_metadata == {"location": f"https://discord.com/channels/{club.guild.id}/{club.channel.id}"}
    assert event.description.startswith(
        f"Press **Play** in <#{club.channel.id}> within the hour. Everyone gets 10 turns"
    )


async def test_there_is_exactly_one_event_through_two_weeks(club):
    await set_night(club)
    seen = []
    for _ in range(14 * 6):
        await club.env.advance_time(4 * HOUR)
        seen += starts(club)
    assert len(seen) == 14 * 6
    assert list(dict.fromkeys(seen)) == ["Fri 02 20:00", "Fri 09 20:00", "Fri 16 20:00"]


async def test_the_event_runs_untouched_for_as_long_as_its_night(club):
    await set_night(club)
    made = calls(club)
    await club.env.advance_time(UNTIL_THE_NIGHT + HOUR - 60)
    assert latest(club, "Finish")
    assert [event.status for event in events(club)] == [ACTIVE]
    assert calls(club) == made
    await club.env.advance_time(120)
    assert starts(club) == ["Fri 09 20:00"]


async def test_a_new_time_moves_the_event_and_keeps_those_who_are_interested(club):
    await set_night(club)
    await club.alice.subscribe_event(events(club)[0])
    await club.admin("night", weekday=5, time="18:30")
    assert starts(club) == ["Sat 03 18:30"]
    assert events(club)[0].user_ids == {club.alice.id}


async def test_the_event_follows_a_new_zone(club):
    await set_night(club)
    await club.admin("settings", timezone="America/New_York")
    assert starts(club) == ["Sat 03 01:00"]


async def test_the_event_follows_a_new_channel(club):
    await set_night(club)
    other = club.guild.create_text_channel("other")
    await club.admin("night", channel=other)
    (event,) = events(club)
    assert event.entity_metadata["location"].endswith(f"/{other.id}")
    assert f"<#{other.id}>" in event.description


async def test_the_event_follows_the_servers_language(club):
    await set_night(club)
    await club.admin("settings", language="de")
    assert [event.name for event in events(club)] == ["🌙 Farkle-Abend"]


async def test_the_event_goes_when_the_night_is_turned_off_and_returns_with_it(club):
    await set_night(club)
    await club.admin("night", action="off")
    assert not events(club)
    await set_night(club)
    assert starts(club) == ["Fri 02 20:00"]


async def test_a_night_that_is_run_by_hand_has_no_event(club):
    await club.admin("night", action="run")
    assert not calls(club)


async def test_other_peoples_events_are_left_alone(club):
    theirs = club.env.backend.create_scheduled_event(
        club.guild.id,
        name="🌙 Farkle night",
        entity_type=3,
        scheduled_start_time="2026-01-02T20:00:00+00:00",
        scheduled_end_time="2026-01-02T21:00:00+00:00",
        creator_id=club.mod.id,
    )
    await set_night(club)
    assert len(events(club)) == 2
    await club.admin("night", action="off")
    assert events(club) == [theirs]


async def test_a_deleted_event_stays_deleted_for_that_week_whatever_changes(club):
    await set_night(club)
    await delete_as_moderator(club)
    await club.restart()
    await club.admin("night", weekday=5)
    await club.admin("night", action="off")
    await club.admin("night", weekday=6, time="20:00")
    await club.restart()
    await club.env.advance_time(UNTIL_THE_NIGHT + 2 * DAY - 60)
    assert not events(club)
    await club.env.advance_time(120)
    assert starts(club) == ["Sun 11 20:00"]


async def test_a_deleted_event_does_not_hold_back_a_night_that_is_moved_to_the_next_week(club):
    await set_night(club)
    await delete_as_moderator(club)
    await club.admin("night", weekday=0)
    assert starts(club) == ["Mon 05 20:00"]


async def test_the_summary_says_that_the_weeks_event_was_deleted(club):
    await set_night(club)
    await delete_as_moderator(club)
    await club.admin("night", action="off")
    assert "since someone deleted the one for that week" in await set_night(club)


async def test_a_night_that_is_finished_early_ends_its_event(club):
    await set_night(club)
    await club.env.advance_time(UNTIL_THE_NIGHT + 300)
    await club.press(club.mod, "Finish", latest(club, "Finish"))
    await club.env.advance_time(180)
    assert starts(club) == ["Fri 09 20:00"]


async def test_no_event_runs_on_for_a_night_that_was_skipped(club):
    await set_night(club)
    await club.env.advance_time(UNTIL_THE_NIGHT - 50 * 60)
    await club.admin("night", action="run")
    await club.env.advance_time(70 * 60)
    assert starts(club) == ["Fri 09 20:00"]


@pytest.mark.parametrize("options", [{"time": "21:00"}, {"action": "off"}])
async def test_a_manager_is_told_of_an_event_that_the_bot_may_no_longer_change(club, options):
    await set_night(club)
    await allow_events(club, False)
    assert "Without **Create Events** I cannot move or remove" in whispered(await club.admin("night", **options))
    assert starts(club) == ["Fri 02 20:00"]


async def test_a_cancelled_event_counts_as_deleted(club):
    await set_night(club)
    club.env.backend.edit_scheduled_event(club.guild.id, events(club)[0].id, {"status": CANCELLED})
    await club.admin("night", time="21:00")
    assert not events(club)


async def test_an_event_that_a_moderator_began_early_is_replaced_when_the_night_moves(club):
    await set_night(club)
    club.env.backend.edit_scheduled_event(club.guild.id, events(club)[0].id, {"status": ACTIVE})
    await club.admin("night", time="21:00")
    assert starts(club) == ["Fri 02 21:00"]
    assert events(club)[0].status == SCHEDULED


async def test_a_restart_makes_no_call_for_an_event_that_is_right(club):
    await set_night(club)
    made = calls(club)
    await club.restart(down=HOUR)
    assert calls(club) == made


async def test_after_an_outage_over_a_night_the_event_is_for_the_next(club):
    await set_night(club)
    await club.restart(down=3 * DAY)
    assert starts(club) == ["Fri 09 20:00"]


@pytest.mark.parametrize("whom", ["everyone", "a role", "a member"])
async def test_a_channel_that_is_hidden_from_anyone_gets_no_event_and_the_reason_is_given(club, whom):
    target = {"everyone": club.guild.default_role, "a role": club.guild.create_role("New"), "a member": club.bob}[whom]
    shown = discord.PermissionOverwrite(view_channel=True)
    room = club.guild.create_text_channel("staff", overwrites={target: HIDDEN, club.guild.me: shown, club.mod: shown})
    await club.restart()  # so that the bot has the channel from the gateway's trimmed list
    assert NOT_FOR_EVERYONE in await set_night(club, channel=room)
    assert not calls(club)


async def test_the_event_goes_while_its_channel_is_hidden(club):
    await set_night(club)
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=True)
    await channel.set_permissions(channel.guild.default_role, overwrite=HIDDEN)
    await club.env.settle()
    assert not events(club)
    await channel.set_permissions(channel.guild.default_role, overwrite=None)
    await club.env.settle()
    assert starts(club) == ["Fri 02 20:00"]


@pytest.mark.parametrize(("kind", "count"), [("public_thread", 1), ("private_thread", 0)])
async def test_a_night_in_a_thread_has_an_event_only_if_that_is_public(club, kind, count):
    thread = await club.bot.get_channel(club.channel.id).create_thread(name="dice", type=discord.ChannelType[kind])
    await thread.add_user(discord.Object(club.mod.id))
    await club.env.settle()
    (handle,) = club.channel.threads
    await club.mod.slash(handle, "farkle-admin night", weekday=4, time="20:00")
    assert [event.entity_metadata["location"].endswith(f"/{thread.id}") for event in events(club)] == [True] * count


async def test_the_event_goes_with_its_channel(club):
    room = club.guild.create_text_channel("room")
    await set_night(club, channel=room)
    await delete_channel(club, room)
    assert not events(club)


async def test_a_night_that_will_be_skipped_has_no_event(club):
    denied = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    await set_night(club, channel=club.guild.create_text_channel("closed", overwrites=denied))
    assert not calls(club)


async def test_without_create_events_the_night_opens_and_no_event_is_asked_for(club):
    await allow_events(club, False)
    await set_night(club)
    await club.env.advance_time(UNTIL_THE_NIGHT + 60)
    assert latest(club, "Finish")
    await club.admin("night", action="off")
    assert not calls(club)


@pytest.mark.parametrize(("command", "options"), [("setup", {"timezone": "UTC"}), ("check", {})])
async def test_setup_and_check_say_what_create_events_would_add_until_it_is_given(club, command, options):
    await allow_events(club, False)
    told = said(await club.admin(command, **options))
    assert "Give my role **Create Events**, and a Farkle night that everyone can see becomes a Discord event" in told
    await allow_events(club, True)
    assert "Create Events" not in said(await club.admin(command, **options))


async def test_the_event_comes_as_soon_as_the_permission_is_given(club):
    await allow_events(club, False)
    await set_night(club)
    await allow_events(club, True)
    assert starts(club) == ["Fri 02 20:00"]


async def test_a_failed_call_is_retried(club):
    club.env.inject_error("POST", ROUTE, status=503)
    await set_night(club)
    assert not events(club)
    await club.env.advance_time(11)
    assert starts(club) == ["Fri 02 20:00"]


async def test_a_refused_call_is_not_repeated_for_a_day(club):
    club.env.inject_error("POST", ROUTE, status=403, code=50013)
    await set_night(club)
    await club.env.advance_time(DAY - 60)
    assert calls(club).count("POST") == 1
    await club.env.advance_time(120)
    assert starts(club) == ["Fri 02 20:00"]


async def test_an_event_whose_night_was_turned_off_just_before_a_crash_still_goes(club):
    await set_night(club)
    club.env.inject_error("DELETE", ROUTE, status=503)
    await club.admin("night", action="off")
    assert events(club)
    await club.crash()
    assert not events(club)
