"""The weekly night, and its crown."""

import re

import discord
import pytest

from tests.support import messages
from tests.support.club import board, payload, said, text, whispered
from tests.support.contests import BUST, delete_channel, delete_data, enter, latest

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
    names = sorted(set(re.findall(r"(\w+) 👑", club.text)))
    await club.slash(club.alice, "end")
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
    assert "\n# 👑 Alice is champion!" in text(club.history[-1])
    assert await crowned_in_a_lobby(club) == ["Alice"]
    assert "**Alice 👑** · 1 crown" in await board(club, board="crowns")


async def test_on_a_rounds_card_only_the_leader_wears_a_crown(club):
    await crown_alice(club)
    await club.all_at_once(club.alice, club.bob, club.cleo)
    await club.play(club.bob, "666234")
    assert re.findall(r"(\w+)\W*👑", club.text.split("Round 1")[1]) == ["Bob"]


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
    await delete_data(club, club.alice)
    await club.slash(club.alice, "start")
    assert "👑" not in club.text


async def test_a_night_missed_by_hours_is_skipped(club):
    await club.admin("night", weekday=3, time="noon", channel=(room := club.guild.create_text_channel("night")))
    await club.restart(down=16 * HOUR)
    await club.env.advance_time(10)
    assert not room.history()
    assert "was skipped" in whispered(await club.admin("night"))


async def test_the_settings_report_that_a_nights_channel_is_gone(club):
    room = club.guild.create_text_channel("night")
    await club.admin("night", weekday=3, time="noon", channel=room)
    await delete_channel(club, room)
    assert "channel is gone" in whispered(await club.admin("settings"))


async def test_a_night_names_its_zone_and_gives_its_hour_on_the_readers_clock(club):
    told = whispered(await club.admin("night", weekday=4, time="8pm"))
    assert "**Friday at 20:00** (UTC)" in told
    assert f"<t:{int(club.env.now().timestamp()) + DAY + 20 * HOUR}:F> on your clock" in told


async def test_a_night_run_in_another_channel_changes_no_setting_whether_refused_or_not(club):
    other = club.guild.create_text_channel("other")
    before = whispered(await club.admin("night", weekday=4, time="8pm"))
    assert f"is open in <#{other.id}>" in whispered(await club.admin("night", action="run", channel=other))
    assert "already open" in whispered(await club.admin("night", action="run", channel=other, time="9pm"))
    assert whispered(await club.admin("night")) == before


async def test_a_night_run_just_before_the_weekly_one_stands_in_for_it(club):
    await club.admin("night", weekday=3, time="00:30")
    await run_night(club)
    await club.env.advance_time(2 * HOUR)
    assert club.transcript.count("Farkle night") == 1


async def test_a_night_closes_with_its_channel_so_that_another_can_open(club):
    room = club.guild.create_text_channel("night")
    await club.admin("night", action="run", channel=room)
    await delete_channel(club, room)
    assert "is open in" in whispered(await club.admin("night", action="run"))


async def test_whoever_may_set_the_night_may_finish_it(club):
    manager = club.member(
        "Meg", roles=[club.guild.create_role("M", permissions=discord.Permissions(manage_guild=True))]
    )
    card = await run_night(club)
    assert "Manage Server" in whispered(await club.press(club.bob, "Finish", card))
    await club.press(manager, "Finish", card)
    assert "is over" in text(club.history[-1])


async def test_a_deleted_role_is_warned_of_and_never_mentioned(club):
    role = club.guild.create_role("Rollers")
    await club.admin("night", weekday=4, time="8pm", role=role)
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.env.settle()
    assert "role has been deleted" in whispered(await club.admin("settings"))
    assert "<@&" not in text(await run_night(club))


async def test_a_night_opens_in_a_thread_that_has_been_archived(club):
    thread = await club.bot.get_channel(club.channel.id).create_thread(name="t", type=discord.ChannelType.public_thread)
    await club.env.settle()
    (club.channel,) = club.channel.threads
    await club.admin("night", weekday=3, time="01:00")
    await thread.edit(archived=True)
    await club.env.advance_time(HOUR + 5)
    assert not club.history[-1].flags.ephemeral
    assert "Farkle night" in text(latest(club, "Finish"))


