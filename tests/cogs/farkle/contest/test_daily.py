"""/farkle daily."""

import json
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from bot.game import audit, dice
from bot.store import opening
from bot.words.catalogues import language
from tests.support import messages
from tests.support.club import attached, board, payload, running, said, text, whispered
from tests.support.contests import BUST, daily, delete_data, finish_daily, play_out, turns
from tests.support.tour import Abroad

HOUR = 3600
DAY = 86_400


@pytest.fixture
async def calls(club):
    """Every call for dice, which come from the real key."""
    calls = []
    club.thrower = lambda *call: calls.append(call) or dice.throw(*call)
    await club.restart()
    return calls


async def test_a_finished_daily_shows_place_par_and_streak_and_gives_no_second_try(club):
    own = await turns(club, club.alice, await daily(club, club.alice), *[BUST] * 10)
    assert re.search(r"so far: \*\*1\*\* of 1\n🏅 .*\n.*\nPar is \*\*[\d,]+\*\*.*\n🔥 Streak: \*\*1 day", text(own))
    assert "You scored" in text(await daily(club, club.alice))


async def test_everyone_and_par_get_the_same_dice_whatever_they_chose_before(club, calls):
    await play_out(club, club.alice, await daily(club, club.alice))
    assert [number for _, number, _ in calls].count(1001) == 2  # hers, and par's
    await play_out(club, club.bob, await daily(club, club.bob), least=600)
    assert [number for _, number, _ in calls if number % 1000 == 1] == [1000 * turn + 1 for turn in range(1, 11)] * 3
    assert len({key for key, *_ in calls}) == 1


async def test_a_daily_in_a_direct_message_has_dice_of_its_own(club, calls):
    await club.press(club.alice, "Roll", await daily(club, club.alice))
    dee = club.env.create_user("Dee")
    await club.press(dee, "Roll", (await dee.slash("farkle daily")).response)
    assert len({key for key, *_ in calls}) == 2


async def test_share_posts_one_grid_with_the_best_turns_first(club):
    own = await turns(club, club.alice, await daily(club, club.alice), *[BUST] * 7, "123346", "666234", "666666")
    await club.press(club.alice, "Share", own)
    assert "already shared" in whispered(await club.press(club.alice, "Share", own))
    assert len(club.history) == 1
    squares = re.findall("[⭐🟩🔸💥]", text(club.history[-1]))
    assert len(squares) == 10
    assert squares == sorted(squares, key="⭐🟩🔸💥".index)


async def test_share_speaks_the_servers_language_and_not_the_sharers(tmp_path, solved):
    async with running(tmp_path / "games.db", kind=Abroad) as club:
        club.locale = "es-ES"
        club.guild_locale = "fr"
        await club.admin("settings", language="de")
        own = await turns(club, club.alice, await daily(club, club.alice), *[BUST] * 10)
        await club.press(club.alice, "share", own)
        assert language("de")("**{name}** scored **{score}**.", name="Alice", score=0) in text(club.history[-1])


async def test_the_key_is_secret_until_the_day_closes_and_then_verifies(club, calls):
    own = await play_out(club, club.alice, await daily(club, club.alice))
    await club.press(club.alice, "Share", own)
    await club.press(club.alice, "Review", own)
    history = (await club.slash(club.alice, "history")).response
    game = messages.menus(payload(history))[0]["options"][0]["value"]
    await club.env.advance_time(DAY + 29 * 60)
    for asked in (club.choose(club.alice, "export", game, history), club.slash(club.alice, "sheet", game="last")):
        assert "stay secret" in whispered(await asked)
    sent = str(club.sent())
    await club.env.advance_time(61)
    export = audit.read(await attached(club, await club.choose(club.alice, "export", game, history)))
    assert audit.verify(export).over
    assert export.secret not in sent


async def test_a_dailys_sheet_names_its_rules_and_no_winner(club):
    await turns(club, club.alice, await daily(club, club.alice), *[BUST] * 10)
    await club.env.advance_time(DAY + HOUR)
    sheet = PdfReader(BytesIO(await attached(club, await club.slash(club.alice, "sheet", game="last"))))
    printed = sheet.pages[0].extract_text()
    assert "Rules: Classic" in printed
    assert "winner" not in printed


async def test_a_try_under_way_at_midnight_has_half_an_hour(club):
    await club.admin("settings", morning=club.channel, morning_time="midnight")
    await club.env.advance_time(HOUR)
    before = len(club.history)
    own = await daily(club, club.alice)
    await club.env.advance_time(DAY - HOUR + 20 * 60)
    club.load("666234")
    await club.press(club.alice, "Roll", await daily(club, club.alice))
    await club.press(club.alice, "Bank 600", await daily(club, club.alice))
    assert len(club.history) == before
    await club.restart(down=11 * 60)
    await club.env.advance_time(1)
    assert "🥇 **Alice** · 600" in text(club.history[-1])
    await club.press(club.alice, "Roll", own)
    assert "You did not finish" in text(own)


async def test_a_zone_is_suggested_from_part_of_its_name(club):
    suggested = await club.mod.autocomplete(club.channel, "farkle-admin settings", "timezone", "new y")
    assert suggested[0]["value"] == "America/New_York"


async def test_an_unknown_zone_is_refused(club):
    assert "do not know that time zone" in whispered(await club.admin("settings", timezone="Middle Earth"))


