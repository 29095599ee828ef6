"""SQLite's write-ahead log, which it finds by the database's name alone and applies to whatever file has that name.

To tell a log's own database from a copy, each start gives the database a random schema cookie, and records that in a
file beside the log. A copy made while the bot was stopped has an earlier start's cookie, SQLite's backup API gives its
copy another, and the copies that we make use no log at all. None of this changes when a folder is moved or copied.
"""

import secrets
from pathlib import Path
from typing import BinaryIO

from bot.store import drafts

# In the header: https://sqlite.org/fileformat.html#the_database_header
_MODE = slice(18, 19)
_COOKIE = slice(40, 44)
_WAL_MODE = b"\x02"
_MAX_SCHEMA_CHANGES = 10_000  # allowed for in one run, since a migration or a host's VACUUM adds to the cookie


def path_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-wal")


def index_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-shm")


def owner_of(database: Path) -> Path:
    return Path(f"{database.resolve()}-wal-owner")


def new_cookie() -> int:
    return 2**20 + secrets.randbelow(2**30)  # above the small numbers that SQLite gives to copies


def record_owner(database: Path, cookie: int) -> None:
    """Write the database's schema cookie, atomically, to the owner file beside its WAL."""
    owner = owner_of(database)
    with drafts.temporary_beside(owner) as draft:
        draft.write_text(str(cookie))
        drafts.publish(draft, owner)


def remove_owner_file(database: Path) -> None:
    owner = owner_of(database)
    owner.unlink(missing_ok=True)
    drafts.sync_folder(owner.parent)


def recorded_owner(database: Path) -> int | None:
    """Return the schema cookie in the owner file, or None if that is missing or unreadable."""
    try:
        return int(owner_of(database).read_text())
    except (FileNotFoundError, ValueError):
        return None


def is_owner(database: BinaryIO, cookie: int | None) -> bool:
    """Return whether a file is in WAL mode, and its schema cookie is the recorded one or a few schema changes on.

    With no recorded cookie, WAL mode is enough.
    """
    database.seek(0)
    header = database.read(100)
    if header[_MODE] != _WAL_MODE:
        return False
    return cookie is None or 0 <= int.from_bytes(header[_COOKIE]) - cookie < _MAX_SCHEMA_CHANGES


def has_changes(database: Path) -> bool:
    """Return whether the database has a WAL that is not empty."""
    log = path_of(database)
    return log.is_file() and log.stat().st_size > 0


def was_left_open(database: Path) -> bool:
    """Return whether the last process to use the database crashed, or is still running."""
    return has_changes(database) or owner_of(database).exists()


def is_stale(database: Path) -> bool:
    """Return whether the WAL beside a file was written for another. This drops the process's locks on the file."""
    if not has_changes(database):
        return False
    if not database.is_file():
        return True
    with database.open("rb") as file:
        return not is_owner(file, recorded_owner(database))


def remove(database: Path) -> None:
    """Delete a database's WAL, its index and its owner file. The database itself stays."""
    path_of(database).unlink(missing_ok=True)
    index_of(database).unlink(missing_ok=True)
    remove_owner_file(database)
