"""The hidden folders in which backups are written, and the removal of those that a killed process left."""

import logging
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
def beside(path: Path) -> Iterator[Path]:
    """Give a place to write a file that will be renamed to `path`."""
    _remove_leftovers(path.parent)
    with TemporaryDirectory(dir=path.parent, prefix=_PREFIX) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder, _DRAFT)


def _remove_leftovers(parent: Path) -> None:
    for draft in list(parent.glob(f"{_PREFIX}*/{_DRAFT}")):
        with suppress(OSError):  # it is still being written, or it is another user's
            with FileLock(draft.with_name(_LOCK), blocking=False):
                pass
            shutil.rmtree(draft.parent)
            log.info("Removed %s, which an interrupted backup left.", draft.parent)