async def test_a_new_zone_applies_from_the_next_day_and_breaks_no_streak(club):
    first = await daily(club, club.alice, BUST)
    await club.env.advance_time(20 * HOUR)
    assert "Kiritimati" in whispered(await club.admin("settings", timezone=" pacific/kiritimati "))
    assert text(await daily(club, club.alice)) == text(first)
    for hours in (5, 10):  # past midnight in UTC, and then in the new zone
        await club.env.advance_time(hours * HOUR)
        await club.press(club.alice, "Roll", await daily(club, club.alice))
    assert "**Alice** · 3 days" in await board(club, board="streak")
    assert "**Alice** · 0" in await board(club, board="daily")


async def test_a_missed_day_ends_a_streak_and_the_next_daily_starts_again_at_one(club):
    for _ in range(3):
        await daily(club, club.alice, BUST)
        await club.env.advance_time(DAY + HOUR)
    await club.env.advance_time(DAY)
    assert "streak **0** now, **3** at best" in said(await club.slash(club.alice, "stats"))
    assert "Alice" not in await board(club, board="streak")
    await daily(club, club.alice, BUST)
    assert "streak **1** now, **3** at best" in said(await club.slash(club.alice, "stats"))


async def test_someone_who_plays_only_dailies_can_be_hidden(club):
    await club.slash(club.alice, "daily")
    assert "**Alice** is off the leaderboards" in whispered(await club.admin("hide", player="Alice"))


async def test_export_deletion_and_copy_cover_contests_on_both_databases(address, tmp_path, solved):
    async with running(address) as club:
        zed = club.member("Zedekiah")
        await club.slash(zed, "race", turns=1)
        card = club.history[-1]
        for member in (zed, club.bob):
            await play_out(club, member, (await club.press(member, "Play", card)).response)
        await club.press(zed, "Finish", card)
        await daily(club, zed)
        await zed.user.slash("farkle daily")
        await club.admin("night", weekday=1, time="09")
        for name in ("daily", "streak", "races", "crowns"):
            await board(club, board=name, period="week")
        notice = (await club.slash(zed, "privacy")).response
        assert len(json.loads(await attached(club, await club.press(zed, "Export", notice)))["entries"]) == 3
        for label in ("Delete", "Yes"):
            await club.press(zed, label, notice)
        with club.env.time_context():
            await opening.backup(club.bot.database, tmp_path / "copy.db")
        traces = [b"Zedekiah", *(form for n in (zed.id, zed.user.dm_channel.id) for form in (b"%d" % n, n.to_bytes(8)))]
        assert not any(trace in (tmp_path / "copy.db").read_bytes() for trace in traces)
        assert b"Bob" in (tmp_path / "copy.db").read_bytes()
        await club.env.advance_time(2 * DAY)


async def test_opening_the_daily_without_a_throw_gives_no_streak_and_no_medal(club):
    await club.admin("settings", morning=club.channel)
    await daily(club, club.alice)
    assert "Alice" not in await board(club, board="streak")
    assert "Alice" not in await board(club, board="daily")
    await club.env.advance_time(DAY + 9 * HOUR)
    assert text(club.history[-1]) == "### ☀️ Today's dice are ready"


async def test_all_places_marks_who_is_still_playing(club):
    await daily(club, club.bob, "555234")
    own = await finish_daily(club, club.alice, "666234")
    places = whispered(await club.press(club.alice, "All places", own))
    assert "**Alice** · 600\n`2.` **Bob** · 500 · still playing" in places


async def test_share_posts_once_in_each_channel(club):
    first = club.channel
    second = club.guild.create_text_channel("second")
    await finish_daily(club, club.alice, "666234")
    for channel in (first, second, first):
        club.channel = channel
        await club.press(club.alice, "Share", await daily(club, club.alice))
    assert len(club.history) == 1
    club.channel = second
    assert len(club.history) == 1


async def test_a_first_zone_to_the_west_applies_at_once_where_no_daily_exists(club):
    await club.env.advance_time(DAY + 2 * HOUR)  # 18:00 on January 1 there
    assert "It applies from" not in whispered(await club.admin("settings", timezone="America/Los_Angeles"))
    shown = text(await daily(club, club.alice))
    assert "Jan 1, 2026" in shown
    assert f"closes <t:{int(club.env.now().timestamp()) + 6 * HOUR + 1800}:R>" in shown


async def test_a_zone_waits_for_the_next_day_where_its_own_date_has_a_daily(club):
    await daily(club, club.alice)
    await club.env.advance_time(DAY + 2 * HOUR)
    assert "It applies from" in whispered(await club.admin("settings", timezone="America/Los_Angeles"))


async def test_a_try_that_was_deleted_before_the_close_is_dropped(club):
    await daily(club, club.alice, "666234")
    await delete_data(club, club.alice)
    assert "place 1 of 1" in text(await daily(club, club.bob))


async def test_a_change_of_zone_does_not_make_an_earlier_outage_break_a_streak(club):
    await finish_daily(club, club.alice, BUST)
    await club.restart(down=2 * 86_400 + 10 * 3600)
    await club.admin("settings", timezone="Europe/Paris")
    assert "Streak: **2 days**" in text(await finish_daily(club, club.alice, BUST))
