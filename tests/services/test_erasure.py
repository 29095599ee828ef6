"""Deleting one person's data changes nothing for anyone else, on either database."""

import asyncio
import random

import pytest
from msgspec.structs import replace

from bot.services.servers import Servers
from bot.services.tables.ratings import Ratings
from bot.store import games, league, people
from bot.store.database import Conflict, Statement
from bot.table import seats
from tests.support.tables import ANN, BEN, GUILD, NOW, begin, erase, sessions_on, win


async def figures(database, but=0):
    totals = await database.fetch_slow(f"{league.TOTALS} WHERE user_id <> ?1 AND period = 'all'", but)
    return sorted(totals), sorted(await database.fetch_slow("SELECT * FROM ratings WHERE user_id <> ?1", but))


@pytest.mark.parametrize("seed", range(3))
async def test_every_other_figure_stays_through_deletions_rebuilds_and_a_reset_undone(database, seed):
    chance = random.Random(seed)
    time = [NOW]
    crowd = [1, 2, 3, 4]
    sessions = sessions_on(database, lambda: time[0])
    ratings = Ratings(database, Servers(database), lambda: time[0])
    for _ in range(3):
        for _ in range(10):
            time[0] += chance.choice([60, 600, 30_000])
            users = chance.sample(crowd, chance.choice([2, 2, 3]))
            if chance.random() < 0.8:
                await win(sessions, 1, users)
            else:
                table = await begin(sessions, 1, users[:2])
                await sessions.change(table.id, lambda table: seats.leave(table, table.host))
        before = await figures(database, but=(gone := chance.choice(crowd)))
        await erase(database, sessions, gone)
        for actions in ((), ["rebuild"], ["reset", "undo"]):
            for action in actions:
                await ratings.recount(GUILD, action)
            assert await figures(database) == before


@pytest.mark.parametrize("head_start", [0, 3, 6])
async def test_a_name_deleted_during_a_rebuild_stays_gone(database, head_start):
    sessions = sessions_on(database)
    for _ in range(4):
        await win(sessions)
    before = await figures(database, but=BEN)
    erasing = asyncio.create_task(erase(database, sessions, BEN))
    for _ in range(head_start):
        await database.fetch_slow("SELECT 1")
    await Ratings(database, Servers(database), lambda: NOW).recount(GUILD, "rebuild")
    await erasing
    assert await figures(database) == before


async def test_a_rebuild_that_read_before_a_deletion_cannot_be_written_after_it(database):
    await win(sessions := sessions_on(database))
    guard = await people.erasure_guard(database)
    await database.write(guard)
    await erase(database, sessions, BEN)
    with pytest.raises(Conflict):
        await database.write(guard)


async def test_many_games_are_forgotten_in_batches(database):
    table = await win(sessions := sessions_on(database))
    copies = [replace(table, id=number, venue=replace(table.venue, channel=number)) for number in range(2, 452)]
    await asyncio.gather(*(database.write(*games.create(copy)) for copy in copies))
    await database.write(Statement("UPDATE games SET status = 'over'", [()]))
    await erase(database, sessions, ANN)
    snapshots = await database.fetch_slow("SELECT snapshot FROM games")
    assert [(str(ANN) in text, str(BEN) in text) for (text,) in snapshots] == [(False, True)] * 451
