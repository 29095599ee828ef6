"""What each release stored opens whole, and the buttons that it posted still work."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from bot.cli import main
from bot.contest.season import month_of
from bot.game import PRESETS
from bot.game.replay import replay
from bot.store import boards, contests, games, opening, seasons, servers, yells
from bot.table import clock
from bot.table.table import OnBreak
from cogs.farkle.league.boards import BOARDS
from tests.support import messages
from tests.support.club import board
from tests.support.fake import STAMP, Channel, FakeDiscord, user
from tests.support.process import Bot, until

FORMATS = Path(__file__).with_name("formats")
# 1.sqlite holds one finished game, and one in which Bob has tapped a 1 and a 5 of 1-5-5-5-2-3.
GUILD = 1456074443980800010
CHANNEL = 1456074443980800013
BOB = 1456074443980800015


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """PostgreSQL's backup before a migration goes in the current folder."""
    monkeypatch.chdir(tmp_path)


async def restore(name, address, folder):
    """Put a released database at this address, still in its own format."""
    shutil.copy(FORMATS / name, folder / "released.db")
    async with (
        opening.connected(str(folder / "released.db"), create=True) as source,
        opening.connected(address, create=True) as destination,
    ):
        await opening.copy_database(source, destination)
        assert await destination.version() == int(name[0])


@asynccontextmanager
async def upgraded(name, address, folder):
    """Open a released database at this address, in today's format."""
    await restore(name, address, folder)
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        yield database


def saved_messages(format_number):
    return json.loads((FORMATS / f"{format_number}-messages.json").read_text("utf-8"))


async def test_format_1_opens_whole(address, tmp_path):
    async with upgraded("1.sqlite", address, tmp_path) as database:
        table = await games.live(database, CHANNEL)
        assert table.game.turn.dice == (1, 5, 5, 5, 2, 3)
        assert table.phase.held == (0, 1)
        assert table.game.seats[0].score == 600
        assert replay(await games.events(database, table.id)) == table.game
        assert (await servers.load(database, GUILD)).saved == {"Gran": PRESETS["zilch"]}
        ranking = BOARDS["rating"].sections[0].ranking
        best = (await boards.leaderboard_page(database, GUILD, ranking, "all", "", 0, BOB)).standings[0].total
        assert best.name == "Bob"
        assert best.wins == 1
        assert best.rating == 1105
        (result,) = await boards.history(database, GUILD, BOB, 10)
        assert 1105 in [change.after for change in (await games.by_id(database, result.game_id)).phase.ratings]


@pytest.mark.parametrize("name", ["1.json", "1-absent.json", "2-daily.json"])
def test_a_released_export_verifies(name):
    assert main(["verify", str(FORMATS / name)]) == 0


async def test_a_game_with_a_missed_turn_carries_on_under_its_own_rule(address, tmp_path):
    missed = saved_messages(1)["messages"]["missed"]
    async with upgraded("1-server.sqlite", address, tmp_path) as database:
        table = await games.live(database, int(missed["channel_id"]))
        log = await games.events(database, table.id)
    table, events = clock.expire(table, table.deadline)
    assert table.game.seats[0].gone == "absent"
    assert table.game.winner == 1
    assert replay([*log, *events]) == table.game


async def test_format_2_opens_whole_with_a_race_and_a_daily_under_way(address, tmp_path):
    saved = saved_messages(2)
    async with upgraded("2.sqlite", address, tmp_path) as database:
        (race,) = await contests.open_in(database, int(saved["messages"]["race"]["channel_id"]))
        (racer,) = await contests.entries(database, race.id)
        daily = await contests.last_daily_entry(database, saved["guild"], saved["people"]["bob"], 2**32)
        for entry, score, thrown in ((racer, 600, (1, 5, 5, 2, 3, 4)), (daily, 0, (1, 5, 5, 5, 2, 3))):
            table = await games.by_id(database, entry.game_id)
            assert entry.playing
            assert table.game.mover.score == score
            assert table.game.turn.dice == thrown
            assert replay(await games.events(database, table.id)) == table.game
        assert (await servers.load(database, saved["guild"])).calendar.zone == "Europe/Berlin"


