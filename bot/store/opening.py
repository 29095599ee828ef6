"""Opening a database and bringing its format up to date."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

from bot.store import copies, drafts, format_3, inspection
from bot.store.address import file_path, is_postgres
from bot.store.database import Damaged, Database, StoreError
from bot.store.schema import MIGRATIONS
from bot.store.sqlite import SQLite
from bot.store.transfer import Progress, copy, has_rows, same_rows

log = logging.getLogger(__name__)


async def connect(address: str, *, create: bool = False) -> Database:
    """Open a SQLite file or a PostgreSQL database, without migrating it. Only `create` allows a missing file.

    Raise StoreError if it cannot be opened, or if PostgreSQL's driver is not installed.
    """
    if not is_postgres(address):
        return await SQLite.connect(_path(address, create=create), create=create)
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise StoreError("PostgreSQL needs an extra: run pip install '.[postgres]' in the FAARKLE folder.")
    from bot.store.postgres import Postgres

    return await Postgres.connect(address)


def _path(address: str, *, create: bool) -> Path:
    path = file_path(address)
    if not create and not path.is_file():
        raise StoreError(f"There is no database at {path}: check the path, or FARKLE_DATABASE.")
    return path


@asynccontextmanager
async def connected(address: str, *, create: bool = False) -> AsyncIterator[Database]:
    """Open a database as `connect` does, and close it on exit."""
    database = await connect(address, create=create)
    try:
        yield database
    finally:
        await database.close()


async def known_version(database: Database, migrations: Sequence[str] = MIGRATIONS) -> int:
    """Return the database's format. Raise StoreError if it is another program's, or from a newer release."""
    if isinstance(database, SQLite) and await database.is_foreign():
        raise foreign_error(database.name)
    if (version := await database.version()) > len(migrations):
        raise await asyncio.to_thread(newer_error, version, database.base_path)
    return version


async def is_empty(database: Database) -> bool:
    """Return whether the database has no rows. It may have tables, since an interrupted restore leaves them."""
    version = await known_version(database)
    return not await has_rows(database, MIGRATIONS[:version])


def foreign_error(name: str) -> StoreError:
    return StoreError(f"{name} is another program's database, not FAARKLE's: choose another file.")


def newer_error(version: int, base_path: Path) -> StoreError:
    """Return the exception for a newer release's database, with advice on going back. This reads the backups."""
    advice = copies.restore_advice(base_path)
    return StoreError(f"The database has format {version}, from a newer FAARKLE: upgrade, or go back. {advice}")


def damaged_error(path: Path, *, in_use: bool = True) -> Damaged:
    """Return the exception for a damaged file, with the cure that loses least. This reads it and its backups.

    `in_use` says whether this process has the file open.
    """
    if inspection.is_cured_by_reindex(path, in_use=in_use):
        advice = (
            "Rebuilding its indexes mends it, and keeps recent play. "
            f"To do that, run this while the bot is stopped: {copies.restore_command(path)}"
        )
    else:
        advice = copies.restore_advice(path)
    return Damaged(f"The database {path} is damaged. {advice}")


async def check_integrity(database: Database) -> None:
    """Raise Damaged if a SQLite file fails its integrity check.

    PostgreSQL is not checked: it reads nothing through an invalid index, so that spoils no copy.
    """
    if isinstance(database, SQLite) and await database.integrity_errors():
        raise await asyncio.to_thread(damaged_error, database.base_path)


