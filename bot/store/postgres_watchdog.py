"""A PostgreSQL connection pool that tells a slow query from a dead connection, and fails quickly on the latter."""

import asyncio
import logging
import math
import socket
import time
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import psycopg
from psycopg.adapt import Dumper
from psycopg.conninfo import make_conninfo
from psycopg.pq import TransactionStatus
from psycopg.types.numeric import Int8Dumper
from psycopg_pool import AsyncConnectionPool

from bot.store.database import StoreError, integrity_error

T = TypeVar("T")
Connection = psycopg.AsyncConnection[tuple[Any, ...]]

PROBE_AFTER_SECONDS = 2  # without an answer, before we check whether the server is busy
CONNECT_TIMEOUT_SECONDS = 4
POOL_TIMEOUT_SECONDS = 120  # for a free connection, while the server is at work on all the others
_KEEP_ALIVE = {"keepalives_idle": "60"}  # or a router may forget an idle connection
# Behind a pooler we cannot tell which of the server's processes is ours, so any of this user's counts.
_BUSY_BACKENDS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()
    AND state NOT LIKE 'idle%' AND wait_event IS DISTINCT FROM 'ClientRead'
    AND coalesce(xact_start, '-infinity') < now() - interval '1 second'
"""

logging.getLogger("psycopg").setLevel(logging.ERROR)  # its warnings repeat the errors that it raises


class _BoolDumper(Dumper):
    """Send a bool as an untyped 1 or 0, which an integer column takes, as it does in SQLite."""

    def dump(self, obj: bool) -> bytes:
        return b"1" if obj else b"0"


def _store_error(error: Exception) -> StoreError:
    cause = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    if isinstance(error, psycopg.IntegrityError):
        refused_null = isinstance(error, psycopg.errors.NotNullViolation)
        null_in = f"{error.diag.table_name}.{error.diag.column_name}" if refused_null else ""
        return integrity_error(cause, duplicate=isinstance(error, psycopg.errors.UniqueViolation), null_in=null_in)
    return StoreError(f"The PostgreSQL database cannot be used: {cause}.")


async def connect(parameters: Mapping[str, str], **overrides: str | int) -> Connection:
    """Open one connection in autocommit mode, or raise StoreError. `overrides` win over `parameters`."""
    try:
        connection = await Connection.connect(
            make_conninfo("", **{**_KEEP_ALIVE, **parameters, **overrides, "client_encoding": "UTF8"}),
            autocommit=True,
            prepare_threshold=None,  # prepared statements collide behind a pooler in transaction mode
            cursor_factory=psycopg.AsyncRawCursor,  # for $1 placeholders
        )
    except (psycopg.Error, UnicodeError) as error:
        raise _store_error(error) from None
    connection.adapters.register_dumper(bool, _BoolDumper)
    connection.adapters.register_dumper(int, Int8Dumper)  # or the product of two small numbers could overflow
    return connection


def _is_open(connection: Connection) -> bool:
    """Return False if the server has closed the connection. This needs no round trip."""
    try:
        connection.pgconn.consume_input()  # the server's final error message
        connection.pgconn.consume_input()  # the end of the stream
    except psycopg.Error:
        return False
    return True


async def _abandon(connection: Connection, task: asyncio.Task[Any]) -> None:
    """End a task that is still waiting on a connection, by shutting the socket down.

    If the task were cancelled, psycopg would wait for the server to confirm that.
    """
    if not task.done():
        with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
        await asyncio.shield(asyncio.gather(task, return_exceptions=True))
    elif not task.cancelled():
        task.exception()  # so that asyncio does not log it


class _Connector(Connection):
    """Makes the pool connect through our callback, since the pool itself does not report why connecting failed."""

    @classmethod
    async def connect(cls, conninfo: str = "", **keywords: Any) -> Any:
        return await keywords["connect"]()


class WatchedPool:
    def __init__(self, parameters: Mapping[str, str], size: int) -> None:
        self._parameters = parameters
        self._waits: set[asyncio.Timeout] = set()
        self._outage = ""
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            connection_class=_Connector,
            kwargs={"connect": self._connect},
            check=self._check,
            min_size=0,
            max_size=size,
            num_workers=size,
            timeout=POOL_TIMEOUT_SECONDS,
            reconnect_timeout=0,  # the next query tries again, where the pool would back off for minutes
            open=False,
        )

    async def open(self) -> None:
        await self._pool.open()

    async def close(self) -> None:
        await self._pool.close(timeout=0.5)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        """Yield a pooled connection. One returned in a transaction is closed, since a rollback could hang."""
        connection = await self._take()
        try:
            yield connection
        finally:
            if connection.pgconn.transaction_status != TransactionStatus.IDLE:
                await connection.close()
            await self._pool.putconn(connection)

    async def _take(self) -> Connection:
        try:
            async with asyncio.timeout(None) as wait:
                self._waits.add(wait)
                return await self._pool.getconn()
        except TimeoutError:
            raise StoreError(self._outage) from None
        except psycopg.Error as error:
            raise _store_error(error) from error
        finally:
            self._waits.discard(wait)

    def _fail_waiters(self, error: StoreError) -> None:
        """Make every task that is waiting for a connection fail now, with this error's message."""
        self._outage = str(error)
        while self._waits:
            self._waits.pop().reschedule(0)

    async def _connect(self) -> Connection:
        try:
            return await connect(self._parameters, connect_timeout=CONNECT_TIMEOUT_SECONDS)
        except StoreError as error:
            self._fail_waiters(error)
            raise

    async def _check(self, connection: Connection) -> None:
        if not _is_open(connection):
            await self._pool.drain()  # the rest may be closed too, and the pool would pause longer after each
            raise ConnectionError

    async def run_watched(
        self,
        connection: Connection,
        work: Coroutine[Any, Any, T],
        probe_after: float = PROBE_AFTER_SECONDS,
        limit: float = math.inf,
    ) -> T:
        """Await `work` on a connection and return its result, or raise StoreError if the server stops answering.

        Every `probe_after` seconds, a new connection asks whether the server is busy. The wait ends if it is not, or
        after about `limit` seconds.
        """
        task = asyncio.create_task(work)
        deadline = time.monotonic() + limit
        try:
            await asyncio.wait([task], timeout=probe_after)
            while not task.done() and time.monotonic() < deadline and await self._server_is_busy():
                await asyncio.wait([task], timeout=probe_after)
            if not task.done():
                await asyncio.wait([task], timeout=0.5)  # it may have just finished, with the answer on its way
            if not task.done():
                silence = StoreError("The PostgreSQL database cannot be used: it did not answer.")
                self._fail_waiters(silence)
                await self._pool.drain()  # the others took the same route
                raise silence
            return task.result()
        except psycopg.Error as error:
            raise _store_error(error) from error
        finally:
            await _abandon(connection, task)

    async def _server_is_busy(self) -> bool:
        """Return whether a new connection finds the server running a long query for this user."""
        try:
            connection = await connect(self._parameters, connect_timeout=PROBE_AFTER_SECONDS)
        except StoreError:
            return False
        asking = asyncio.create_task(connection.execute(_BUSY_BACKENDS))
        try:
            await asyncio.wait([asking], timeout=PROBE_AFTER_SECONDS)
            return asking.done() and not asking.exception() and asking.result().rowcount > 0
        finally:
            await _abandon(connection, asking)
            await connection.close()
