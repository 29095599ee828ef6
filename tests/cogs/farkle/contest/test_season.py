"""The morning post and the season. The simulation begins on Thursday, January 1, at midnight in UTC."""

import json
import re

from tests.support.club import attached, board, running, text, whispered
from tests.support.contests import BUST, daily, delete_channel, delete_data, finish_daily

HOUR = 3600
DAY = 86_400


async def three_play(club):
    """Alice wins the daily, from Bob and Cleo. Give Cleo's board."""
    for member, faces in ((club.alice, "666234"), (club.bob, "555234"), (club.cleo, "444236")):
        own = await finish_daily(club, member, faces)
    return own


async def skip(club, seconds):
    """An outage is quicker to simulate than the days themselves."""
    await club.restart(down=seconds)
    await club.env.advance_time(5)


def posts(club, words):
    return [message for message in club.history if words in text(message)]


async def test_the_morning_post_comes_at_nine_with_the_podium_the_streak_and_the_leaders(club):
    await club.env.advance_time(10 * HOUR)
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await club.env.advance_time(23 * HOUR - 1)
    assert not club.history
    await club.env.advance_time(2)
    await skip(club, HOUR)
    (post,) = club.history
    assert "3 people played:**\n🥇 **Alice** · 600\n🥈 **Bob** · 500\n🥉 **Cleo** · 400" in text(post)
    assert "has played **1 day** running" in text(post)
    assert "Season leaders, January 2026**\n`1.` **Alice** · 10 points" in text(post)
    assert not post.mentions
    assert post.flags.silent
    assert "turn 1 of 10" in whispered(await club.press(club.bob, "Play", post))


async def test_the_morning_post_comes_at_the_time_that_is_set_in_the_servers_zone(club):
    await club.admin("settings", morning=club.channel, morning_time="noon", timezone="Tokyo")
    await club.env.advance_time(DAY)
    (post,) = club.history
    assert post.created_at.hour == 3


async def test_the_morning_post_rests_after_seven_quiet_days_until_someone_plays(club):
    await club.admin("settings", morning=club.channel)
    await club.env.advance_time(10 * HOUR)
    await daily(club, club.alice, BUST)
    await club.env.advance_time(11 * DAY)
    assert [post.created_at.day for post in club.history] == [1, 2, 3, 4, 5, 6, 7, 8, 9]
    await daily(club, club.alice, BUST)
    await club.env.advance_time(DAY)
    assert "1 person played" in text(club.history[-1])
    assert club.history[-1].created_at.day == 13


async def test_points_are_shown_so_far_and_given_when_the_daily_closes(club):
    own = await three_play(club)
    assert "Season: **+5** so far · 5 in all · place 3 of 3" in text(own)
    assert "Cleo" not in await board(club, board="season")
    assert "Today's daily" in await board(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("leaderboards", action="reset")
    shown = await board(club)
    assert "Season" in shown
    assert "**Cleo** · 5 points" in shown


async def test_hiding_moves_the_others_up_in_the_morning_post_and_the_season_until_it_is_undone(club):
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("hide", player="Alice")
    await club.env.advance_time(9 * HOUR)
    assert "🥇 **Bob** · 500" in text(club.history[-1])
    assert "**Bob** · 10 points" in text(club.history[-1])
    assert "Alice" not in text(club.history[-1])
    await club.admin("unhide", player="Alice")
    assert "**Bob** · 7 points" in await board(club, board="season")


async def test_a_deletion_after_the_close_changes_nobody_elses_points_hidden_or_not(club):
    await three_play(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("hide", player="Alice")
    for member in (club.alice, club.bob):
        await delete_data(club, member)
        assert "**Cleo** · 7 points" in await board(club, club.cleo, board="season")


async def test_the_champion_is_announced_once_across_restarts_and_wears_a_medal_for_a_month(address, solved):
    async with running(address) as club:
        await club.admin("setup", timezone="UTC")
        await three_play(club)
        await skip(club, 31 * DAY + 8 * HOUR)
        assert not posts(club, "champion of")
        await club.env.advance_time(HOUR)
        await skip(club, DAY)
        (post,) = posts(club, "champion of")
        assert f"<@{club.alice.id}> is champion of January 2026!" in text(post)
        assert [user.id for user in post.mentions] == [club.alice.id]
        assert re.search(r"January 2026 · 3 players · 3 games\n.*December 2025 · 0 players", text(post))
        await club.start(club.alice, club.bob)
        assert re.findall(r"(\w+) 🏅", club.text) == ["Alice"]
        await skip(club, 27 * DAY)
        assert "Alice 🏅" not in await board(club, board="season")
        await club.slash(club.alice, "start")
        assert "🏅" not in club.text


async def test_without_a_morning_post_the_champion_is_announced_in_the_nights_channel(club):
    await club.admin("night", weekday=4, time="8pm")
    await three_play(club)
    await skip(club, 31 * DAY + 10 * HOUR)
    assert len(posts(club, "champion of")) == 1


async def test_if_the_morning_channel_is_gone_the_champion_is_announced_in_the_nights(club):
    gone = club.guild.create_text_channel("mornings")
    await club.admin("night", weekday=4, time="8pm")
    await club.admin("settings", morning=gone)
    await three_play(club)
    await delete_channel(club, gone)
    await skip(club, 31 * DAY + 10 * HOUR)
    assert len(posts(club, "champion of")) == 1


async def test_a_title_is_settled_without_a_channel_and_only_hiding_or_deletion_removes_it(address, solved):
    async with running(address) as club:
        await three_play(club)
        await skip(club, 31 * DAY + 10 * HOUR)
        assert not club.history
        title = "Past champions\nJanuary 2026 · **Alice**"
        assert title in await board(club)
        await club.admin("hide", player="Bob")  # which would leave too few with points
        assert title in await board(club, board="season")
        await club.admin("hide", player="Alice")
        assert "Past champions" not in await board(club, board="season")
        await club.admin("unhide", player="Alice")
        assert title in await board(club, board="season")
        notice = (await club.slash(club.alice, "privacy")).response
        export = json.loads(await attached(club, await club.press(club.alice, "Export", notice)))
        assert [each["points"] for each in export["titles"]] == [10]
        await delete_data(club, club.alice)
        assert "Past champions" not in await board(club, club.cleo, board="season")


async def test_a_whole_month_of_a_server_that_is_set_up_passes_in_one_step(club):
    await club.admin("setup", timezone="UTC")
    await three_play(club)
    await club.env.advance_time(31 * DAY + 10 * HOUR)
    assert len(posts(club, "dice are ready")) == 9
    assert len(posts(club, "Farkle night: the result")) == 5
    assert len(posts(club, "champion of")) == 1


async def test_the_title_waits_for_a_night_that_runs_past_the_first_morning(club):
    await three_play(club)
    await skip(club, 31 * DAY - 10 * 60)
    await club.admin("settings", morning=club.channel, morning_time="00:30")
    await club.admin("night", action="run")
    await club.env.advance_time(2 * DAY)
    assert [post.created_at.day for post in posts(club, "champion of")] == [2]
