"""Connections to PostgreSQL that never wait long on a server that has gone silent.

psycopg_pool would hide why a connection failed, and back off for minutes after an outage.
"""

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

from bot.store.database import StoreError, integrity_error

T = TypeVar("T")
Connection = psycopg.AsyncConnection[tuple[Any, ...]]

PATIENCE = 2  # seconds without an answer, before we ask whether one is coming
CONNECT_SECONDS = 4
IDLE_SECONDS = 120  # after these, a router may have forgotten the connection
# Behind a pooler we cannot tell which of the server's processes is ours, so any of this user's counts.
_AT_WORK = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()
    AND state NOT LIKE 'idle%' AND wait_event IS DISTINCT FROM 'ClientRead'
    AND coalesce(xact_start, '-infinity') < now() - interval '1 second'
"""

logging.getLogger("psycopg").setLevel(logging.ERROR)  # its warnings repeat the errors that it raises


class _Flag(Dumper):
    """Send a bool as an untyped 1 or 0, which an integer column takes, as it does in SQLite."""

    def dump(self, obj: bool) -> bytes:
        return b"1" if obj else b"0"


def _failure(error: Exception) -> StoreError:
    cause = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
    if isinstance(error, psycopg.IntegrityError):
        refused_null = isinstance(error, psycopg.errors.NotNullViolation)
        null_in = f"{error.diag.table_name}.{error.diag.column_name}" if refused_null else ""
        return integrity_error(cause, duplicate=isinstance(error, psycopg.errors.UniqueViolation), null_in=null_in)
    return StoreError(f"The PostgreSQL database cannot be used: {cause}.")


async def connect(parameters: Mapping[str, str], **overrides: str | int) -> Connection:
    try:
        connection = await Connection.connect(
            make_conninfo("", **{**parameters, **overrides, "client_encoding": "UTF8"}),
            autocommit=True,
            prepare_threshold=None,  # prepared statements collide behind a pooler in transaction mode
            cursor_factory=psycopg.AsyncRawCursor,  # for $1 placeholders
        )
    except (psycopg.Error, UnicodeError) as error:
        raise _failure(error) from None
    connection.adapters.register_dumper(bool, _Flag)
    connection.adapters.register_dumper(int, Int8Dumper)  # or the product of two small numbers could overflow
    return connection


def _is_open(connection: Connection) -> bool:
    """Notice, without a round trip, that the server has hung up."""
    try:
        connection.pgconn.consume_input()  # its last words
        connection.pgconn.consume_input()  # the end of the stream
    except psycopg.Error:
        return False
    return True


async def _abandon(connection: Connection, task: asyncio.Task[Any]) -> None:
    """End a wait by cutting the line. If it were cancelled, psycopg would wait for the server to agree."""
    if not task.done():
        with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
        await asyncio.shield(asyncio.gather(task, return_exceptions=True))
    elif not task.cancelled():
        task.exception()  # so that asyncio does not log it


class Pool:
    def __init__(self, parameters: Mapping[str, str], size: int) -> None:
        self._parameters = parameters
        self._places = asyncio.Semaphore(size)
        self._idle: list[tuple[Connection, float]] = []
        self._outage: StoreError | None = None
        self._closed = False

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        """Lend a connection. One that comes back in a transaction is closed, which rolls that back."""
        outage = self._outage
        async with self._places:
            if self._outage is not outage:  # those who queued meanwhile need not each wait to find it out
                raise StoreError(str(self._outage))
            connection = await self._take()
            try:
                yield connection
            finally:
                await self.keep(connection)

    async def keep(self, connection: Connection) -> None:
        if connection.pgconn.transaction_status == TransactionStatus.IDLE and not self._closed:
            self._idle.append((connection, time.monotonic()))
        else:
            await connection.close()

    async def _take(self) -> Connection:
        while self._idle:
            connection, since = self._idle.pop()
            if time.monotonic() - since < IDLE_SECONDS and _is_open(connection):
                return connection
            await connection.close()
        try:
            return await connect(self._parameters, connect_timeout=CONNECT_SECONDS)
        except StoreError as error:
            self._outage = error
            raise

    async def answer(
        self, connection: Connection, work: Coroutine[Any, Any, T], patience: float = PATIENCE, limit: float = math.inf
    ) -> T:
        """Wait for work on a connection, as long as the server is seen to be at it, up to about `limit` seconds."""
        task = asyncio.create_task(work)
        deadline = time.monotonic() + limit
        try:
            await asyncio.wait([task], timeout=patience)
            while not task.done() and time.monotonic() < deadline and await self._server_is_at_work():
                await asyncio.wait([task], timeout=patience)
            if not task.done():
                await asyncio.wait([task], timeout=0.5)  # it may have just finished, with the answer on its way
            if not task.done():
                self._outage = StoreError("The PostgreSQL database cannot be used: it did not answer.")
                await self._close_idle()  # they took the same route
                raise StoreError(str(self._outage))
            return task.result()
        except psycopg.Error as error:
            raise _failure(error) from error
        finally:
            await _abandon(connection, task)

    async def _server_is_at_work(self) -> bool:
        """Tell a slow query from a silent connection, by asking over a new one."""
        try:
            connection = await connect(self._parameters, connect_timeout=PATIENCE)
        except StoreError:
            return False
        asking = asyncio.create_task(connection.execute(_AT_WORK))
        try:
            await asyncio.wait([asking], timeout=PATIENCE)
            return asking.done() and not asking.exception() and asking.result().rowcount > 0
        finally:
            await _abandon(connection, asking)
            await connection.close()

    async def _close_idle(self) -> None:
        while self._idle:
            await self._idle.pop()[0].close()

    async def close(self) -> None:
        self._closed = True
        await self._close_idle()
