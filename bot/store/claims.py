"""A process's claim on its shards, in PostgreSQL, which keeps a second process from playing the same games.

It is a lease, by the server's clock: a session's lock would not hold through a pooler in transaction mode.
Its table is no part of the format, since a claim comes before any migration and is never copied.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from bot.store import process_liveness
from bot.store.database import Database, Statement, StoreError, statement

log = logging.getLogger(__name__)

LEASE_SECONDS = 30
TRUSTED_SECONDS = 25  # less than the lease, so that the holder stops before another can begin
RENEW_SECONDS = 5
POLL_SECONDS = 1

_LOCK = 0xFAA2C1A
_TABLE = """
    CREATE TABLE IF NOT EXISTS claims (
        holder TEXT PRIMARY KEY, shard_count BIGINT NOT NULL, shards BIGINT[] NOT NULL, until TIMESTAMPTZ NOT NULL
    )
"""
_UNTIL = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
# Claims with different shard counts always overlap, since any shard may then hold any server.
_OVERLAPPING_CLAIMS = "SELECT 1 FROM claims WHERE shard_count <> ?2 OR shards && ?3::bigint[]"


class ClaimLost(StoreError):
    """This process's lease has expired, or another process has taken it."""


class Claim:
    """A renewable lease on a set of shards.

    `database` must be a connection of its own, so that a renewal never waits behind the games' writes.
    """

    def __init__(self, database: Database, holder: str, shard_count: int | None, shards: Sequence[int] | None) -> None:
        self.standing_by = False
        self._database = database
        self._holder = holder
        self._shard_count = shard_count or 0  # 0 leaves it to Discord
        self._shards = list(shards or range(shard_count or 1))
        self._trusted_until = 0.0
        self._ever_asked = False

    async def take(self) -> None:
        """Wait until no other process holds any of these shards, and then take the lease."""
        while not await self._try_to_take():  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        if self.standing_by:
            log.info("The other process has stopped, so this one takes over.")
        self.standing_by = False

    async def _try_to_take(self) -> bool:
        """Delete expired and dead processes' claims, insert ours unless one overlaps, and return whether we hold it.

        A StoreError is raised only on the first attempt. Later ones return False.
        """
        lock = statement(f"SELECT pg_advisory_xact_lock({_LOCK})")
        claim = f"INSERT INTO claims SELECT ?1, ?2, ?3::bigint[], {_UNTIL} WHERE NOT EXISTS ({_OVERLAPPING_CLAIMS})"
        try:
            await self._database.write(lock, statement(_TABLE))
            holders = [holder for (holder,) in await self._database.fetch("SELECT holder FROM claims")]
            stale_holders = [self._holder, *filter(process_liveness.has_died, holders)]
            taken = await self._write_and_check_held(
                lock,
                statement(
                    "DELETE FROM claims WHERE holder = ANY(?1::text[]) OR until < clock_timestamp()", stale_holders
                ),
                statement(claim, self._holder, self._shard_count, self._shards),
            )
        except StoreError:
            if not self._ever_asked:
                raise  # so that a misconfigured start fails with its cause
            return False
        self._ever_asked = True
        if not taken and not self.standing_by:
            self.standing_by = True
            log.warning("Another process is playing on these shards, so this one waits to take over from it.")
        return taken

    async def keep_renewed(self) -> NoReturn:
        """Renew the lease forever. Raise ClaimLost once it is gone, or could not be renewed in time."""
        renewal = statement(f"UPDATE claims SET until = {_UNTIL} WHERE holder = ?1", self._holder)
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as trusted:
                while self._trusted_until:
                    trusted.reschedule(self._trusted_until)
                    await asyncio.sleep(RENEW_SECONDS)
                    with suppress(StoreError):
                        await self._write_and_check_held(renewal)
        self._trusted_until = 0
        raise ClaimLost("This process has lost its claim on its shards, so it stops playing until it has it again.")

    def is_held(self) -> bool:
        """Return whether the last renewal is recent enough that no other process can have these shards."""
        return asyncio.get_running_loop().time() < self._trusted_until

    def require_held(self) -> None:
        """Raise ClaimLost unless the last renewal is recent enough to trust. This makes no query."""
        if not self.is_held():
            raise ClaimLost("This process no longer has the claim on its shards.")

    async def release(self) -> None:
        """Delete our claim, if we hold it. A database error is ignored."""
        if self._trusted_until:
            with suppress(StoreError):  # it runs out by itself
                await self._database.write(statement("DELETE FROM claims WHERE holder = ?1", self._holder))

    async def _write_and_check_held(self, *statements: Statement) -> bool:
        """Run the statements, and return whether our claim is stored. If so, trust it for TRUSTED_SECONDS more."""
        asked = asyncio.get_running_loop().time()
        await self._database.write(*statements)
        held = bool(await self._database.fetch("SELECT 1 FROM claims WHERE holder = ?1", self._holder))
        self._trusted_until = asked + TRUSTED_SECONDS if held else 0
        return held
