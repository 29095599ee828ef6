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
    """A server is on one shard, so no other process changes its settings."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Server] = LRUCache(CACHE_SIZE)
        self.locks = Locks()  # held by whatever changes a server's settings or its league

    async def get(self, guild: int) -> Server:
        if guild not in self._cache:
            loaded = await servers.load(self._database, guild)
            self._cache.setdefault(guild, loaded)  # a change made meanwhile is newer
        return self._cache[guild]

    async def get_or_default(self, guild: int) -> Server:
        """For a game under way, which damaged settings must not stop."""
        try:
            return await self.get(guild)
        except servers.DamagedSettings:
            return Server()

    async def reset_if_damaged(self, guild: int) -> bool:
        """Put damaged settings back to the defaults, and say whether they were damaged."""
        async with self.locks[guild]:
            try:
                self._cache[guild] = await servers.load(self._database, guild)
            except servers.DamagedSettings:
                await self.save(guild, Server())
                return True
        return False

    async def change(self, guild: int, edit: Callable[[Server], Server]) -> Server:
        async with self.locks[guild]:
            server = edit(await self.get(guild))
            await self.save(guild, server)
        return server

    async def save(self, guild: int, server: Server, *also: Statement) -> None:
        """Store settings, for a caller that holds the server's lock."""
        self.forget(guild)  # a write that fails may still have been made
        await self._database.write(servers.save(guild, server), *also)
        self._cache[guild] = server

    def forget(self, guild: int) -> None:
        self._cache.pop(guild, None)


def public_language(client: discord.Client, guild: int, server: Server) -> str:
    """Give the language of a message that nobody asked for."""
    known = client.get_guild(guild)
    return server.language or catalogues.nearest_language(known.preferred_locale.value if known else "")
