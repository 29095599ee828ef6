"""Putting a copy in a database's place."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import copies, drafts, opening, wal
from bot.store.database import StoreError
from bot.store.inspection import State, inspect, is_cured_by_reindex, open_read_only
from bot.store.sqlite import back_up, set_aside_stale_wal
from bot.store.transfer import Progress


def verify(copy: Path) -> int:
    """Return the number of games in a copy, or raise StoreError if it is not sound."""
    found = inspect(copy)
    if found.state is not State.SOUND:
        raise StoreError(f"{copy} {found.state.value}. Nothing was changed. To list the copies: faarkle restore")
    return found.games


def is_repair(database: Path, copy: Path) -> bool:
    """Return whether the file to restore is the database itself, with damage that rebuilding its indexes mends."""
    return (
        _is_same_file(database, copy)
        and inspect(copy).state is State.DAMAGED
        and is_cured_by_reindex(copy, in_use=False)
    )


def _is_same_file(database: Path, copy: Path) -> bool:
    return database.exists() and database.samefile(copy)


def replace_file(database: Path, copy: Path, *, reindex: bool = False) -> Path | None:
    """Restore a verified copy, and return where the former database is now. The caller holds the database's lock.

    The copy is only read. After every step, the former database is whole under one of its two names.

    Raise StoreError, with nothing changed, if the copy is the database itself or the database is not FAARKLE's.
    With `reindex`, the indexes are rebuilt on the way, and the copy may be the database itself.
    """
    database = database.resolve()
    if not reindex and _is_same_file(database, copy):
        raise StoreError(f"{copy} is the database itself, so nothing was changed. To list the copies: faarkle restore")
    state = inspect(database, thorough=False).state
    if state is State.FOREIGN:
        raise StoreError(f"{database} {state.value}, so nothing was changed: check FARKLE_DATABASE.")
    aside = None
    with drafts.temporary_beside(database) as draft:
        _write_draft(copy, draft, reindex=reindex)
        _inherit_access(database, draft)
        if state is State.MISSING:
            set_aside_stale_wal(database)
        else:
            aside = _set_aside(database)
        _journal_of(database).unlink(missing_ok=True)
        wal.remove(database)
        drafts.publish(draft, database)
    if aside:
        _merge_wal(aside)
    return aside


async def fill_postgres(address: str, copy: Path, progress: Progress) -> None:
    """Restore a SQLite copy into a PostgreSQL database. Raise StoreError if that is not empty."""
    async with opening.connected(address) as database:
        if not await opening.is_empty(database):
            raise StoreError(
                f"The database {database.name} is not empty, so nothing was changed: "
                "create a new one, and set FARKLE_DATABASE to it."
            )
        with TemporaryDirectory() as folder:
            draft = Path(folder, "copy")  # since opening the copy itself could write to it
            _write_draft(copy, draft)
            async with opening.connected(str(draft)) as source:
                await opening.copy_database(source, database, progress=progress)


def _write_draft(copy: Path, draft: Path, *, reindex: bool = False) -> None:
    try:
        with open_read_only(copy) as source:
            back_up(source, draft)
        if reindex:
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute("REINDEX")
    except sqlite3.Error as error:
        megabytes = copy.stat().st_size // 10**6 + 1
        raise StoreError(
            f"{copy} could not be copied ({error}), so nothing was changed. It needs {megabytes} MB free."
        ) from error


def _inherit_access(database: Path, draft: Path) -> None:
    """Copy the database's permissions to the draft, and under sudo its owner too, so that the bot can write to it."""
    if database.exists():
        shutil.copymode(database, draft)
    if os.name == "posix" and os.geteuid() == 0:
        former = (database if database.exists() else database.parent).stat()
        os.chown(draft, former.st_uid, former.st_gid)


def _journal_of(database: Path) -> Path:
    return Path(f"{database}-journal")


def _set_aside(database: Path) -> Path:
    """Rename the database to a "replaced" copy, and return the new path.

    Its WAL and journal are copied there first, since several files cannot be renamed at once.
    """
    aside = copies.timestamped_path(database, "replaced")
    for companion in (wal.path_of, wal.owner_of, _journal_of):
        if companion(database).exists():
            with drafts.temporary_beside(aside) as draft:
                shutil.copy(companion(database), draft)
                drafts.publish(draft, companion(aside))
    database.rename(aside)
    drafts.sync_folder(aside.parent)
    return aside


def _merge_wal(aside: Path) -> None:
    """Merge a sound database's WAL into it, so that it can be moved as one file. A damaged one is left untouched."""
    with suppress(sqlite3.Error, StoreError):  # it is whole with its log, too
        if wal.path_of(aside).exists() and not wal.is_stale(aside) and inspect(aside).state is State.SOUND:
            with closing(sqlite3.connect(aside)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
            wal.remove_owner_file(aside)
