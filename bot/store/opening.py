"""Opening a database and bringing its format up to date."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from bot.store import copies, drafts, format_3
from bot.store.address import file_path, is_postgres
from bot.store.database import Database, IntegrityError, StoreError
from bot.store.sqlite import SQLite
from bot.store.transfer import Progress, copy

log = logging.getLogger(__name__)
MIGRATIONS = [
    script.read_text("utf-8") for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda f: f.name)
]


async def connect(address: str, *, create: bool = False) -> Database:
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
    database = await connect(address, create=create)
    try:
        yield database
    finally:
        await database.close()


async def known_version(database: Database, migrations: Sequence[str] = MIGRATIONS) -> int:
    if isinstance(database, SQLite) and await database.is_foreign():
        raise StoreError(f"{database.name} is another program's database, not FAARKLE's: choose another file.")
    if (version := await database.version()) > len(migrations):
        raise StoreError(f"The database has format {version}, from a newer FAARKLE: upgrade, or restore a backup.")
    return version


async def migrate(database: Database, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply the migrations that are missing, after backing up whatever is there."""
    async with database.exclusive_lock():
        version = await known_version(database, migrations)
        database.new = version == 0
        if isinstance(database, SQLite):
            await database.use_log()
        if database.new:
            await _create(database, migrations)
        elif version < len(migrations):
            await _upgrade(database, version, migrations)
        if len(migrations) >= len(MIGRATIONS):
            await format_3.move_messages(database)


async def _create(database: Database, migrations: Sequence[str]) -> None:
    for number, script in enumerate(migrations, 1):
        await database.apply(script, number)


async def _upgrade(database: Database, version: int, migrations: Sequence[str]) -> None:
    path = copies.stamped(database.home, f"format-{version}")
    log.info("The database has format %d, and needs an upgrade. First it is backed up to %s.", version, path)
    rows = await backup(database, path, migrations)
    log.info("The backup's %d rows are verified.", rows)
    for number, script in enumerate(migrations[version:], version + 1):
        log.info("Upgrading the database to format %d.", number)
        await database.apply(script, number)
    log.info("The upgrade is done. To go back, restore %s.", path)


async def duplicate(
    source: Database, destination: Database, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Copy everything into an empty database, which is given the source's format. Return the number of rows."""
    version = await known_version(source, migrations)
    if not version:
        raise StoreError(f"The source {source.name} is not a FAARKLE database: check the path or URL.")
    held = await known_version(destination, migrations)
    if held not in (0, version):
        raise StoreError("The destination is not empty: it holds another format. Choose a new one.")
    if not held:
        await _create(destination, migrations[:version])
    try:
        return await copy(source, destination, migrations[:version], progress)
    except StoreError as error:
        # Damaged rows can be read without complaint, and then it is the destination that objects.
        if isinstance(error, IntegrityError) or await source.integrity_errors():
            raise StoreError(f"The source {source.name} is damaged: copy from a backup of it instead.") from error
        raise


async def backup(
    database: Database, path: Path, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Write a consistent copy as one SQLite file, which takes its name only once it is whole."""
    if path.exists():  # noqa: ASYNC240
        raise StoreError(f"{path} already exists: choose another name, so that nothing is overwritten.")
    with drafts.beside(path) as draft:
        destination = await SQLite.connect(draft, create=True)
        try:
            rows = await duplicate(database, destination, migrations, progress)
        finally:
            await destination.close()
        draft.rename(path)
    return rows
