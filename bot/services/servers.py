"""Reading and changing a server's settings."""

from collections.abc import Callable

import discord
from cachetools import LRUCache

from bot.services.locks import Locks
from bot.store import servers
from bot.store.database import Database, Statement
from bot.table.server import Server
from bot.words import catalogues

CACHE_SIZE = 2000  # servers kept in memory, at a few hundred bytes each


class Servers:
    """A cache of servers' settings. A server is on one shard, so no other process changes its settings."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Server] = LRUCache(CACHE_SIZE)
        self.locks = Locks()  # held by whatever changes a server's settings or its league

    async def get(self, guild: int) -> Server:
        """Return a server's settings, from the cache if they are there.

        Raise DamagedSettings if they cannot be read.
        """
        if guild not in self._cache:
            loaded = await servers.load(self._database, guild)
            self._cache.setdefault(guild, loaded)  # a change made meanwhile is newer
        return self._cache[guild]

    async def get_or_default(self, guild: int) -> Server:
        """Return a server's settings, or the defaults if they are damaged, which must not stop a game in play."""
        try:
            return await self.get(guild)
        except servers.DamagedSettings:
            return Server()

    async def reset_if_damaged(self, guild: int) -> bool:
        """Reset damaged settings to the defaults, and return whether they were damaged."""
        async with self.locks[guild]:
            try:
                self._cache[guild] = await servers.load(self._database, guild)
            except servers.DamagedSettings:
                await self.save(guild, Server())
                return True
        return False

    async def change(self, guild: int, edit: Callable[[Server], Server]) -> Server:
        """Apply `edit` to a server's settings under its lock, store the result and return it."""
        async with self.locks[guild]:
            server = edit(await self.get(guild))
            await self.save(guild, server)
        return server

    async def save(self, guild: int, server: Server, *also: Statement) -> None:
        """Store and cache settings, in one transaction with the statements `also`.

        The caller must hold the server's lock.
        """
        self.forget(guild)  # a write that fails may still have been made
        await self._database.write(servers.save(guild, server), *also)
        self._cache[guild] = server

    def forget(self, guild: int) -> None:
        """Drop a server's settings from the cache."""
        self._cache.pop(guild, None)


def public_language(client: discord.Client, guild: int, server: Server) -> str:
    """Return the language for a server's public messages: the one in its settings, or else the nearest to Discord's."""
    known = client.get_guild(guild)
    return server.language or catalogues.nearest_language(known.preferred_locale.value if known else "")
