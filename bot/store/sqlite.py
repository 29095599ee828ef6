"""SQLite: one connection that writes, and two that only read."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
    closing,
    contextmanager,
    nullcontext,
)
from pathlib import Path
from typing import BinaryIO, Literal, Self

import aiosqlite

from bot.store import copies, inspection, wal
from bot.store.database import Damaged, Database, Row, Scan, Statement, StoreError, Transaction, integrity_error

log = logging.getLogger(__name__)

MIN_VERSION = (3, 25, 0)  # for upserts and window functions
BUSY_TIMEOUT_SECONDS = 2
BATCH_SIZE = 5000
CHECKPOINT_DELAYS_SECONDS = (0, 0.01, 0.03, 0.1)  # seconds before each try, which is enough for a click's read to end
_SMALL_CACHE = "PRAGMA cache_size = -256;"  # kB; the system caches the file too
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"  # on macOS, a plain fsync stops at the drive's cache
_WRITING = f"{_DURABLE} PRAGMA secure_delete = ON; {_SMALL_CACHE}"


def _uri(path: Path, mode: Literal["ro", "rw", "rwc"]) -> str:
    """Return the URI that opens a file in this mode. Only "rwc" creates a file that is missing."""
    return f"{path.absolute().as_uri()}?mode={mode}"


def back_up(source: sqlite3.Connection, path: Path) -> None:
    """Copy a database page by page, into one file that uses no WAL."""
    with closing(sqlite3.connect(path)) as copy:
        copy.executescript(_DURABLE)
        source.backup(copy)
        copy.executescript("SELECT count(*) FROM sqlite_master; PRAGMA journal_mode = DELETE")


def set_aside_stale_wal(database: Path) -> None:
    """Rename a WAL that was written for an earlier database at this path, so that SQLite does not apply it."""
    if wal.is_stale(database):
        kept = wal.path_of(database).rename(copies.timestamped_path(database, "old-wal"))
        wal.remove(database)
        log.warning(
            "%s belonged to an earlier database, so it is now %s. It holds that database's last moves: if you moved "
            "the database to OLD.db, rename this log to OLD.db-wal before you open or restore that file.",
            wal.path_of(database),
            kept,
        )


class _Writer:
    """The writing connection, on a thread of its own.

    aiosqlite would make a trip to its thread for each statement, and a trip costs more than a move's SQL.
    """

    def __init__(self, uri: str) -> None:
        self.thread = ThreadPoolExecutor(1, "sqlite")
        # sqlite3 itself sends BEGIN IMMEDIATE before a transaction's first change.
        self.connection = sqlite3.connect(
            uri, uri=True, timeout=BUSY_TIMEOUT_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False
        )

    async def call(self, function: Callable[..., object], *arguments: object) -> object:
        return await asyncio.get_running_loop().run_in_executor(self.thread, function, *arguments)

    async def executemany(self, sql: str, rows: Sequence[Row], /) -> None:
        await self.call(self.connection.executemany, sql, rows)

    async def executescript(self, script: str) -> None:
        await self.call(self.connection.executescript, script)

    def commit(self, statements: Sequence[Statement]) -> None:
        with self.connection:
            for sql, rows in statements:
                self.connection.executemany(sql, rows)

    def truncate_wal(self) -> bool:
        """Checkpoint and empty the WAL, and return whether that worked.

        This fails at once if anyone is reading, since SQLite blocks writers while it waits for readers.
        """
        self.connection.execute("PRAGMA busy_timeout = 0")
        try:
            ((busy, _, _),) = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")
        return not busy

    async def close(self) -> None:
        await self.call(self.connection.close)


class SQLite(Database):
    _write: _Writer
    _quick: aiosqlite.Connection
    _slow: aiosqlite.Connection

    def __init__(self, path: Path, *, foreign_keys: bool = True) -> None:
        super().__init__(str(path.absolute()), path.absolute())
        self.path = path
        self.foreign_keys = foreign_keys
        self.cookie: int | None = None  # what marks the file as its log's owner, once this process has done so
        self._connections = AsyncExitStack()
        self._files = self._connections.enter_context(ExitStack())
        self._lock = asyncio.Lock()

    @classmethod
    async def connect(cls, path: Path, *, create: bool = False, foreign_keys: bool = True) -> Self:
        """Open the file, first setting aside any stale write-ahead log.

        Raise StoreError if SQLite is too old or the file cannot be opened. Only `create` allows a missing file.
        """
        if sqlite3.sqlite_version_info < MIN_VERSION:
            raise StoreError(f"SQLite {sqlite3.sqlite_version} is too old: install a Python with 3.25 or later.")
        set_aside_stale_wal(path)
        self = cls(path, foreign_keys=foreign_keys)
        try:
            with self._errors():
                self._write = _Writer(_uri(path, "rwc" if create else "rw"))
                self._connections.callback(self._write.thread.shutdown)
                self._connections.push_async_callback(self._write.close)
                await self._write.executescript(f"{_WRITING} PRAGMA foreign_keys = {foreign_keys:d};")
                self._quick = await self._reader()
                self._slow = await self._reader()
        except BaseException:
            await self.close()  # an open connection's thread would keep the process alive
            raise
        return self

    async def _reader(self) -> aiosqlite.Connection:
        opening = aiosqlite.connect(_uri(self.path, "ro"), uri=True, timeout=BUSY_TIMEOUT_SECONDS)
        connection = await self._connections.enter_async_context(opening)
        await connection.executescript(_SMALL_CACHE)
        return connection

    async def enable_wal(self) -> None:
        """Switch the file to WAL mode, so that reads go on beside writes, and open the WAL on every connection."""
        async with self.transaction():
            await self._write.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_master")
        await self._mark_as_owner()
        await self.fetch("SELECT count(*) FROM sqlite_master")
        await self.fetch_slow("SELECT count(*) FROM sqlite_master")

    async def _mark_as_owner(self) -> None:
        """Write a new schema cookie to the database, and record it beside the WAL (see wal.py).

        It is recorded only once it is in the file itself, so that a kill never makes the WAL look stale.
        """
        wal.remove_owner_file(self.path)
        self.cookie = None
        async with self.transaction():
            await self._write.executescript(f"PRAGMA schema_version = {wal.new_cookie()}")
        if await self.checkpoint():
            ((cookie,),) = await self.fetch("PRAGMA schema_version")
            wal.record_owner(self.path, cookie)
            self.cookie = cookie

    def open_file(self) -> BinaryIO:
        """Open the database file for raw reading. It is closed after the connections, as that drops their locks."""
        return self._files.enter_context(self.path.open("rb", buffering=0))

    async def back_up_open_file(self, path: Path) -> None:
        """Copy the database to `path` through the open connection, which works even if its file was deleted."""
        async with self._lock:
            with self._errors():
                await self._write.call(back_up, self._write.connection, path)

    async def stop_writing(self) -> None:
        """Close the writing connection alone, so that the WAL is never checkpointed into the file.

        The last connection to close would do that, and a read-only one cannot.
        """
        async with self._lock:
            await self._write.close()

    async def is_foreign(self) -> bool:
        tables = await self.fetch("SELECT name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'")
        return inspection.is_foreign({name for (name,) in tables}, await self.version())

    @contextmanager
    def _errors(self) -> Iterator[None]:
        """Translate sqlite3's exceptions into StoreError and its subclasses."""
        try:
            yield
        except sqlite3.IntegrityError as error:
            duplicate = error.sqlite_errorname in ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY")
            null_in = str(error).partition("NOT NULL constraint failed: ")[2]
            raise integrity_error(str(error), duplicate=duplicate, null_in=null_in) from error
        except sqlite3.Error as error:
            if inspection.is_corruption(error):
                raise Damaged(f"The database {self.name} is damaged: run faarkle doctor.") from error
            raise StoreError(f"The database {self.name} cannot be used: {error}.") from error

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        with self._errors():
            return list(await self._quick.execute_fetchall(sql, values))

    async def fetch_slow(self, sql: str, *values: object) -> Sequence[Row]:
        with self._errors():
            return list(await self._slow.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            self.before_write()
            with self._errors():
                try:
                    yield self._write
                    await self._write.call(self._write.connection.commit)
                except BaseException:
                    await self._write.call(self._write.connection.rollback)
                    raise

    async def _run(self, statements: Sequence[Statement]) -> None:
        async with self._lock:
            with self._errors():
                await self._write.call(self._write.commit, statements)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Scan]:
        async def scan(sql: str) -> AsyncIterator[Sequence[Row]]:
            with self._errors():  # here, or a transaction on another database would take the error for its own
                async with connection.execute(sql) as cursor:
                    while rows := await cursor.fetchmany(BATCH_SIZE):
                        yield list(rows)

        with self._errors():
            async with aiosqlite.connect(_uri(self.path, "ro"), uri=True, isolation_level=None) as connection:
                await connection.execute("BEGIN")
                yield scan

    def exclusive_lock(self) -> AbstractAsyncContextManager[object]:
        """Return a context manager that locks nothing, since `faarkle run` already holds the file's lock."""
        return nullcontext()

    async def version(self) -> int:
        return int((await self.fetch("PRAGMA user_version"))[0][0])

    async def size(self) -> int:
        return int((await self.fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))[0][0])

    async def apply(self, script: str, version: int) -> None:
        async with self.transaction():
            await self._write.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {version};")

    async def integrity_errors(self) -> list[str]:
        def check() -> list[str]:
            with inspection.open_in_use(self.path) as connection:  # its own, so that leaderboards need not wait
                return inspection.integrity_errors(connection)

        with self._errors():
            return await asyncio.to_thread(check)

    async def orphan_cleanup_sql(self) -> str:
        """Return the SQL that deletes the rows whose parent row is gone, or "" if there are none."""
        keys = await self.fetch_slow(
            'SELECT DISTINCT orphan."table", fk."from", fk."to", fk."table" FROM pragma_foreign_key_check AS orphan '
            'JOIN pragma_foreign_key_list(orphan."table") AS fk ON fk.id = orphan.fkid'
        )
        return " ".join(
            f"DELETE FROM {table} WHERE {column} NOT IN (SELECT {key} FROM {parent});"
            for table, column, key, parent in keys
        )

    async def scrub(self) -> bool:
        return await self.checkpoint()  # secure_delete has wiped the pages, so only the log still holds old ones

    async def checkpoint(self) -> bool:
        """Move everything from the WAL into the file itself. Return False if a read still blocks that after retries."""
        for pause in CHECKPOINT_DELAYS_SECONDS:
            await asyncio.sleep(pause)
            async with self.transaction():
                if await self._write.call(self._write.truncate_wal):
                    return True
        return False

    async def _disconnect(self) -> None:
        await self._connections.aclose()
        if self.cookie is not None and self.path.parent.is_dir() and not wal.has_changes(self.path):
            wal.remove_owner_file(self.path)
