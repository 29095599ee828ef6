"""What the queries need from a database, whichever it is."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

Row = Sequence[Any]
S = TypeVar("S", bound=Struct)


class StoreError(Exception):
    """The database could not be used. The message is one plain sentence."""


class Damaged(StoreError):
    """The database's file is corrupt, so trying again will not help."""


class Unconfirmed(StoreError):
    """A commit was sent and not answered, so the write may have been stored or not."""


class IntegrityError(StoreError):
    """A write broke one of the schema's constraints, and nothing of it was stored."""


class Conflict(IntegrityError):
    """Someone else changed the same thing first."""


class Duplicate(IntegrityError):
    """There is a row with that key already."""


# The columns that `compare_and_set` is used on.
_COMPARE_AND_SET_COLUMNS = {"games.version", "contests.version", "nights.due", "meta.value"}


def compare_and_set(column: str, expected: str, new: str) -> str:
    """Return a SQL expression that yields `new` if the column holds `expected`, and else makes the write a Conflict.

    On a mismatch the CASE is NULL, which the column refuses. That undoes the whole transaction in both databases, with
    no round trip to count the rows that changed.
    """
    assert column in _COMPARE_AND_SET_COLUMNS
    return f"CASE WHEN {column} = {expected} THEN {new} END"


def integrity_error(cause: str, *, duplicate: bool, null_in: str) -> IntegrityError:
    """Return the exception for a broken constraint. `null_in` is the table.column that refused a NULL, if any."""
    if null_in in _COMPARE_AND_SET_COLUMNS:
        return Conflict(cause)
    return Duplicate(cause) if duplicate else IntegrityError(f"The database refused a change: {cause}.")


class Statement(NamedTuple):
    """SQL to be run once for each row of parameters. With no rows, it is skipped."""

    sql: str
    rows: Sequence[Row]


class Transaction(Protocol):
    async def executemany(self, sql: str, rows: Sequence[Row], /) -> object: ...


class Scan(Protocol):
    """Runs a query within a snapshot, and yields its rows in batches."""

    def __call__(self, sql: str, /) -> AsyncIterator[Sequence[Row]]: ...


def statement(sql: str, *values: object) -> Statement:
    """Build a Statement that runs once, with these parameters."""
    return Statement(sql, [values])


def placeholders(count: int, first: int = 1) -> str:
    """Return `count` numbered placeholders, such as "?1, ?2, ?3"."""
    return ", ".join(f"?{number}" for number in range(first, first + count))


def insert_sql(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({placeholders(len(columns))})"


def insert(table: str, kind: type[S], records: Iterable[S], *, key: str = "") -> Statement:
    """Build an INSERT of records whose fields are the table's columns. With `key`, it replaces rows that share it."""
    sql = insert_sql(table, kind.__struct_fields__)
    if key:
        sql += f" ON CONFLICT ({key}) DO UPDATE SET " + ", ".join(f"{c} = excluded.{c}" for c in kind.__struct_fields__)
    return Statement(sql, [astuple(record) for record in records])


def columns(kind: type[Struct]) -> str:
    """Return a struct's field names, separated by commas, for a SELECT."""
    return ", ".join(kind.__struct_fields__)


_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class Database(ABC):
    def __init__(self, name: str, base_path: Path) -> None:
        self.name = name  # for messages, so never with a password
        self.base_path = base_path  # the path that its backups are named after
        self.new = False  # whether it was empty until this process migrated it
        self.before_write: Callable[[], None] = lambda: None  # raises StoreError to keep a write from being made
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    @abstractmethod
    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        """Run a quick query, such as a click needs, and return its rows."""

    @abstractmethod
    async def fetch_slow(self, sql: str, *values: object) -> Sequence[Row]:
        """Run a query on a separate connection, where it cannot delay a click, and return its rows."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]: ...

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Scan]:
        """Open a read transaction, and yield a Scan whose queries all see the database as of one moment."""

    @abstractmethod
    def exclusive_lock(self) -> AbstractAsyncContextManager[object]:
        """Hold a lock across processes, for work such as a migration that must happen only once."""

    @abstractmethod
    async def version(self) -> int:
        """Return the number of the last migration that was applied, or 0."""

    @abstractmethod
    async def size(self) -> int:
        """Return about how many bytes a backup would take."""

    @abstractmethod
    async def apply(self, script: str, version: int) -> None:
        """Run a migration and record its number, in one transaction."""

    @abstractmethod
    async def integrity_errors(self) -> list[str]:
        """Check the database's integrity, and return a description of each problem."""

    @abstractmethod
    async def scrub(self) -> bool:
        """Clear what has been deleted out of the files, where the database allows that.

        Return False if a long read, such as a backup, is in the way. No write waits for that read.
        """

    @abstractmethod
    async def _run(self, statements: Sequence[Statement]) -> None:
        """Run statements as one transaction."""

    @abstractmethod
    async def _disconnect(self) -> None: ...

    async def close(self) -> None:
        """Wait for pending writes, and then disconnect."""
        if self._writer:
            await asyncio.wait([self._writer])
        await self._disconnect()

    async def write(self, *statements: Statement) -> None:
        """Commit these statements, all or none, or raise StoreError.

        Writes that arrive during a commit are batched into the next one.
        """
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        while self._waiting:
            batch = self._waiting
            self._waiting = []
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        """Commit a batch of writes as one transaction, and resolve each one's future.

        If a constraint fails, the writes are retried one by one.
        """
        merged: dict[tuple[int, str], list[Row]] = {}
        for statements, _ in batch:
            for position, (sql, rows) in enumerate(statements):
                if rows:
                    merged.setdefault((position, sql), []).extend(rows)
        in_order = sorted(merged, key=lambda key: key[0])  # by position, so that each write's own order is kept
        try:
            self.before_write()
            await self._run([Statement(sql, merged[position, sql]) for position, sql in in_order])
        except Exception as error:
            if isinstance(error, IntegrityError) and len(batch) > 1:
                for write in batch:  # so that only the write at fault fails
                    await self._commit([write])
            for _, done in batch:
                if not done.done():
                    done.set_exception(error)
        for _, done in batch:
            if not done.done():
                done.set_result(None)
