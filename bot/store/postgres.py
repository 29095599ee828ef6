"""PostgreSQL, through a pool for clicks and a small one for slow queries.

Nothing is left in a session between transactions, so a pooler in transaction mode can stand in between.
"""

import asyncio
import itertools
import os
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from bot.store import conninfo, copies
from bot.store.database import (
    Database,
    IntegrityError,
    Row,
    Scan,
    Statement,
    StoreError,
    Transaction,
    Unconfirmed,
    statement,
)
from bot.store.postgres_watchdog import PROBE_AFTER_SECONDS, Connection, WatchedPool, connect

EXCLUSIVE_LOCK_ID = 0xFAA2C1E  # the advisory lock that `exclusive_lock` takes
FIRST_CONNECT_TIMEOUT_SECONDS = 10  # a hosted server may have to wake up
FETCH_TIMEOUT_SECONDS = 4
WRITE_TIMEOUT_SECONDS = 60
SECONDS_PER_ROW = 0.002  # added to the wait before probing, for each row of a write
COPY_PROBE_AFTER_SECONDS = 300  # a batch of snapshots may have to cross a slow line
BATCH_SIZE = 5000
# A write whose connection dies must not keep its game locked, so it has timeouts, and a name to terminate it by.
_SET_WRITE_TIMEOUTS = """
    SELECT set_config('application_name', ?1, true), set_config('lock_timeout', '5s', true),
    set_config('idle_in_transaction_session_timeout', '5s', true)
"""
_TERMINATE_STALE_WRITE = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ?1 AND pid <> pg_backend_pid()"
)
# For a transaction that waits on Discord or on another database, whatever the server's own limit is.
_NO_IDLE_TIMEOUT = "SET LOCAL idle_in_transaction_session_timeout = 0"


async def _query(connection: Connection, sql: str, values: Row = ()) -> Sequence[Row]:
    # In binary, since a server may be set to round the floats that it prints.
    cursor = await connection.execute(sql.replace("?", "$"), values, binary=True)
    return await cursor.fetchall()


async def _send(connection: Connection, sql: str, rows: Sequence[Row]) -> None:
    await connection.cursor().executemany(sql.replace("?", "$"), rows)


async def _write(connection: Connection, statements: Sequence[Statement], committing: asyncio.Event) -> None:
    """Run the statements as one transaction, in two round trips. Set `committing` just before COMMIT is sent."""
    async with connection.pipeline() as pipeline:
        await connection.execute("BEGIN")
        for sql, rows in statements:
            await _send(connection, sql, rows)
        await pipeline.sync()  # wait, so that a write that we give up on cannot be made by arriving late
        committing.set()
        await connection.execute("COMMIT")


class _Transaction:
    def __init__(self, pool: WatchedPool, connection: Connection) -> None:
        self._pool = pool
        self._connection = connection

    async def executemany(self, sql: str, rows: Sequence[Row], /) -> None:
        await self._pool.run_watched(self._connection, _send(self._connection, sql, rows), COPY_PROBE_AFTER_SECONDS)

    async def script(self, sql: str) -> None:
        await self._pool.run_watched(self._connection, self._connection.execute(sql))

    async def fetch(self, sql: str) -> Sequence[Row]:
        return await self._pool.run_watched(self._connection, _query(self._connection, sql), COPY_PROBE_AFTER_SECONDS)


