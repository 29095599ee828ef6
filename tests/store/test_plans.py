"""No click, command or alarm reads the whole of a table that grows. This asks SQLite about what the bot really ran."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.contest.contest import DAILY_TURNS
from bot.store import games, opening, retention
from bot.table.clock import DAY
from cogs.farkle.league.boards import BOARDS
from tests.support.club import running
from tests.support.contests import BUST, enter, latest, turns

# Work that is waiting, which is deleted once it is done.
QUEUES = {"erasures", "handovers", "busts"}
# Partial indexes that hold only what is under way.
UNDER_WAY = {"one_live_game_per_channel", "games_ending", "games_on_break", "games_private", "contests_unfinished"}
# One row for each server, which a start reads to set its alarms, and the clean-up twice a day.
EVERY_SERVER = re.compile(
    r"SELECT [\w, ]+ FROM (mornings|nights|servers)( WHERE (removed <= \d+|due > 0|settings LIKE \S+))?"
)


def blank_database():
    """With no statistics, as in a real one, SQLite plans as if every table were large."""
    database = sqlite3.connect(":memory:")
    database.executescript(";".join([*opening.MIGRATIONS, "PRAGMA foreign_keys = ON"]))
    return database


def scans(database, sql):
    """List the steps of a statement's plan, and of its cascades, that read all of a growing table."""
    steps = [row[3].replace(" TABLE ", " ") for row in database.execute(f"EXPLAIN QUERY PLAN {sql}")]
    harmless = QUEUES | {"CONSTANT"} | {step.split()[1] for step in steps if step.startswith(("MATERIALIZE", "CO-"))}
    # Going by server alone is a scan too for one person's rows, and for direct messages, which all share the id 0.
    narrower = re.search(r"user_id = \d|guild_id = 0\b", sql)

    def reads_all(step):
        verb, table, *how = [*step.split(), ""]
        if verb not in ("SCAN", "SEARCH") or table in harmless or UNDER_WAY & set(how):
            return False
        no_key = verb == "SCAN" or "=" not in step or "AUTOMATIC" in how or "ANY(" in step
        return no_key or bool(narrower and table != "hidden" and "(guild_id=?)" in how)

    return [] if EVERY_SERVER.fullmatch(sql) else list(filter(reads_all, steps))


@pytest.fixture
def statements(monkeypatch):
    """Every statement that any connection runs from now on, with its values."""
    run = []
    connect = sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(run.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return run


async def play_tables(club):
    await club.win(club.alice, club.bob)
    await club.press(club.alice, "Yell", latest(club, "Yell"))
    await club.press(club.alice, "Review")
    await club.press(club.alice, "Rematch")
    await club.press(club.alice, "Leave")
    await club.slash(club.alice, "rules")
    await club.slash(club.alice, "sheet", game="last")
    await club.start(club.alice, club.bob)
    await club.env.advance_time(121)
    for member in (club.alice, club.bob):
        await club.slash(member, "break")
    await club.slash(club.alice, "games")
    await club.slash(club.alice, "board")
    await club.admin("settings", threads=True)
    await club.slash(club.cleo, "start")
    await club.slash(club.bob, "join")
    await club.bot.parts.sessions.private_tables_of(club.alice.id)  # for a chat in which only they see the bot
    await games.live_count(club.bot.database)  # for /metrics


async def play_contests(club):
    await club.admin("settings", morning=club.channel, timezone="UTC")
    await club.admin("night", weekday=4, time="20:00")
    await club.slash(club.alice, "race", turns=2)
    card = club.history[-1]
    for member in (club.alice, club.bob):
        await enter(club, member, card, "666234", BUST)
    await club.press(club.alice, "Finish", card)
    for member in (club.alice, club.bob, club.cleo):  # enough for a season's title
        await turns(club, member, (await club.slash(member, "daily")).response, "666234", *[BUST] * (DAILY_TURNS - 1))
    await club.admin("night", action="run")
    await enter(club, club.alice, club.history[-1], "666234")
    await club.env.advance_time(8 * DAY)
    await club.restart(down=32 * DAY)  # so that a season ends
    await club.env.advance_time(DAY)


async def read_records(club):
    for board in BOARDS:
        await club.slash(club.alice, "leaderboard", board=board)
    for member in (club.alice, club.bob):
        await club.slash(member, "stats", player=club.alice)
    await club.slash(club.alice, "history")
    for command in ("hide", "unhide"):
        await club.admin(command, player="Bob")
    for action in ("reset", "undo", "rebuild"):
        await club.admin("leaderboards", action=action)


async def leave(club):
    await club.admin("settings", threads=False)
    await club.start(club.alice, club.bob, club.cleo)
    notice = (await club.slash(club.alice, "privacy")).response
    for label in ("Export", "Delete", "Yes"):
        await club.press(club.alice, label, notice)
    await club.admin("night", action="off")
    await club.bot.database.write(retention.mark_removed(club.guild.id, 0))
    assert await retention.purge(club.bot.database, 2**40)


async def test_nothing_that_the_bot_runs_scans_a_table_that_grows(tmp_path, solved, statements):
    async with running(tmp_path / "games.db") as club:
        statements.clear()  # of the migrations
        for part in (play_tables, play_contests, read_records, leave):
            await part(club)
    ours = {" ".join(sql.split()) for sql in statements if re.match(r"\s*(SELECT|INSERT|UPDATE|DELETE|WITH)", sql)}
    ours = {sql for sql in ours if "sqlite_master" not in sql}
    with closing(blank_database()) as database:
        assert {sql: found for sql in ours if (found := scans(database, sql))} == {}
    for reached in (
        "INTO titles",
        "UPDATE seasons",
        "count(DISTINCT results.user_id)",
        "UPDATE nights",
        "FROM mornings",
        "score, snapshot, streak",
    ):
        assert any(reached in sql for sql in ours), reached


@pytest.mark.parametrize(
    ("index", "sql"),
    [
        ("contests_by_server", "DELETE FROM contests WHERE guild_id = 7"),
        ("results_by_game", "SELECT max(ended) FROM results WHERE game_id = 7"),
        ("people_by_user", "SELECT game_id FROM people WHERE user_id = 7"),
    ],
)
def test_a_missing_index_is_noticed(index, sql):
    with closing(blank_database()) as database:
        assert not scans(database, sql)
        database.execute(f"DROP INDEX {index}")
        assert scans(database, f"{sql} ")  # a new text, or the plan would come from the cache
