"""Leaderboards, statistics, exports and privacy."""

import json
import re
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader

from bot.game import audit, dice
from bot.store import servers
from tests.support.club import said, text, whispered

DAY = 86_400


async def board(club, member=None, **options):
    return said(await club.slash(member or club.alice, "leaderboard", **options))


async def attached(club, result):
    with club.env.time_context():
        return await result.response.message.attachments[0].read()


async def test_the_end_has_a_chart_highlights_ratings_and_the_key(club):
    await club.win(club.alice, club.bob)
    assert club.board.attachments[0].filename == "race.png"
    assert re.search(r"Alice\*\* · 3,000\n.*rating 1,\d+ \(\+\d+\)", club.text)
    assert "Best turn: **3,000**, Alice" in club.text
    assert "Worst bust: **200**, Bob" in club.text


async def test_the_wins_board_pages_and_shows_the_callers_place(club):
    assert "/farkle start" in await board(club)
    await club.win(club.alice, club.bob)
    for number in range(10):
        await club.win(club.member(f"guest{number}"), club.bob)
    await club.win(club.alice, club.cleo)
    result = await club.slash(club.bob, "leaderboard")
    assert "🥇 **Alice** · 2 wins\n-# 2 games · 100% won · best turn 3,000 · 0 farkles" in said(result)
    assert "**Your place, Bob**\nPlace: **#13** · 0 wins" in said(result)
    await club.press(club.bob, "Next", result.response)
    assert "`13.` **Bob**" in text(club.history[-1])
    assert "Alice" not in text(club.history[-1])


async def test_boards_and_periods_switch_by_option_and_by_menu(club):
    await club.win(club.alice, club.bob)
    await club.start(club.cleo, rules="quick")
    await club.turn(club.cleo, "666666")
    assert "(provisional)" in await board(club, board="rating")
    assert "**Alice** · 3,000" in await board(club, board="best_turn")
    assert "**Cleo** · 1 turn" in await board(club, rules="quick")
    assert "Practice counts" in await board(club, board="fewest_turns")
    await club.choose(club.alice, "board", "shame", (await club.slash(club.alice, "leaderboard")).response)
    assert "in one farkle\n🥇 **Bob** · 200" in text(club.history[-1])
    await club.env.advance_time(8 * DAY)
    assert ["Alice**" in await board(club, period=each) for each in ("week", "month", "all")] == [False, True, True]


async def test_a_reset_deletes_nothing_and_a_rebuild_gives_the_same_ratings(club):
    for _ in range(4):
        await club.win(club.alice, club.bob)
    await club.win(club.cleo, club.alice)
    ratings = await board(club, board="rating")
    await club.admin("leaderboards", action="rebuild")
    assert await board(club, board="rating") == ratings
    await club.admin("leaderboards", action="reset")
    assert "Nobody is here yet" in await board(club)
    await club.win(club.bob, club.cleo)
    assert "🥇 **Bob** · 1 win\n-# 1 game" in await board(club)
    await club.admin("leaderboards", action="undo")
    assert "**Bob** · 1 win\n-# 5 games" in await board(club)


async def test_stats(club):
    assert "No finished games" in said(await club.slash(club.alice, "stats"))
    for winner, loser in ((club.alice, club.bob), (club.alice, club.bob), (club.bob, club.alice)):
        await club.win(winner, loser)
    result = await club.slash(club.bob, "stats", player=club.alice)
    for part in (
        "**3 games** · 3 ranked · **2 wins**",
        "**0** now, **2** at best",
        "per turn: **2,000**",
        "Skill",
        "Luck",
    ):
        assert part in said(result)
    assert "**25.0%** of throws; the odds say 8.7%" in said(result)
    assert "Against Bob: **2** ahead, **1** behind" in said(result)
    assert (await attached(club, result)).startswith(b"\x89PNG")