class Postgres(Database):
    def __init__(self, name: str, quick: WatchedPool, slow: WatchedPool) -> None:
        super().__init__(name, copies.POSTGRES_BASE_PATH.absolute())
        self._quick = quick
        self._slow = slow
        self._writer_name = f"faarkle {secrets.token_hex(8)}"
        self._cut_off = False  # whether the last write may still be open on the server

    @classmethod
    async def connect(cls, address: str) -> Self:
        """Test the address with one connection, then open the pools. Raise StoreError with advice if it fails."""
        parameters = conninfo.parse(address)
        conninfo.use_system_certificates(parameters)
        timeout = (
            parameters.get("connect_timeout") or os.environ.get("PGCONNECT_TIMEOUT") or FIRST_CONNECT_TIMEOUT_SECONDS
        )
        try:
            first = await connect(parameters, connect_timeout=timeout)
        except StoreError as error:
            unencoded = conninfo.unencoded_characters(address)
            if unencoded - {"#"}:  # part of the password was taken for a host or a name, which the error may quote
                raise StoreError(f"The PostgreSQL database cannot be used: {conninfo.ENCODING_ADVICE}.") from None
            advice = conninfo.ENCODING_ADVICE if unencoded else "check the address, and that the server is running"
            raise StoreError(f"{str(error).removesuffix('.')}; {advice}.") from None
        name = f"{first.info.dbname} on PostgreSQL at {first.info.host}:{first.info.port}"
        await first.close()
        self = cls(name, WatchedPool(parameters, 8), WatchedPool(parameters, 3))
        await self._quick.open()
        await self._slow.open()
        return self

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        async with self._quick.connection() as connection:
            return await self._quick.run_watched(
                connection, _query(connection, sql, values), limit=FETCH_TIMEOUT_SECONDS
            )

    async def fetch_slow(self, sql: str, *values: object) -> Sequence[Row]:
        async with self._slow.connection() as connection:
            return await self._slow.run_watched(connection, _query(connection, sql, values))

    async def _run(self, statements: Sequence[Statement]) -> None:
        first = [statement(_SET_WRITE_TIMEOUTS, self._writer_name)]
        if self._cut_off:
            first.append(statement(_TERMINATE_STALE_WRITE, self._writer_name))
        probe_after = PROBE_AFTER_SECONDS + SECONDS_PER_ROW * sum(len(rows) for _, rows in statements)
        committing = asyncio.Event()
        async with self._quick.connection() as connection:
            try:
                writing = _write(connection, [*first, *statements], committing)
                await self._quick.run_watched(connection, writing, probe_after, WRITE_TIMEOUT_SECONDS)
            except StoreError as error:
                if committing.is_set() and not isinstance(error, IntegrityError):
                    raise Unconfirmed(f"{error} The last write may have been stored.") from error
                raise
            finally:
                self._cut_off = connection.closed

    @asynccontextmanager
    async def _begin(self, mode: str = "") -> AsyncIterator[_Transaction]:
        """Begin a transaction, which is rolled back unless the caller commits it."""
        async with self._slow.connection() as connection:
            transaction = _Transaction(self._slow, connection)
            await transaction.script(f"BEGIN {mode}; {_NO_IDLE_TIMEOUT}")
            yield transaction

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._begin() as transaction:
            yield transaction
            await transaction.script("COMMIT")

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Scan]:
        numbers = itertools.count()

        async def scan(sql: str) -> AsyncIterator[Sequence[Row]]:
            cursor = f"scan_{next(numbers)}"
            await transaction.script(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
            while rows := await transaction.fetch(f"FETCH {BATCH_SIZE} FROM {cursor}"):
                yield rows

        async with self._begin("ISOLATION LEVEL REPEATABLE READ") as transaction:
            yield scan

    @asynccontextmanager
    async def exclusive_lock(self) -> AsyncIterator[None]:
        """Wait for an advisory lock that all processes share, and hold it until the block ends."""
        async with self._begin() as transaction:
            await transaction.script(f"SELECT pg_advisory_xact_lock({EXCLUSIVE_LOCK_ID})")
            yield

    async def version(self) -> int:
        if not await self.fetch("SELECT 1 WHERE to_regclass('migrations') IS NOT NULL"):
            return 0
        return int((await self.fetch("SELECT max(version) FROM migrations"))[0][0])

    async def size(self) -> int:
        tables = "FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace"
        ((size,),) = await self.fetch_slow(f"SELECT sum(pg_total_relation_size(oid)) {tables}")
        return int(size)

    async def apply(self, script: str, version: int) -> None:
        async with self._begin() as transaction:
            await transaction.script(script)
            await transaction.script("CREATE TABLE IF NOT EXISTS migrations (version BIGINT NOT NULL)")
            await transaction.script(f"INSERT INTO migrations VALUES ({version}); COMMIT")

    async def integrity_errors(self) -> list[str]:
        broken = await self.fetch_slow("SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid")
        return [f"the index {row[0]} is invalid" for row in broken]

    async def scrub(self) -> bool:
        return True  # that is left to autovacuum

    async def _disconnect(self) -> None:
        await self._quick.close()
        await self._slow.close()
