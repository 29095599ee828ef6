"""Names and the hidden list, on each kind of database."""

from bot.store import hidden, league, names, opening, retention
from tests.support.tables import ANN, BEN, GUILD, NOW, TODAY, every_board, sessions_on, win


async def test_renaming_hiding_and_purging(address):
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        await win(sessions_on(database))
        await names.rename(database, GUILD, BEN, "Ben", "ben")
        await database.write(hidden.add(GUILD, ANN), hidden.add(GUILD, ANN))
        await database.write(*await league.rebuild(database, GUILD, 0, TODAY))
        assert await names.with_names(database, GUILD, {"Ben", "Nobody"}) == {BEN: ("Ben", "ben")}
        pages = await every_board(database, page=0)
        assert {standing.total.name for page in pages for standing in page.standings} == {"Ben"}
        await database.write(retention.mark_removed(GUILD, 1))
        await retention.purge(database, NOW + retention.RETENTION_SECONDS + 1)
        assert await hidden.users(database, GUILD) == set()