async def test_no_server_sees_anothers_players(club):
    await club.win(club.alice, club.bob)
    game = await club.alice.autocomplete(club.channel, "farkle sheet", "game", "")
    other = club.env.create_guild()
    alice, club.channel = other.add_member(club.alice.user), other.create_text_channel("games")
    for command in ("leaderboard", "stats", "history"):
        assert re.search("Nobody is here|[Nn]o finished games", said(await club.slash(alice, command)))
    assert "no finished game" in whispered(await club.slash(alice, "sheet", game=game[0]["value"]))


async def test_an_export_verifies_against_the_hash_that_the_lobby_showed(club):
    club.thrower = dice.throw
    await club.restart()
    await club.slash(club.alice, "start", rules="quick")
    lobby, table = club.text, await club.table()
    await club.press(club.bob, "Join")
    await club.press(club.alice, "Start")
    assert table.secret not in club.transcript
    assert "no finished game" in whispered(await club.slash(club.alice, "sheet", game=str(table.id)))
    await club.play_out()
    history = (await club.slash(club.bob, "history")).response
    export = audit.read(await attached(club, await club.choose(club.bob, "export", str(table.id), history)))
    assert audit.verify(export).over
    assert export.hash in lobby
    assert export.secret in club.text
    assert export.salt in club.text


async def test_score_sheets_blank_and_filled(club):
    await club.win(club.alice, club.bob)
    for options, named in (({}, False), ({"game": "Last", "paper": "letter"}, True)):
        pdf = await attached(club, await club.slash(club.alice, "sheet", **options))
        assert ("Alice" in PdfReader(BytesIO(pdf)).pages[0].extract_text()) == named


def stored(club):
    path = Path(club.settings.database)
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


async def test_deletion_removes_id_and_name_everywhere_and_leaves_others_whole(club):
    zed = club.member("Zedekiah")
    await club.win(zed, club.bob)
    await club.win(club.bob, zed)
    await club.start(zed, club.bob, club.cleo)
    notice = (await club.slash(zed, "privacy")).response
    data = json.loads(await attached(club, await club.press(zed, "Export", notice)))
    assert [result["outcome"] for result in data["results"]] == ["won", "lost"]
    assert str(club.bob.id) not in json.dumps(data)
    await club.press(zed, "Delete", notice)
    assert b"Zedekiah" in stored(club)
    rating = re.search(r"Bob\*\* · [\d,]+", await board(club, board="rating"))[0]
    await club.press(zed, "Yes", notice)
    assert not any(trace in stored(club) for trace in (b"Zedekiah", str(zed.id).encode(), zed.id.to_bytes(8)))
    assert await club.mover() is club.bob
    await club.admin("leaderboards", action="rebuild")
    assert rating in await board(club, board="rating")
    assert "former" not in await board(club)
    await club.play_out()
    assert "**3 games**" in said(await club.slash(club.bob, "stats"))


async def test_a_servers_data_goes_thirty_days_after_the_bot_does(club):
    await club.win(club.alice, club.bob)
    await club.bot.get_guild(club.guild.id).leave()
    await club.env.settle()
    await club.env.advance_time(29 * DAY)
    assert await servers.removals(club.bot.database)
    await club.env.advance_time(2 * DAY)
    for table in ("servers", "games", "moves", "people", "results", "totals", "ratings"):
        assert not await club.bot.database.fetch(f"SELECT 1 FROM {table}")


async def test_deleting_data_between_games_does_not_lift_the_rating_limit(club):
    rated = []
    for _ in range(5):
        await club.win(club.alice, club.bob)
        rated.append("rating" in club.text.split("**Bob**")[0])
        notice = (await club.slash(club.bob, "privacy")).response
        await club.press(club.bob, "Delete", notice)
        await club.press(club.bob, "Yes", notice)
    assert rated == [True, True, True, False, False]
    ratings = await board(club, board="rating")
    await club.admin("leaderboards", action="rebuild")
    assert await board(club, board="rating") == ratings
