"""Limiting each person to one try at a contest, even after they delete their data."""

import hmac

from bot.contest.refusals import TrySpent
from bot.store import spent_tries
from bot.store.database import Database


class SpentTries:
    """Remembers who has entered a contest, as keyed hashes.

    `key` must not be in the database, or whoever reads that could test ids against the hashes.
    """

    def __init__(self, database: Database, key: str) -> None:
        self._database = database
        self._key = key.encode()

    async def remember(self, user: int) -> None:
        """Store a hash for each open contest that this user has entered, before their data is deleted."""
        entered = await spent_tries.open_contests(self._database, user)
        await self._database.write(spent_tries.add_spent([(contest, self._hash(contest, user)) for contest in entered]))

    async def require_unspent(self, contest: int, user: int) -> None:
        """Raise TrySpent if this user entered the contest and then deleted their data."""
        if await spent_tries.is_spent(self._database, contest, self._hash(contest, user)):
            raise TrySpent

    def _hash(self, contest: int, user: int) -> str:
        return hmac.new(self._key, f"{contest}:{user}".encode(), "sha256").hexdigest()