async def migrate(database: Database, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply the migrations that are missing, after backing up whatever is there."""
    async with database.exclusive_lock():
        version = await known_version(database, migrations)
        database.new = version == 0
        if isinstance(database, SQLite):
            await database.enable_wal()
        if database.new:
            await _apply(database, 0, migrations)
        elif version < len(migrations):
            await _upgrade(database, version, migrations)
        if len(migrations) >= len(MIGRATIONS):
            await format_3.move_messages(database)


async def _apply(database: Database, version: int, migrations: Sequence[str]) -> None:
    """Apply the migrations after `version` in one transaction, so that a failure leaves no format in between."""
    await database.apply("\n;\n".join(migrations[version:]), len(migrations))


async def _upgrade(database: Database, version: int, migrations: Sequence[str]) -> None:
    """Back the database up, and then migrate it. Raise StoreError first if the disk lacks room for both."""
    earlier = await _current_backup(database, version, migrations)
    path = earlier or copies.timestamped_path(database.base_path, f"format-{version}")
    size = await database.size()
    for_backup = 0 if earlier else size
    for_changes = 2 * size if isinstance(database, SQLite) else 0  # they go to the log, and from there to the file
    needed = (for_backup + for_changes) // 10**6 + 1
    free = shutil.disk_usage(path.parent).free // 10**6
    need = f"The database has format {version}, and its upgrade needs {needed:,} MB free in {path.parent}."
    if free < needed:
        raise StoreError(f"{need} There are {free:,} MB: make room, and start again.")
    if earlier:
        log.info("%s It is already backed up to %s.", need, path)
    else:
        log.info("%s First it is backed up to %s.", need, path)
        rows = await backup(database, path, migrations)
        log.info("The backup's %d rows are verified.", rows)
    log.info("Upgrading the database to format %d.", len(migrations))
    await _apply(database, version, migrations)
    first = "stop the bot"
    if not isinstance(database, SQLite):  # restore fills only an empty PostgreSQL database
        first += ", set FARKLE_DATABASE to a new, empty database,"
    log.info(
        "The upgrade is done. The bot removes that backup after %d days, once it has a newer sound one. "
        "To go back, %s and run this before you install the older version: %s",
        copies.UPGRADE_COPY_DAYS,
        first,
        copies.restore_command(path),
    )


async def _current_backup(database: Database, version: int, migrations: Sequence[str]) -> Path | None:
    """Find the backup that a failed upgrade left, unless the database has changed since."""
    newest = next((each for each in copies.find(database.base_path) if each.kind == f"format-{version}"), None)
    if not newest or not await asyncio.to_thread(newest.is_sound):
        return None
    async with connected(str(newest.path)) as earlier:
        return newest.path if await same_rows(database, earlier, migrations[:version]) else None


async def copy_database(
    source: Database, destination: Database, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Copy every row into an empty database, which takes the source's format, and return the number of rows.

    Raise StoreError if the source is damaged or not FAARKLE's, or if the destination is not empty.
    """
    await check_integrity(source)  # damaged rows can be read without complaint
    version = await known_version(source, migrations)
    if not version:
        raise StoreError(f"The source {source.name} is not a FAARKLE database: check the path or URL.")
    await _require_no_orphans(source, destination)
    held = await known_version(destination, migrations)
    if held not in (0, version):
        raise StoreError("The destination is not empty: it holds another format. Choose a new one.")
    if not held:
        await _apply(destination, 0, migrations[:version])
    return await copy(source, destination, migrations[:version], progress)


async def _require_no_orphans(source: Database, destination: Database) -> None:
    """Raise StoreError, with the cure, if the source has rows that the destination's foreign keys would refuse."""
    if isinstance(destination, SQLite) and not destination.foreign_keys:
        return
    if isinstance(source, SQLite) and (cleanup := await source.orphan_cleanup_sql()):
        raise StoreError(
            "The source has rows that belong to something deleted by hand, so nothing was copied. "
            f"To remove them, run this on it in sqlite3, and then try again: {cleanup}"
        )


async def backup(
    database: Database, path: Path, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Copy the database to a new SQLite file, and return the number of rows. The file appears only once it is whole.

    Raise StoreError if the file already exists.
    """
    if path.exists():  # noqa: ASYNC240
        raise StoreError(f"{path} already exists: choose another name, so that nothing is overwritten.")
    with drafts.temporary_beside(path) as draft:
        destination = await SQLite.connect(draft, create=True, foreign_keys=False)  # orphan rows are kept too
        try:
            rows = await copy_database(database, destination, migrations, progress)
        finally:
            await destination.close()
        draft.rename(path)
    return rows