async def test_a_night_in_which_nobody_scores_has_no_medal_and_no_champion(club):
    card = await run_night(club)
    for member in (club.alice, club.bob, club.cleo):
        await enter(club, member, card, *[BUST] * 10)
    await club.env.advance_time(HOUR)
    assert "Nobody scored." in text(club.history[-1])
    assert not re.search("[🥇👑]", text(club.history[-1]))


async def test_someone_hidden_is_off_a_nights_card_and_podium_and_the_next_is_crowned(club):
    await club.slash(club.alice, "daily")
    await club.admin("hide", player="Alice")
    await crown_alice(club)
    assert "# 👑 Bob is champion!\n🥇 **Bob** · 500" in text(club.history[-1])
    assert not any("Alice" in str(request.json) for request in club.env.http_requests if "/channels" in request.path)
    assert await crowned_in_a_lobby(club) == ["Bob"]


async def test_hiding_a_champion_passes_the_crown_down_and_unhiding_gives_it_back(club):
    await crown_alice(club)
    result = club.history[-1]
    await club.admin("hide", player="Alice")
    assert await crowned_in_a_lobby(club) == ["Bob"]
    assert "Alice" not in said(await club.press(club.bob, "All places", result))
    assert "🥇 **Bob 👑** · 1 win" in await board(club, board="races")
    await club.admin("unhide", player="Alice")
    assert await crowned_in_a_lobby(club) == ["Alice"]
    assert "Bob 👑" not in await board(club, board="crowns")


async def test_a_nights_end_shows_its_season_points(club):
    card = await run_night(club)
    for member, faces in ((club.alice, "666123"), (club.bob, "555234"), (club.cleo, "666234")):
        own = await enter(club, member, card, faces, *[BUST] * 9)
    assert "Season: **+4** so far · 4 in all · place 2 of 3\n-# (1 for playing + 1 beaten) × 2" in text(own)


async def test_a_nights_first_finisher_is_told_of_season_points_and_finds_them_under_all_places(club):
    card = await run_night(club)
    assert "**+2** so far" in text(await enter(club, club.alice, card, "666234", *[BUST] * 9))
    for member in (club.bob, club.cleo):
        await enter(club, member, card, "555234", *[BUST] * 9)
    await club.env.advance_time(HOUR)
    places = whispered(await club.press(club.alice, "All places", club.history[-1]))
    assert "Season: **+6** · 6 in all · place 1 of 3" in places


async def test_an_empty_nights_card_shrinks_to_when_the_next_one_is(club):
    await club.admin("night", weekday=3, time="01:00")
    await club.env.advance_time(3 * 3600)
    (card,) = club.history
    next_week = int(card.created_at.timestamp()) + 7 * 86_400
    assert text(card) == f"🌙 Farkle night · The next is <t:{next_week}:F> on your clock."
    assert not messages.find(payload(card), "Play")
    assert not await club.bot.database.fetch("SELECT 1 FROM contests WHERE status <> 'over'")


async def test_an_empty_night_with_no_schedule_says_that_it_is_over(club):
    await run_night(club)
    await club.env.advance_time(2 * HOUR)
    assert [text(card) for card in club.history] == ["🌙 Farkle night · This night is over."]


async def test_an_empty_night_that_closes_after_an_outage_says_when_the_next_one_is(club):
    await club.admin("night", weekday=3, time="01:00")
    await club.env.advance_time(HOUR + 60)
    await club.restart(down=8 * 86_400)
    await club.env.advance_time(60)
    (card,) = club.history
    in_two_weeks = int(card.created_at.timestamp()) + 14 * 86_400
    assert text(card) == f"🌙 Farkle night · The next is <t:{in_two_weeks}:F> on your clock."


@pytest.mark.parametrize(("weekly", "told"), [("public", True), ("private", False), ("deleted", False)])
async def test_an_empty_night_tells_of_the_next_only_if_its_readers_can_come(club, weekly, told):
    hidden = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    room = club.guild.create_text_channel("room", overwrites=hidden if weekly == "private" else None)
    await club.admin("night", weekday=4, time="20:00", channel=room)
    await club.admin("night", action="run", channel=club.channel)
    if weekly == "deleted":
        await delete_channel(club, room)
    await club.env.advance_time(HOUR + 60)
    assert ("The next is" if told else "This night is over.") in text(club.history[-1])
