"""The same tests on SQLite and on PostgreSQL."""

import asyncio
from functools import partial

import pytest
from msgspec.structs import replace

from bot.game import PRESETS
from bot.game import events as e
from bot.game.replay import replay
from bot.store import boards, games, league, opening, people, retention
from bot.store.database import Conflict, Duplicate, IntegrityError, StoreError, compare_and_set, statement
from bot.table import checks, play, seats
from bot.table.refusals import ChannelTaken, Stale
from bot.table.table import Lobby, Options, Player, Venue
from tests.support.tables import ANN, BEN, GUILD, NOW, TODAY, begin, erase, every_board, sessions_on, win


async def test_a_game_is_stored_as_a_log_and_a_snapshot_that_agree(database):
    table = await win(sessions_on(database))
    assert await games.by_id(database, table.id) == table
    assert replay(await games.events(database, table.id)) == table.game
    assert not await database.integrity_errors()


async def test_one_live_game_per_channel(database):
    sessions = sessions_on(database)
    await begin(sessions)
    second = sessions.new_table(Venue(GUILD, 1), Player(5, "Cy"), Lobby(PRESETS["quick"]), Options())
    with pytest.raises(ChannelTaken):
        await sessions.open(second)
    with pytest.raises(Duplicate):
        await database.write(*games.create(second))


async def test_a_write_from_an_old_version_fails_alone_and_whole(database):
    sessions = sessions_on(database)
    stale = await begin(sessions)
    other = await begin(sessions, 2)
    other = replace(other, version=other.version + 1)
    writes = (database.write(*games.save(table, table, [e.Passed()])) for table in (other, stale))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict]
    assert [e.Passed() in await games.events(database, table.id) for table in (other, stale)] == [True, False]


async def test_a_click_and_a_timeout_cannot_both_win_even_in_two_processes(database, address):
    async with opening.connected(address, create=True) as second:
        table = await begin(sessions_on(database))

        def time_out(current):
            checks.require_current_step(current, 0, table.game.step)
            return seats.time_out(current)

        moves = ((database, partial(play.bank, user=ANN, step=table.game.step, amount=3000)), (second, time_out))
        racing = (sessions_on(each).change(table.id, move) for each, move in moves)
        outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 1
    assert sum(isinstance(event, e.Banked) for event in await games.events(database, table.id)) == 1


async def test_games_that_end_together_are_all_counted_as_a_rebuild_would(database):
    sessions = sessions_on(database)
    await asyncio.gather(*(win(sessions, channel, (ANN, channel % 4 + 10)) for channel in range(1, 17)))
    counted = await every_board(database)
    assert counted[0].caller.place == 1
    assert counted[0].caller.total.wins == 16
    assert counted[0].pages == 3
    assert [standing.place for standing in counted[0].standings] == [2, 2]
    await database.write(*await league.rebuild(database, GUILD, 0, TODAY))
    assert await every_board(database) == counted
    career = await boards.career(database, GUILD, ANN)
    assert career.games == 16
    assert career.streaks == (16, 16)
    assert career.rated == 12


async def test_forgetting_a_person_and_then_a_server(database):
    sessions = sessions_on(database)
    await win(sessions)
    await begin(sessions, 2)
    await erase(database, sessions, ANN)
    assert await people.export(database, ANN) == {
        "user_id": ANN,
        "races_hosted": [],
        "yells": [],
        "games": [],
        "results": [],
        "totals": [],
        "ratings": [],
        "entries": [],
        "hidden_in": [],
        "titles": [],
        "mistakes": [],
        "training": [],
    }
    assert [result.outcome for result in await boards.history(database, GUILD, BEN, 10)] == ["won", "lost"]
    await database.write(retention.mark_removed(GUILD, NOW))
    await retention.purge(database, NOW + retention.RETENTION_SECONDS + 1)
    assert not await people.games_of(database, BEN)


async def test_a_copy_there_and_back_is_whole_and_refuses_a_used_destination(database, tmp_path):
    source = str(tmp_path / "source.db")
    async with opening.connected(source, create=True) as first:
        await opening.migrate(first)
        await win(sessions_on(first))
        table = await begin(sessions_on(first))
        counted = await every_board(first)
        await opening.copy_database(first, database)
        with pytest.raises(StoreError, match="not empty"):
            await opening.copy_database(first, database)
    await opening.backup(database, tmp_path / "back.db")
    async with opening.connected(str(tmp_path / "back.db"), create=True) as back:
        assert await games.live(back, 1) == table
        assert await every_board(back) == counted


async def test_a_migration_backs_up_first_and_a_newer_format_is_refused(database, tmp_path):
    database.base_path = tmp_path / "games.db"
    table = await begin(sessions_on(database))
    with pytest.raises(StoreError):
        await opening.migrate(database, [*opening.MIGRATIONS, "CREATE TABLE more (x BIGINT); SELECT nonsense"])
    assert await database.version() == len(opening.MIGRATIONS)
    (backup,) = tmp_path.glob("*.format-*")
    async with opening.connected(str(backup), create=True) as copy:
        assert await games.live(copy, 1) == table
    backup.unlink()
    await opening.migrate(database, [*opening.MIGRATIONS, "CREATE TABLE more (x BIGINT)"])
    with pytest.raises(StoreError, match="newer"):
        await opening.migrate(database)


@pytest.mark.parametrize(
    "url", ["postgresql://me:secret/word@127.0.0.1/games", "postgresql://me@127.0.0.1:secret/games"]
)
async def test_a_malformed_url_is_refused_without_being_quoted(url):
    with pytest.raises(StoreError, match="malformed") as refusal:
        await opening.connect(url, create=True)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("INSERT INTO meta VALUES ('a', 'twice')", Duplicate),
        ("INSERT INTO erasures VALUES (1), (1)", Duplicate),
        ("INSERT INTO people VALUES (1, 1)", IntegrityError),
        ("INSERT INTO servers VALUES (1, NULL, NULL)", IntegrityError),
        (f"UPDATE meta SET value = {compare_and_set('meta.value', 'name', 'name')}", Conflict),
    ],
)
async def test_broken_constraints_are_told_apart(address, sql, expected):
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        await database.write(statement("INSERT INTO meta VALUES ('a', 'once')"))
        with pytest.raises(IntegrityError) as raised:
            await database.write(statement(sql))
    assert raised.type is expected