async def test_format_3_opens_whole_with_a_game_on_a_break_and_a_season_under_way(address, tmp_path):
    saved = saved_messages(3)
    async with upgraded("3.sqlite", address, tmp_path) as database:
        resting, exact = [await games.by_id(database, game) for game in saved["games"]]
        assert isinstance(resting.phase, OnBreak)
        assert resting.game.turn.dice == (1, 5, 5, 2, 3, 4)
        assert exact.rules == PRESETS["cinq-mille"]
        assert exact.game.turn.dice == (1, 1, 1, 5, 3)
        for table in (resting, exact):
            assert replay(await games.events(database, table.id)) == table.game
        totals = await seasons.totals(database, saved["guild"], month_of(date(2026, 1, 1).toordinal()))
        assert {each.name: each.figure for each in totals} == {"Alice": 10, "Bob": 7, "Cleo": 5}
        assert (await servers.load(database, saved["guild"])).calendar.zone == "Europe/Madrid"


class OldServer:
    """A server's channels as a release left them: NAME-messages.json has the last message in each."""

    def __init__(self, fake, saved):
        self.fake = fake
        self.people = saved["people"]
        self.old = saved["messages"]
        for name, message in self.old.items():
            channel = fake.channels.setdefault(
                message["channel_id"], Channel(int(message["channel_id"]), saved["guild"])
            )
            message |= {"author": user(1), "type": 0, "timestamp": STAMP, "edited_timestamp": None, "tts": False}
            message |= {"mention_everyone": False, "pinned": False, "mentions": [], "mention_roles": []}
            self.old[name] = message | {"attachments": [], "embeds": []}
            channel.messages[message["id"]] = dict(self.old[name])
        self.guild = saved["guild"]

    async def sees(self, name, words, click=None):
        channel = self.fake.channels[self.old[name]["channel_id"]]
        shown = lambda: [*channel.messages.values(), *(click.whispers if click else ())]  # noqa: E731
        await until(lambda: any(words in messages.text(message) for message in shown()), 20)

    async def press(self, who, name, label, words, *values):
        """Use a button or a menu on the old message, as if no edit had reached it since, and wait for these words."""
        old = self.old[name]
        part = messages.find(old, label) or next(each for each in messages.menus(old) if label in each["custom_id"])
        for _try in range(5):  # the bot may edit it again while the press is on its way
            self.fake.channels[old["channel_id"]].messages[old["id"]] = dict(old)
            click = await self.fake.click(self.people[who], old, part, *values)
            if not click.dropped:
                break
        await self.sees(name, words, click)


@asynccontextmanager
async def old_server(name, address, folder):
    """Run the bot on a released database and its messages. Afterwards, check that it printed no traceback."""
    await restore(name, address, folder)
    async with FakeDiscord() as fake:
        old = OldServer(fake, saved_messages(name[0]))
        await fake.add_bot(old.guild)
        async with Bot(fake, folder, FARKLE_DATABASE=address) as bot:
            yield old
    assert "Traceback" not in bot.output


async def stored_game(address, message):
    """Return the live game in a message's channel, having checked that its events replay to it."""
    async with opening.connected(address) as database:
        table = await games.live(database, int(message["channel_id"]))
        assert replay(await games.events(database, table.id)) == table.game
    return table.game


@pytest.mark.slow
async def test_every_kind_of_old_button_plays_on_or_leads_to_the_live_game(address, tmp_path):
    async with old_server("1-server.sqlite", address, tmp_path) as old:
        await old.sees("computer", ", your turn")
        await old.press("cleo", "lobby", "Join", "`4.`")
        await old.press("alice", "lobby", "swap", "I do not know that button", "timid:Sigma")
        await old.press("alice", "lobby", "Start", "Game on!")
        await old.press("alice", "editor", "Done", "Your lobby is open")
        await old.press("alice", "board", "5", "a 1 + a 5 = **150**")
        await old.press("alice", "board", "✓", "keeps a 5 = **50**")
        await old.press("alice", "board", "Rules", "How to play")
        await old.press("bob", "quiet", "Bank 600", "banked **600**")
        await old.press("bob", "vote", "Agree", "I do not know that button")
        renamed = user(old.people["bob"])["username"]  # the boards follow what this Discord calls him
        await old.press("bob", "leaderboard", "Next", f"`13.` **{renamed}**")
        await old.press("bob", "leaderboard", ":board:", "Most farkles", "shame")
        await old.press("bob", "history", "Older", "Your games")
        await old.press("bob", "privacy", "Export", "what I hold")
        await old.press("alice", "result", "Review", "🔍")
        await old.press("alice", "result", "Rematch", "who's in")
    quiet = old.old["quiet"]
    assert "banked **600**" in messages.text(old.fake.channels[quiet["channel_id"]].messages[quiet["id"]])


