"""Keeping one subject's message ids in the database."""

import asyncio

from bot.store import messages
from bot.store.database import Database
from bot.store.messages import StoredMessage


class MessageStore:
    """It remembers what the database holds, so that a tap within a turn costs no write."""

    def __init__(self, database: Database, kind: str, subject_id: int) -> None:
        self._database = database
        self._kind = kind
        self._subject_id = subject_id
        self._stored: dict[str, StoredMessage] = {}
        self._writing = asyncio.Lock()

    async def load(self) -> dict[str, StoredMessage]:
        self._stored = await messages.load(self._database, self._kind, self._subject_id)
        return self._stored

    async def save(self, latest: dict[str, StoredMessage]) -> None:
        """Write whatever differs from what is stored, or raise StoreError."""
        async with self._writing:
            if latest == self._stored:
                return
            changed = {key: each for key, each in latest.items() if self._stored.get(key) != each}
            await self._database.write(
                messages.save(self._kind, self._subject_id, changed),
                messages.remove(self._kind, self._subject_id, self._stored.keys() - latest),
            )
            self._stored = latest
