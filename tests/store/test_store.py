"""The same tests on SQLite and on PostgreSQL."""

import asyncio
from typing import get_args

import pytest

from bot.game import PRESETS
from bot.game import events as e
from bot.game.refusal import Stale
from bot.game.replay import replay
from bot.league.standing import Board
from bot.sessions import Busy, Sessions
from bot.store import boards, games, league, opening, people, servers
from bot.store.database import Conflict, StoreError
from bot.table.sitting import require_turn
from bot.table.table import Player

GUILD, ANN, BEN, NOW = 2**62 + 1, 2**62 + 2, 2**62 + 3, 1_800_000_000


def sessions_on(database):
    return Sessions(
        database, lambda: NOW, lambda key, number, count: (6, 6, 6, 6, 6, 6) if number == 1 else (2, 2, 3, 4, 6, 6)
    )


@pytest.fixture
async def database(address):
    async with opening.connected(address) as database:
        await opening.migrate(database)
        yield database


async def begin(sessions, channel=1, users=(ANN, BEN)):
    first, second = (Player(user, f"Robert'); DROP TABLE games; -- ?1 $1 {user}") for user in users)
    await sessions.open(sessions.new_table(GUILD, channel, first, PRESETS["quick"]))
    await sessions.change(channel, None, lambda sitting: sitting.join(second))
    await sessions.change(channel, None, lambda sitting: sitting.start(first.user, "salt", 0))
    return await sessions.change(channel, None, lambda sitting: sitting.roll())


async def win(sessions, channel=1, users=(ANN, BEN)):
    await begin(sessions, channel, users)
    await sessions.change(channel, None, lambda sitting: sitting.bank(3000))
    return await sessions.change(channel, None, lambda sitting: sitting.roll())


async def test_a_game_is_stored_as_a_log_and_a_snapshot_that_agree(database):
    table = await win(sessions_on(database))
    assert await games.by_id(database, table.id) == table
    assert replay(await games.events(database, table.id)) == table.game
    assert not await database.faults()


async def test_one_live_game_per_channel(database):
    sessions = sessions_on(database)
    await begin(sessions)
    second = sessions.new_table(GUILD, 1, Player(5, "Cy"), PRESETS["quick"])
    with pytest.raises(Busy):
        await sessions.open(second)
    with pytest.raises(Conflict):
        await database.write(*games.create(second))


async def test_a_write_from_an_old_version_fails_alone_and_whole(database):
    sessions = sessions_on(database)
    stale, other = await begin(sessions), await begin(sessions, 2)
    other.version += 1
    writes = (database.write(*games.save(table, [e.Passed()])) for table in (other, stale))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict]
    assert [e.Passed() in await games.events(database, table.id) for table in (other, stale)] == [True, False]


async def test_a_click_and_a_timeout_cannot_both_win_even_in_two_processes(database, address):
    async with opening.connected(address) as second:
        table = await begin(sessions_on(database))

        def once(move):
            return lambda sitting: (require_turn(sitting.table, ANN, table.game.step), move(sitting))

        moves = ((database, lambda sitting: sitting.bank(3000)), (second, lambda sitting: sitting.expire()))
        racing = (sessions_on(each).change(1, table.id, once(move)) for each, move in moves)
        outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 1
    assert sum(isinstance(event, e.Banked) for event in await games.events(database, table.id)) == 1


async def everything(database):
    kinds = [(board, "quick" * (board == "fewest_turns")) for board in get_args(Board)]
    return [await boards.page(database, GUILD, board, "all", preset, 1, ANN, 2) for board, preset in kinds]


async def test_games_that_end_together_are_all_counted_as_a_rebuild_would(database):
    sessions = sessions_on(database)
    await asyncio.gather(*(win(sessions, channel, (ANN, channel % 4 + 10)) for channel in range(1, 17)))
    counted = await everything(database)
    assert (counted[0].caller.place, counted[0].caller.total.wins, counted[0].pages) == (1, 16, 3)
    assert [standing.place for standing in counted[0].standings] == [2, 2]
    await database.write(*await league.rebuild(database, GUILD, 0, NOW))
    assert await everything(database) == counted
    career = await boards.career(database, GUILD, ANN, 10)
    assert (career.games, career.streaks, career.ahead_of_caller, career.rated) == (16, (16, 16), [True] * 4, 12)


async def test_forgetting_a_person_and_then_a_server(database):
    sessions = sessions_on(database)
    await win(sessions)
    await begin(sessions, 2)
    await sessions.forget(ANN)
    assert await people.export(database, ANN) == {
        "user_id": ANN,
        "games": [],
        "results": [],
        "totals": [],
        "ratings": [],
    }
    assert [result.outcome for result in await boards.history(database, GUILD, BEN, 10)] == ["won", "lost"]
    await database.write(servers.mark_removed(GUILD, NOW))
    await servers.purge(database, NOW + servers.KEPT_AFTER_REMOVAL)
    assert not await people.tables(database, BEN)


async def test_a_copy_there_and_back_is_whole_and_refuses_a_used_destination(database, tmp_path):
    source = str(tmp_path / "source.db")
    async with opening.connected(source) as first:
        await opening.migrate(first)
        await win(sessions_on(first))
        table, counted = await begin(sessions_on(first)), await everything(first)
        await opening.duplicate(first, database)
        with pytest.raises(StoreError, match="not empty"):
            await opening.duplicate(first, database)
    await opening.backup(database, tmp_path / "back.db")
    async with opening.connected(str(tmp_path / "back.db")) as back:
        assert (await games.live(back, 1), await everything(back)) == (table, counted)


async def test_a_migration_backs_up_first_and_a_newer_format_is_refused(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = await begin(sessions_on(database))
    with pytest.raises(StoreError):
        await opening.migrate(database, [*opening.MIGRATIONS, "CREATE TABLE more (x BIGINT); SELECT nonsense"])
    assert await database.version() == len(opening.MIGRATIONS)
    (backup,) = tmp_path.glob("*.format-*")
    async with opening.connected(str(backup)) as copy:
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
        await opening.connect(url)
    assert "secret" not in str(refusal.value)
