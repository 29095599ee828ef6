"""The limit on how many games one person may have under way."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.contest.kinds import traits
from bot.store import contests, games, people
from bot.store.database import Database
from bot.table.refusals import TooManyGames
from bot.table.seats import MAX_ACTIVE_GAMES


class GameLimit:
    """Counts a person's seats at tables, and the races that they host or play. Dailies and breaks do not count."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._reserved: list[tuple[int, int]] = []  # as (user, id), since these may not be stored yet

    @asynccontextmanager
    async def reserve(self, user: int, new: int) -> AsyncIterator[None]:
        """Count the table or race with the id `new` against a user's limit while it is being stored.

        Raise TooManyGames if they are already at the limit.
        """
        earlier = {each for who, each in self._reserved if who == user} - {new}  # a double tap adds one
        self._reserved.append((user, new))
        try:
            await self._check(user, new, earlier)
            yield
        finally:
            self._reserved.remove((user, new))

    async def _check(self, user: int, new: int, earlier: set[int]) -> None:
        """Raise TooManyGames if the user already has MAX_ACTIVE_GAMES and `new` is not one of them.

        The count covers `earlier`, races that they host, and seats in games not on a break, except in contests with no
        card.
        """
        counted = earlier | {race.id for race in await contests.races_hosted(self._database, user)}
        named_in = [game.id for game in await people.under_way(self._database, user) if game.status != "break"]
        if len(counted) + len(named_in) < MAX_ACTIVE_GAMES:
            return  # with no need to read the tables
        for table in await games.by_ids(self._database, named_in):
            if user not in table.seated:  # they have left it, or were only invited
                continue
            if not table.contest:
                counted.add(table.id)
            elif traits(table.contest.kind).has_card:
                counted.add(table.contest.id)
        if len(counted) >= MAX_ACTIVE_GAMES and new not in counted:
            raise TooManyGames
