"""One try for each person, even after they delete their data."""

import hmac

from bot.contest.refusals import TrySpent
from bot.store import spent_tries
from bot.store.database import Database


class SpentTries:
    """`key` must not be in the database, or whoever reads that could test ids against the hashes."""

    def __init__(self, database: Database, key: str) -> None:
        self._database = database
        self._key = key.encode()

    async def remember(self, user: int) -> None:
        entered = await spent_tries.open_contests(self._database, user)
        await self._database.write(spent_tries.add_spent([(contest, self._hash(contest, user)) for contest in entered]))

    async def require_unspent(self, contest: int, user: int) -> None:
        if await spent_tries.is_spent(self._database, contest, self._hash(contest, user)):
            raise TrySpent

    def _hash(self, contest: int, user: int) -> str:
        return hmac.new(self._key, f"{contest}:{user}".encode(), "sha256").hexdigest()
