"""Finding out what a SQLite file holds, without changing it."""

import sqlite3
from collections.abc import Iterator, Set
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from bot.store import wal
from bot.store.database import StoreError
from bot.store.schema import MIGRATIONS


class State(Enum):
    """Each value completes a sentence that begins with the file's name."""

    MISSING = "is missing or empty"
    DAMAGED = "is damaged, or is not a database"
    FOREIGN = "is another program's database"
    NEWER = "is from a newer FAARKLE"
    SOUND = "is sound"


@dataclass(frozen=True)
class Inspection:
    state: State
    games: int = 0
    version: int = 0


def is_corruption(error: sqlite3.Error | UnicodeDecodeError) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's own message quotes the damaged bytes
        return True
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_foreign(tables: Set[str], version: int) -> bool:
    """Return whether a database belongs to another program. Its version alone cannot tell, so the tables count too."""
    return bool(tables) and not (version and tables >= {"meta", "games", "moves"})


@contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a SQLite file with its own WAL if it has one, and otherwise as immutable, which leaves no files behind."""
    with_log = (wal.has_changes(path) or wal.index_of(path).exists()) and not wal.is_stale(path)
    uri = f"{path.absolute().as_uri()}?{'mode=ro' if with_log else 'immutable=1'}"
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        yield connection


def open_in_use(path: Path) -> closing[sqlite3.Connection]:
    """Open, for reading, a SQLite file that this process already has open. Its locks are kept."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def integrity_errors(connection: sqlite3.Connection) -> list[str]:
    """Describe the damage in a database, which is sound if there is none. Orphan rows are not damage."""
    try:
        return [problem for (problem,) in connection.execute("PRAGMA integrity_check") if problem != "ok"]
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_corruption(error):
            return [str(error)]
        raise


def is_cured_by_reindex(path: Path, *, in_use: bool) -> bool:
    """Return whether a temporary copy of a damaged file is sound once its indexes are rebuilt."""
    open_source = open_in_use if in_use else open_read_only
    try:
        with open_source(path) as source, closing(sqlite3.connect("")) as trial:
            source.backup(trial)
            trial.execute("REINDEX")
            return _inspect(trial, thorough=True).state is State.SOUND
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def inspect(path: Path, *, thorough: bool = True) -> Inspection:
    """Return the state of a file that this process does not have open. Raise StoreError if it cannot be read.

    Only a thorough inspection checks the file's integrity and counts its games.
    """
    if not path.exists():
        return Inspection(State.MISSING)
    try:
        with open_read_only(path) as connection:
            return _inspect(connection, thorough=thorough)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_corruption(error):
            return Inspection(State.DAMAGED)
        raise StoreError(f"The database {path} cannot be used: {error}.") from error


def _inspect(connection: sqlite3.Connection, *, thorough: bool) -> Inspection:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'")}
    ((version,),) = connection.execute("PRAGMA user_version")
    if is_foreign(tables, version):
        return Inspection(State.FOREIGN)
    if version > len(MIGRATIONS):
        return Inspection(State.NEWER, version=version)
    if not tables:
        return Inspection(State.MISSING)
    if not thorough:
        return Inspection(State.SOUND, version=version)
    if integrity_errors(connection):
        return Inspection(State.DAMAGED)
    ((games,),) = connection.execute("SELECT count(*) FROM games")
    return Inspection(State.SOUND, games, version)
