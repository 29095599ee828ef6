"""Keeping the bot from starting on a damaged database, or afresh when the database has gone and a copy has not."""

from pathlib import Path

from bot.services.backups import number_kept
from bot.settings import Settings
from bot.store import copies, opening, wal
from bot.store.address import is_postgres
from bot.store.database import StoreError
from bot.store.inspection import State, inspect

_START_EMPTY = "To start empty, move the copies to another folder."


async def check_database(settings: Settings, *, thorough: bool = False) -> None:
    """Raise StoreError, with advice, if the SQLite file is damaged, or the database is empty but has a backup.

    `thorough` reads the whole file. After a crash, the check is always thorough.
    """
    base_path = copies.base_path(settings.database)
    if not is_postgres(settings.database):
        _require_usable_file(base_path, thorough=thorough or wal.was_left_open(base_path))
    elif number_kept(settings) and copies.find(base_path):  # with backups off, they are no copies of this database
        async with opening.connected(settings.database) as database:
            if await opening.is_empty(database):
                problem = f"The database {database.name} is empty, but there is a copy of one."
                raise StoreError(f"{problem} {_START_EMPTY} {copies.restore_advice(base_path)}")


def _require_usable_file(path: Path, *, thorough: bool) -> None:
    state = inspect(path, thorough=thorough).state
    if state is State.DAMAGED:
        raise opening.damaged_error(str(path), path)
    if state is State.MISSING and copies.find(path):
        problem = f"The database {path} {state.value}, but there is a copy of one."
        raise StoreError(f"{problem} {_START_EMPTY} {copies.restore_advice(path)}")
