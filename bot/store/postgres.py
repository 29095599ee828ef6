"""PostgreSQL, through a pool for clicks and a small one for slow queries."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Self

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.store.database import Conflict, Database, Row, Scan, Statement, StoreError, Transaction

ONCE = 0xFAA2C1E  # the advisory lock that `alone` takes
QUICK_SECONDS = 10
BATCH = 5000


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except asyncpg.IntegrityConstraintViolationError as error:
        raise Conflict(str(error)) from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        raise StoreError(f"The PostgreSQL database cannot be used: {str(error) or 'it did not answer'}.") from error


async def _no_reset(connection: object) -> None:
    """Skip the pool's clean-up query, which would double the round trips. No session state is left behind."""


class _Transaction:
    def __init__(self, connection: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self._connection = connection

    async def executemany(self, sql: str, rows: Sequence[Row], /) -> None:
        await self._connection.executemany(sql.replace("?", "$"), rows)


class Postgres(Database):
    def __init__(self, quick: "asyncpg.Pool[asyncpg.Record]", slow: "asyncpg.Pool[asyncpg.Record]") -> None:
        super().__init__()
        self._quick, self._slow = quick, slow

    @classmethod
    async def connect(cls, url: str) -> Self:
        try:
            with _errors():
                slow = await asyncpg.create_pool(url, min_size=0, max_size=3, timeout=QUICK_SECONDS)
                quick = await asyncpg.create_pool(
                    url, min_size=0, max_size=8, timeout=QUICK_SECONDS, command_timeout=60, reset=_no_reset
                )
                await quick.execute("SELECT 1")  # an empty pool has not read its URL yet
        except ValueError:  # its message may quote the password
            raise StoreError("The PostgreSQL URL is malformed: write postgresql://user:password@host/name.") from None
        return cls(quick, slow)

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        with _errors():
            return [*map(tuple, await self._quick.fetch(sql.replace("?", "$"), *values, timeout=QUICK_SECONDS))]

    async def report(self, sql: str, *values: object) -> Sequence[Row]:
        with _errors():
            return [*map(tuple, await self._slow.fetch(sql.replace("?", "$"), *values))]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        with _errors():
            async with self._quick.acquire() as connection, connection.transaction():
                yield _Transaction(connection)

    async def _run(self, statements: Sequence[Statement]) -> None:
        async with self.transaction() as transaction:
            for sql, rows in statements:
                await transaction.executemany(sql, rows)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Scan]:
        async def scan(sql: str) -> AsyncIterator[Sequence[Row]]:
            cursor = await connection.cursor(sql)
            while rows := await cursor.fetch(BATCH):
                yield [*map(tuple, rows)]

        with _errors():
            async with self._slow.acquire() as connection, connection.transaction(isolation="repeatable_read"):
                yield scan

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        with _errors():
            connection = await self._slow.acquire()
        try:
            with _errors():
                await connection.execute("SELECT pg_advisory_lock($1)", ONCE)
            yield
        finally:
            await self._slow.release(connection)  # this pool's clean-up lets go of the lock

    async def version(self) -> int:
        if not await self.fetch("SELECT 1 WHERE to_regclass('migrations') IS NOT NULL"):
            return 0
        return int((await self.fetch("SELECT max(version) FROM migrations"))[0][0])

    async def apply(self, script: str, version: int) -> None:
        with _errors():
            async with self._slow.acquire() as connection, connection.transaction():
                await connection.execute(f"{script}; CREATE TABLE IF NOT EXISTS migrations (version BIGINT NOT NULL)")
                await connection.execute("INSERT INTO migrations VALUES ($1)", version)

    async def faults(self) -> list[str]:
        broken = await self.report("SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid")
        return [f"the index {row[0]} is invalid" for row in broken]

    async def scrub(self) -> None:
        """Leave it to autovacuum."""

    async def _disconnect(self) -> None:
        self._quick.terminate()
        self._slow.terminate()
