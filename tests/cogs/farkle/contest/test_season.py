"""The morning post and the season. The simulation begins on Thursday, January 1, at midnight in UTC."""

import json
import re

import pytest

from bot.league.standing import Tally
from bot.store.seasons import Activity, Title
from bot.words.language import ENGLISH
from cogs.farkle.contest import morning
from tests.support import messages
from tests.support.club import attached, board, payload, running, said, text, whispered
from tests.support.contests import BUST, daily, delete_channel, delete_data, enter, finish_daily, latest, turns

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
    await three_play(club)
    await club.admin("settings", morning=club.channel)
    await club.env.advance_time(23 * HOUR - 1)
    assert not club.history
    await club.env.advance_time(2)
    await skip(club, HOUR)
    (post,) = club.history
    assert "3 people played:**\n🥇 **Alice** · 600\n🥈 **Bob** · 500\n🥉 **Cleo** · 400" in text(post)
    assert "has played **1 day** running" in text(post)
    assert "Season leaders, January 2026**\n`1.` **Alice** · 3 points" in text(post)
    assert not post.mentions
    assert post.flags.silent
    assert "turn 1 of 10" in whispered(await club.press(club.bob, "Play", post))


async def test_the_morning_post_comes_at_the_time_that_is_set_in_the_servers_zone(club):
    await club.admin("settings", morning=club.channel, morning_time="noon", timezone="Asia/Tokyo")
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
    assert "Season: **+1** so far · 1 in all · place 3 of 3\n-# 1 for playing + 0 beaten" in text(own)
    assert "Cleo" not in await board(club, board="season")
    assert "Today's daily" in await board(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("leaderboards", action="reset")
    shown = await board(club)
    assert "Season" in shown
    assert "**Cleo** · 1 point" in shown


async def test_hiding_takes_someone_off_the_morning_post_and_changes_nobody_elses_points(club):
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("hide", player="Alice")
    await club.env.advance_time(9 * HOUR)
    assert "🥇 **Bob** · 500" in text(club.history[-1])
    assert "`1.` **Bob** · 2 points" in text(club.history[-1])
    assert "Alice" not in text(club.history[-1])
    await club.admin("unhide", player="Alice")
    assert "🥈 **Bob** · 2 points" in await board(club, board="season")


async def test_a_deletion_after_the_close_changes_nobody_elses_points_hidden_or_not(club):
    await three_play(club)
    await club.env.advance_time(DAY + HOUR)
    await club.admin("hide", player="Alice")
    for member in (club.alice, club.bob):
        await delete_data(club, member)
        assert "**Cleo** · 1 point" in await board(club, club.cleo, board="season")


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
        assert text(post).endswith("January 2026 · 3 players · 3 games")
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


async def test_a_title_passes_on_while_its_holder_is_hidden_and_is_left_empty_by_deletion(address, solved):
    async with running(address) as club:
        await three_play(club)
        await skip(club, 31 * DAY + 10 * HOUR)
        assert not club.history
        title = "Past champions\nJanuary 2026 · **Alice**"
        assert title in await board(club, board="season")
        await club.admin("hide", player="Bob")
        assert title in await board(club, board="season")
        await club.admin("hide", player="Alice")
        assert "January 2026 · **Cleo**" in await board(club, board="season")
        await club.admin("unhide", player="Alice")
        assert title in await board(club, board="season")
        notice = (await club.slash(club.alice, "privacy")).response
        export = json.loads(await attached(club, await club.press(club.alice, "Export", notice)))
        assert [each["points"] for each in export["titles"]] == [3]
        await delete_data(club, club.alice)
        await club.admin("unhide", player="Bob")
        assert "Past champions" not in await board(club, club.cleo, board="season")


async def test_a_month_of_a_server_that_is_set_up_has_each_post_once(club):
    await club.admin("setup", timezone="UTC")
    await three_play(club)
    await club.env.advance_time(31 * DAY + 10 * HOUR)
    assert len(posts(club, "dice are ready")) == 9
    assert len(posts(club, "Farkle night · The next is")) == 5
    assert not posts(club, "the result")
    assert not posts(club, "Nobody")
    assert len(posts(club, "champion of")) == 1


async def test_the_title_waits_for_a_night_that_runs_past_the_first_morning(club):
    await three_play(club)
    await skip(club, 31 * DAY - 10 * 60)
    await club.admin("settings", morning=club.channel, morning_time="00:30")
    await club.admin("night", action="run")
    await club.env.advance_time(2 * DAY)
    assert [post.created_at.day for post in posts(club, "champion of")] == [2]


async def test_par_is_a_rival_even_where_nobody_finished(club):
    await daily(club, club.alice, *["666666"] * 9)
    await skip(club, DAY + HOUR)
    assert "**Alice** · 2 points" in await board(club, board="season")


async def test_two_rivals_have_a_champion_whose_post_has_the_table_and_leads_to_the_rest(club):
    await club.admin("settings", morning=club.channel)
    await daily(club, club.alice, "666234")
    await daily(club, club.bob, "555234")
    await skip(club, 31 * DAY + 10 * HOUR)
    (post,) = posts(club, "champion of")
    assert "`1.` **Alice** · 2 points\n`2.` **Bob** · 1 point" in text(post)
    assert "January 2026" in whispered(await club.press(club.cleo, "All places", post))


def test_the_final_table_has_the_first_five_and_everyone_tied_with_them():
    tallies = [Tally(user, f"P{user}", "", points) for user, points in enumerate([9, 8, 7, 6, 5, 5, 5, 4], 1)]
    post = morning.champions([Title(1, 24312, 1, 9)], tallies, Activity(8, 8), Activity(0, 0), ENGLISH, quiet=False)
    assert re.findall(r"P(\d)", messages.text({"components": post.cards})) == list("1234567")


def test_leaders_who_do_not_fit_are_counted():
    assert morning.season_leaders([Tally(user, f"P{user}", "", 1) for user in range(12)], 24312, ENGLISH).endswith(
        "…and 2 more"
    )


async def test_an_earlier_months_table_opens_from_the_seasons_board(club):
    await three_play(club)
    await skip(club, 32 * DAY)
    shown = (await club.slash(club.bob, "leaderboard", board="season", period="month")).response
    assert "one for each rival whose score you beat" in text(shown)
    assert "3 points" not in text(shown)
    await club.choose(club.bob, "race", messages.menus(payload(shown))[-1]["options"][-1]["value"], shown)
    assert "**Alice** · 3 points" in text(shown)


async def test_a_season_with_no_points_yet_opens_on_the_last_one(club):
    await three_play(club)
    await skip(club, 32 * DAY)
    await club.env.advance_time(2 * DAY)  # which ends the streaks, and so empties their board
    assert "**Bob** · 2 points" in await board(club)
    shown = (await club.slash(club.bob, "leaderboard", board="season")).response
    assert "**Bob** · 2 points" in text(shown)
    await club.choose(club.bob, "race", messages.menus(payload(shown))[-1]["options"][0]["value"], shown)
    assert "Nobody is here yet" in text(shown)


async def test_on_the_first_of_a_month_the_leaderboard_opens_on_the_season_that_has_just_ended(club):
    await skip(club, 30 * DAY)
    await three_play(club)
    await club.env.advance_time(DAY + HOUR)
    assert "**Bob** · 2 points" in await board(club)


async def test_last_week_can_still_be_seen_after_a_rebuild(club):
    await club.win(club.alice, club.bob)
    await skip(club, 5 * DAY)
    await club.admin("leaderboards", action="rebuild")
    assert "1 win" not in await board(club, board="wins", period="week")
    assert "**Alice** · 1 win" in await board(club, board="wins", period="last_week")


async def test_the_menu_lists_only_the_boards_that_have_entries(club):
    await daily(club, club.alice, BUST)
    shown = (await club.slash(club.bob, "leaderboard")).response
    assert [each["value"] for each in messages.menus(payload(shown))[0]["options"]] == ["daily", "streak"]


@pytest.mark.parametrize(("down", "streak"), [(True, "2 days"), (False, "1 day")])
async def test_a_day_missed_breaks_a_streak_only_if_the_bot_was_up(club, down, streak):
    await club.env.advance_time(HOUR)
    await daily(club, club.alice, BUST)
    await (skip(club, 2 * DAY) if down else club.env.advance_time(2 * DAY))
    await club.crash()
    assert f"Streak: **{streak}**" in text(await finish_daily(club, club.alice, BUST))


async def test_a_daily_left_early_is_in_no_average(club):
    await finish_daily(club, club.alice, "666666")
    await skip(club, DAY)
    await daily(club, club.alice, "122346")
    await skip(club, DAY + HOUR)
    stats = said(await club.slash(club.alice, "stats"))
    assert re.search("average 3,000 · . days? over par · from 1 daily played to the end", stats)


async def test_someone_hidden_is_in_no_count_of_players(club):
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await club.admin("hide", player="Cleo")
    await skip(club, 31 * DAY + 10 * HOUR)
    assert "January 2026 · 2 players · 2 games" in text(posts(club, "champion of")[0])


async def test_hiding_someone_twice_says_so(club):
    await daily(club, club.alice, BUST)
    await club.admin("hide", player="Alice")
    assert "hidden already" in whispered(await club.admin("hide", player="Alice"))


async def test_a_reset_is_dated_in_the_servers_zone(club):
    await club.admin("settings", timezone="America/Los_Angeles")
    await club.admin("leaderboards", action="reset")
    assert "counted from Dec 31, 2025" in await board(club, board="wins")


async def test_a_races_card_shows_up_to_ten(club):
    await club.slash(club.alice, "race")
    card = club.history[-1]
    for number in range(12):
        await club.press(club.member(f"Racer{number}"), "Play", card)
    await club.env.advance_time(10)
    assert text(club.history[-1]).count("Racer") == 10
    assert "…and 2 more" in text(club.history[-1])


async def test_the_morning_post_counts_a_night_that_ended_while_the_bot_was_down(club):
    await club.admin("settings", morning=club.channel)
    await club.admin("night", action="run", channel=club.channel)
    card = latest(club, "Finish")
    await enter(club, club.alice, card, "666234")
    await enter(club, club.bob, card, "555234")
    await skip(club, 10 * HOUR)
    (post,) = posts(club, "dice are ready")
    assert "`1.` **Alice** · 4 points\n`2.` **Bob** · 2 points" in text(post)


async def test_the_morning_post_counts_a_daily_from_before_an_outage_of_two_days(club):
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await skip(club, 2 * DAY + 10 * HOUR)
    (post,) = posts(club, "dice are ready")
    assert "`1.` **Alice** · 3 points" in text(post)


async def test_points_in_all_count_every_contest_that_is_open(club):
    await daily(club, club.bob, BUST)
    assert "**+2** so far · 2 in all" in text(await finish_daily(club, club.alice, "666234"))
    await club.admin("night", action="run", channel=club.channel)
    own = await enter(club, club.alice, latest(club, "Finish"), *[BUST] * 10)
    assert "**+2** so far · 4 in all · place 1 of 2" in text(own)


async def test_a_try_that_ends_after_the_months_last_midnight_is_a_game_of_that_month(club):
    await skip(club, 31 * DAY - 5 * 60)
    await club.admin("settings", morning=club.channel)
    await finish_daily(club, club.alice, "666234")
    own = await daily(club, club.bob, "555234")
    await club.env.advance_time(10 * 60)
    await turns(club, club.bob, own, *[BUST] * 9)
    await skip(club, 10 * HOUR)
    assert text(posts(club, "champion of")[0]).endswith("January 2026 · 2 players · 2 games")


async def morning_post(club):
    await club.admin("settings", morning=club.channel)
    await club.env.advance_time(10 * HOUR)
    (post,) = club.history
    return post


async def test_the_morning_post_names_those_who_have_finished_today_without_their_scores_or_places(club):
    assert "Played today" not in text(await morning_post(club))
    await daily(club, club.cleo, BUST)
    await finish_daily(club, club.bob, "555234")
    await finish_daily(club, club.alice, "666234")
    await club.env.advance_time(5)
    (post,) = club.history
    assert text(post).endswith("**Played today:** Bob and Alice")
    assert not re.search("500|600", text(post))
    assert not post.mentions


async def test_the_morning_post_is_edited_at_the_pace_of_a_races_card(club):
    await morning_post(club)
    boards = [(member, await daily(club, member, *[BUST] * 9)) for member in (club.alice, club.bob)]
    for member, own in boards:
        await turns(club, member, own, BUST)
    assert text(club.history[-1]).endswith("**Played today:** Alice")
    await club.env.advance_time(5)
    assert text(club.history[-1]).endswith("**Played today:** Alice and Bob")


async def test_the_morning_post_goes_on_naming_finishers_after_a_restart(club):
    await morning_post(club)
    await finish_daily(club, club.alice, BUST)
    await skip(club, HOUR)
    await finish_daily(club, club.bob, BUST)
    await club.env.advance_time(5)
    (post,) = club.history
    assert text(post).endswith("**Played today:** Alice and Bob")


async def test_hiding_someone_takes_them_off_those_who_played_today(club):
    await morning_post(club)
    await finish_daily(club, club.alice, BUST)
    await club.admin("hide", player="Alice")
    await club.env.advance_time(5)
    assert "Played today" not in text(club.history[-1])


async def test_a_morning_post_that_is_deleted_stays_deleted(club):
    post = await morning_post(club)
    await club.bot.get_channel(club.channel.id).get_partial_message(post.id).delete()
    await finish_daily(club, club.alice, BUST)
    await club.env.advance_time(60)
    assert not club.history


async def test_someone_who_deletes_their_data_leaves_the_morning_post(club):
    await morning_post(club)
    await finish_daily(club, club.alice, BUST)
    await finish_daily(club, club.bob, BUST)
    await club.env.advance_time(60)
    await delete_data(club, club.alice)
    assert text(club.history[-1]).endswith("**Played today:** Bob")


@pytest.mark.parametrize("hidden", [True, False])
async def test_whoever_is_hidden_or_erased_leaves_the_morning_posts_podium_and_leaders(club, hidden):
    await club.admin("settings", morning=club.channel)
    await three_play(club)
    await skip(club, DAY + 10 * HOUR)
    assert "Alice" in text(club.history[-1])
    await (club.admin("hide", player="Alice") if hidden else delete_data(club, club.alice))
    assert "Alice" not in text(club.history[-1])
    assert "Bob" in text(club.history[-1])


async def test_todays_post_goes_on_naming_players_after_its_channel_is_changed(club):
    await morning_post(club)
    other = club.guild.create_text_channel("other")
    await club.admin("settings", morning=other)
    await club.restart()
    await finish_daily(club, club.alice, BUST)
    await club.env.advance_time(60)
    assert text(club.history[-1]).endswith("**Played today:** Alice")
    assert not other.history()


async def test_someone_who_deletes_their_data_leaves_a_post_that_has_since_been_turned_off(club):
    await morning_post(club)
    await finish_daily(club, club.alice, BUST)
    await club.env.advance_time(60)
    await club.admin("settings", morning_time="off")
    await delete_data(club, club.alice)
    await club.env.advance_time(60)
    assert "Alice" not in text(club.history[-1])


async def test_on_the_day_of_setup_the_first_to_finish_brings_the_post(club):
    await skip(club, 10 * HOUR)
    await club.admin("settings", morning=club.channel)
    await club.env.advance_time(60)
    assert not club.history
    await finish_daily(club, club.alice, BUST)
    await finish_daily(club, club.bob, BUST)
    await club.env.advance_time(60)
    (post,) = club.history
    assert text(post).endswith("**Played today:** Alice and Bob")


async def test_a_post_that_has_paused_comes_back_as_soon_as_someone_finishes(club):
    await club.admin("settings", morning=club.channel)
    await skip(club, 10 * DAY + 10 * HOUR)
    before = len(club.history)
    await finish_daily(club, club.alice, BUST)
    await club.env.advance_time(60)
    (post,) = club.history[before:]
    assert text(post).endswith("**Played today:** Alice")


async def test_someone_who_finishes_before_the_morning_does_not_bring_the_post_early(club):
    await club.admin("settings", morning=club.channel)
    await finish_daily(club, club.alice, BUST)
    await club.env.advance_time(60)
    assert not club.history