@pytest.mark.slow
async def test_format_2s_table_plays_on_and_its_overdue_race_is_counted(address, tmp_path):
    async with old_server("2.sqlite", address, tmp_path) as old:
        await old.press("alice", "board", "Bank 600", "banked **600**")
        await old.sees("race", "🥇 **Alice** · 600")


def with_a_season(path, club):
    """Copy format 2 as this club's, with a morning post, and with three finishers of January 1's daily."""
    guild = saved_messages(2)["guild"]
    shutil.copy(FORMATS / "2.sqlite", "released.db")
    with closing(sqlite3.connect("released.db")) as released, closing(sqlite3.connect(path)) as copy:
        script = "\n".join(released.iterdump()).replace(str(guild), str(club.guild.id))
        copy.executescript(script.replace('"morning":0', f'"morning":{club.channel.id}'))
        copy.executescript("""
            PRAGMA user_version = 2;
            DELETE FROM nights;
            UPDATE entries SET (contest_id, kind, date, day, turns, playing, score) =
                (SELECT contest_id, kind, date, day, 10, 0, 500 FROM entries WHERE name = 'Cleo') WHERE name <> 'Cleo';
            UPDATE contests SET status = 'over', snapshot = json_set(snapshot, '$.status', 'over');
        """)


async def upgrade(club, tmp_path, *, days, hours):
    with_a_season(tmp_path / "old.db", club)
    club.settings = replace(club.settings, database=str(tmp_path / "old.db"))
    await club.restart(down=(days * 24 + hours) * 3600)


async def test_format_2_gets_no_second_morning_post_on_the_day_of_the_upgrade(club, tmp_path):
    await upgrade(club, tmp_path, days=2, hours=5)
    await club.env.advance_time(28 * 3600)
    assert [post.created_at.day for post in club.history] == [4]


async def test_a_month_that_ended_under_format_2_is_shown_and_never_announced(club, tmp_path):
    await upgrade(club, tmp_path, days=31, hours=5)
    await club.env.advance_time(2 * 86_400)
    assert "champion" not in club.transcript
    assert "January 2026 · **Cleo**" in await board(club, board="season")


async def test_the_month_of_the_upgrade_counts_format_2s_contests_and_is_announced(club, tmp_path):
    await upgrade(club, tmp_path, days=30, hours=5)
    await club.env.advance_time(2 * 86_400)
    assert club.transcript.count("is champion of January 2026") == 1


@pytest.mark.slow
async def test_format_3s_games_play_on_in_their_own_messages(address, tmp_path):
    async with old_server("3.sqlite", address, tmp_path) as old:
        (name,) = old.old.keys() - {"break"}
        await old.press("alice", name, "Bank", "banked **")
    board = old.old[name]
    assert "banked **" in messages.text(old.fake.channels[board["channel_id"]].messages[board["id"]])


@pytest.mark.slow
async def test_format_4s_round_plays_on_from_its_card(address, tmp_path):
    """Alice has banked, Bob has thrown 1 5 5 2 3 4, and Cleo has not moved."""
    async with old_server("4.sqlite", address, tmp_path) as old:
        await old.press("alice", "card", "Roll", "no move left")
        await old.press("bob", "card", "Bank", "+200")
    game = await stored_game(address, old.old["card"])
    assert (game.round, game.movers) == (2, [2])


async def test_a_yell_from_format_4_stays_with_the_bust_on_its_page(address, tmp_path):
    await restore("4.sqlite", address, tmp_path)
    async with opening.connected(address) as database:
        ((game, page, name),) = await database.fetch("SELECT game_id, page, name FROM yells")
        await opening.migrate(database)
        (bust,) = [each for each in await yells.bust_records(database, game, page) if each.turn.end == "farkled"]
        assert list((await yells.names(database, game, bust)).values()) == [name]


@pytest.mark.slow
async def test_format_5s_round_plays_on_from_its_card_with_its_yells(address, tmp_path):
    """Alice has bust, Cleo has yelled at that, and Bob has thrown 1 5 5 5 2 3."""
    async with old_server("5.sqlite", address, tmp_path) as old:
        await old.press("cleo", "card", "Yell", "already")
        await old.press("bob", "card", "Bank", "+600")
    game = await stored_game(address, old.old["card"])
    assert [seat.score for seat in game.seats] == [0, 600, 0]
