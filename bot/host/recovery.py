"""Keeping the bot from starting on a damaged database, or afresh when the database has gone and a copy has not."""

from pathlib import Path

from bot.services.backups import number_kept
from bot.settings import Settings
from bot.store import copies, opening, wal
from bot.store.address import is_postgres
from bot.store.database import StoreError
from bot.store.inspection import Inspection, State, inspect

_START_EMPTY = "To start empty, move the copies to another folder."


async def check_database(settings: Settings) -> None:
    """Raise StoreError, with advice, if the SQLite file is damaged, or the database is empty but has a backup.

    After a crash, this reads the whole file.
    """
    base_path = copies.base_path(settings.database)
    if not is_postgres(settings.database):
        check_file(base_path, thorough=wal.was_left_open(base_path))
    elif number_kept(settings) and copies.find(base_path):  # with backups off, they are no copies of this database
        async with opening.connected(settings.database) as database:
            if await opening.is_empty(database):
                problem = f"The database {database.name} is empty, but there is a copy of one."
                raise StoreError(f"{problem} {_START_EMPTY} {copies.restore_advice(base_path)}")


def check_file(path: Path, *, thorough: bool) -> Inspection:
    """Inspect a SQLite file without changing it. Raise StoreError, with advice, if the bot must not start on it."""
    found = inspect(path, thorough=thorough)
    if found.state is State.DAMAGED:
        raise opening.damaged_error(path, in_use=False)
    if found.state is State.FOREIGN:
        raise opening.foreign_error(str(path))
    if found.state is State.NEWER:
        raise opening.newer_error(found.version, path)
    if found.state is State.MISSING and _has_copy(path):
        problem = f"The database {path} {found.state.value}, but there is a copy of one."
        raise StoreError(f"{problem} {_START_EMPTY} {copies.restore_advice(path)}")
    return found


def _has_copy(path: Path) -> bool:
    """Return whether a copy is named after the database. A file with another name may be a second bot's database."""
    names = (path.name, path.resolve().name)
    return any(copy.path.name.startswith(names) for copy in copies.find_all(path))
