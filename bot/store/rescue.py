"""Saving the games when the SQLite file is removed or replaced while the bot runs, which SQLite does not report."""

import asyncio
import logging
import os
from pathlib import Path

from bot.store import copies, drafts, wal
from bot.store.database import StoreError
from bot.store.sqlite import SQLite

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
RETRY_SECONDS = 5


class FileLost(StoreError):
    pass


class FileWatch:
    """Watches that an open SQLite database and its WAL are still the files at their paths."""

    def __init__(self, database: SQLite) -> None:
        self._database = database
        self._file = database.open_file()
        self._path = database.path.absolute()
        self._wal = wal.path_of(self._path)
        self._target = self._path.resolve()  # now, since a link may be what goes
        self._opened = {path: path.stat() for path in (self._path, self._wal)}
        self._lost: Path | None = None

    def _in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._opened[path])
        except (FileNotFoundError, NotADirectoryError):
            return False

    @property
    def _overwritten(self) -> bool:
        return not wal.is_owner(self._file, self._database.cookie)

    def lost(self) -> Path | None:
        """Return the path that was removed, replaced or overwritten, if any. It stays lost even if it is put back."""
        if not self._lost:
            gone = (path for path in self._opened if not self._in_place(path))
            self._lost = self._path if self._overwritten else next(gone, None)
        return self._lost

    def require_in_place(self) -> None:
        """Raise FileLost if the database or its WAL has been lost."""
        if self.lost():
            raise FileLost(f"{self._lost} was removed or replaced.")

    async def until_lost(self) -> None:
        while not self.lost():  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async def rescue(self) -> None:
        """Copy the open database to a rescue file, unless it was overwritten. Always raise FileLost, with advice."""
        if self._overwritten:
            await self._database.stop_writing()
            self._remove_wal()
            raise FileLost(
                f"The database {self._path} was overwritten while the bot ran, so it has stopped: "
                "start it again to play on from what the file now holds."
            )
        rescued = await self._copy()
        if not self._in_place(self._path):
            self._remove_wal()
        raise FileLost(
            f"{self._lost} was removed or replaced while the bot ran, so it has saved every game to {rescued} and "
            f"stopped. To play on from there, run this and start again: {copies.restore_command(rescued)}"
        )

    def _remove_wal(self) -> None:
        """Delete our WAL, which SQLite would otherwise apply to whatever file now has the database's name."""
        if self._in_place(self._wal):
            wal.remove(self._target)

    async def _copy(self) -> Path:
        """Write a rescue file and return its path. Retry until it works, since the games exist nowhere else."""
        rescued = copies.timestamped_path(self._target, "rescue")
        logged = False
        while True:
            try:
                rescued.parent.mkdir(parents=True, exist_ok=True)
                with drafts.temporary_beside(rescued) as draft:
                    await self._database.back_up_open_file(draft)
                    return draft.rename(rescued)
            except (StoreError, OSError) as error:
                if not logged:
                    log.error("%s has gone, and %s cannot be written yet: make room. %s", self._lost, rescued, error)
                logged = True
            await asyncio.sleep(RETRY_SECONDS)
