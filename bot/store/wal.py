"""SQLite's write-ahead log, which it finds by the database's name alone and applies to whatever file has that name.

A database in play uses a log, and the copies that we make do not. So a copy can be told by its header.
"""

import logging
from pathlib import Path
from typing import BinaryIO

from bot.store import copies

log = logging.getLogger(__name__)

_MODE_AT = 18  # in the header: https://sqlite.org/fileformat.html#file_format_version_numbers
_WAL_MODE = b"\x02"


def path_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-wal")


def index_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-shm")


def is_used_by(database: BinaryIO) -> bool:
    database.seek(_MODE_AT)
    return database.read(1) == _WAL_MODE


def set_aside_if_stale(database: Path) -> None:
    """Keep the log that a killed process left away from a backup that has been put in its database's place."""
    left = path_of(database)
    if not left.is_file() or not left.stat().st_size:
        return
    if database.is_file():
        with database.open("rb") as file:
            if is_used_by(file):
                return
    kept = left.rename(copies.stamped(database, "old-wal"))
    index_of(database).unlink(missing_ok=True)
    log.info("%s belonged to an earlier database, so it is now %s.", left, kept)
