"""Opening a database and bringing its format up to date."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.database import Database, StoreError
from bot.store.sqlite import SQLite
from bot.store.transfer import Progress, copy

MIGRATIONS = [
    script.read_text("utf-8") for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda f: f.name)
]


def is_postgres(address: str) -> bool:
    return address.lower().startswith(("postgresql://", "postgres://"))


async def connect(address: str, *, create: bool = True) -> Database:
    if not is_postgres(address):
        return await SQLite.connect(_path(address, create=create))
    if not find_spec("asyncpg"):
        raise StoreError("PostgreSQL needs an extra: run pip install '.[postgres]' in the FAARKLE folder.")
    from bot.store.postgres import Postgres

    scheme, rest = address.split(":", 1)
    return await Postgres.connect(f"{scheme.lower()}:{rest}")


def _path(address: str, *, create: bool) -> Path:
    if "://" in address:
        raise StoreError("The database must be a file's path, or a URL that starts postgresql://.")
    path = Path(address).expanduser()
    if not create and not path.is_file():
        raise StoreError(f"There is no database at {path}: check the path, or FARKLE_DATABASE.")
    return path


@asynccontextmanager
async def connected(address: str, *, create: bool = True) -> AsyncIterator[Database]:
    database = await connect(address, create=create)
    try:
        yield database
    finally:
        await database.close()


async def known_version(database: Database, migrations: Sequence[str] = MIGRATIONS) -> int:
    if (version := await database.version()) > len(migrations):
        raise StoreError(f"The database has format {version}, from a newer FAARKLE: upgrade, or restore a backup.")
    return version


async def migrate(database: Database, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply the migrations that are missing, after backing up whatever is there."""
    async with database.alone():
        version = await known_version(database, migrations)
        if 0 < version < len(migrations):
            stem = database.path if isinstance(database, SQLite) else "faarkle.db"
            await backup(database, Path(f"{stem}.format-{version}.{datetime.now(UTC):%Y%m%d-%H%M%S}"), migrations)
        for number, script in enumerate(migrations[version:], version + 1):
            await database.apply(script, number)


async def duplicate(
    source: Database, destination: Database, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Copy everything into an empty database, which is given the source's format. Return the number of rows."""
    version = await known_version(source, migrations)
    if not version:
        raise StoreError("The source is not a FAARKLE database: check the path or URL.")
    if await destination.version() not in (0, version):
        raise StoreError("The destination is not empty: it holds another format. Choose a new one.")
    await migrate(destination, migrations[:version])
    return await copy(source, destination, migrations[:version], progress)


async def backup(
    database: Database, path: Path, migrations: Sequence[str] = MIGRATIONS, progress: Progress | None = None
) -> int:
    """Write a consistent copy as one SQLite file, which takes its name only once it is whole."""
    if path.exists():  # noqa: ASYNC240
        raise StoreError(f"{path} already exists: choose another name, so that nothing is overwritten.")
    with TemporaryDirectory(dir=path.parent, prefix=".faarkle-") as folder:
        draft = Path(folder, path.name)
        async with connected(str(draft)) as destination:
            rows = await duplicate(database, destination, migrations, progress)
        draft.rename(path)  # noqa: ASYNC240
    return rows
