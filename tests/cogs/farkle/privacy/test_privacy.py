"""Exporting and deleting a person's data, and a server's."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.alarms import RETRY_SECONDS
from bot.store import people, retention
from tests.support import messages
from tests.support.club import attached, board, said, text

DAY = 86_400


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
    assert await retention.removal_times(club.bot.database)
    await club.env.advance_time(2 * DAY)
    for table in ("servers", "games", "moves", "people", "results", "totals", "ratings"):
        assert not await club.bot.database.fetch(f"SELECT 1 FROM {table}")


async def delete(club, member, command=None):
    notice = (await (command or club.slash(member, "privacy"))).response
    await club.press(member, "Delete", notice)
    await club.press(member, "Yes", notice)


async def test_after_a_deletion_a_game_is_rated_for_both_players(club):
    for _ in range(3):
        await club.win(club.alice, club.bob)
    await delete(club, club.bob)
    await club.win(club.alice, club.cleo)
    assert len(re.findall(r"rating [\d,]+ \(", club.text)) == 2


async def test_the_question_warns_that_deleting_forfeits_a_game_under_way_and_it_does(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "123456")
    notice = (await club.slash(club.bob, "privacy")).response
    await club.press(club.bob, "Delete", notice)
    assert "You forfeit any game under way, which can give a rival a win and rating." in text(notice)
    await club.press(club.bob, "Yes", notice)
    assert "**Alice** · 1 win" in await board(club)
    assert "**Alice** · 1,105" in await board(club, board="rating")


async def in_a_series(club, zed):
    await club.win(zed, club.bob)
    await club.press(zed, "Rematch")
    await club.press(club.bob, "Join")


async def in_a_rematch_under_way(club, zed):
    await in_a_series(club, zed)
    await club.press(zed, "Start")


async def in_a_game_of_days(club, zed):
    await club.start(zed, club.bob, timer="day")


async def in_a_round_of_three(club, zed):
    await club.all_at_once(zed, club.bob, club.cleo, rules="quick")
    await club.play(zed, "223466")
    await club.play(club.bob, "666666")
    await club.play(club.cleo, "223466")


async def on_a_break(club, zed):
    await club.start(zed, club.bob)
    for member in (zed, club.bob):
        await club.slash(member, "break")


@pytest.mark.parametrize(
    "seat", [in_a_series, in_a_rematch_under_way, in_a_game_of_days, in_a_round_of_three, on_a_break]
)
async def test_nothing_that_is_sent_once_someone_has_asked_for_deletion_names_them(club, seat):
    zed = club.member("Zedekiah")
    await seat(club, zed)
    before = len(club.sent())
    await delete(club, zed)
    await club.env.advance_time(600)
    later = club.sent()[before:]
    assert len(later) > 3  # the three private screens, and the table's
    assert not [body for body in later if "Zedekiah" in json.dumps(body) or str(zed.id) in messages.text(body)]


async def test_the_result_of_a_game_that_a_deletion_ends_has_no_rating_for_them(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "123456")
    await delete(club, club.bob)
    assert re.search(r"Alice.*\n-# rating", club.text)
    assert club.text.count("rating") == 1


async def test_a_direct_messages_games_go_whole_and_are_never_written_to(club):
    dee = club.env.create_user("Dee")
    await dee.slash("farkle start", target=500)
    club.channel = dee.dm_channel
    await club.press(dee, "Start")
    await club.turn(dee, "666234")
    await dee.slash("farkle start", computers=1)
    await club.press(dee, "Start")
    await delete(club, dee, dee.slash("farkle privacy"))
    for number in (dee.id, club.channel.id):
        assert not any(trace in stored(club) for trace in (str(number).encode(), number.to_bytes(8)))
    await club.restart()
    await club.env.advance_time(2 * DAY)
    assert not [request for request in club.env.http_requests if f"/channels/{club.channel.id}" in request.path]


async def test_a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start(club):
    await club.win(zed := club.member("Zedekiah"), club.bob)
    await club.bot.database.write(people.request_erasure(zed.id))
    await club.restart()
    assert b"Zedekiah" not in stored(club)
    assert not await people.awaiting_erasure(club.bot.database)


async def test_a_deletion_during_a_backup_leaves_the_files_once_the_backup_is_over(club):
    zed = club.member("Zedekiah")
    await club.win(zed, club.bob)
    with closing(sqlite3.connect(club.settings.database)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM games")
        notice = (await club.slash(zed, "privacy")).response
        await club.press(zed, "Delete", notice)
        await club.press(zed, "Yes", notice)
        assert b"Zedekiah" in stored(club)
    await club.env.advance_time(RETRY_SECONDS + 1)
    assert b"Zedekiah" not in stored(club)
