"""The hidden folders in which backups are written, and the removal of those that a killed process left."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

log = logging.getLogger(__name__)
_PREFIX = ".faarkle-"
_DRAFT = "unfinished-backup"
_LOCK = "lock"  # held from before the draft exists; the system lets go of it if the process dies


@contextmanager
def temporary_beside(path: Path) -> Iterator[Path]:
    """Yield a temporary path in a hidden folder next to `path`. The folder is removed on exit.

    The caller writes the file and renames it. Folders that killed processes left there are removed first.
    """
    _remove_leftovers(path.parent)
    with TemporaryDirectory(dir=path.parent, prefix=_PREFIX) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder, _DRAFT)


def publish(draft: Path, path: Path) -> None:
    """Rename a draft, so that even after a power cut `path` is either all of it or what it was before."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Flush a folder's entries to disk, where the system allows that."""
    with suppress(OSError):  # Windows and some file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_leftovers(parent: Path) -> None:
    for draft in list(parent.glob(f"{_PREFIX}*/{_DRAFT}")):
        with suppress(OSError):  # it is still being written, or it is another user's
            with FileLock(draft.with_name(_LOCK), blocking=False):
                pass
            shutil.rmtree(draft.parent)
            log.info("Removed %s, which an interrupted backup left.", draft.parent)
