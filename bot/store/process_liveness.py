"""Detecting that a process on this machine has died, so that a restart after a crash need not wait out its claim.

Each process holds a file lock in a temporary folder named after it. The system releases the lock if it dies.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock


def _folder(name: str) -> Path:
    return Path(tempfile.gettempdir(), f"faarkle-{name}")


@contextmanager
def hold_process_lock() -> Iterator[str]:
    """Yield a random name for this process, and hold the lock by which `has_died` can tell that it is running."""
    name = token_hex(8)
    with ExitStack() as stack:
        with suppress(OSError):  # with nowhere to write, others go by the lease alone
            _folder(name).mkdir(mode=0o700)
            stack.callback(shutil.rmtree, _folder(name), ignore_errors=True)
            stack.enter_context(FileLock(_folder(name) / "lock"))
        yield name


def has_died(name: str) -> bool:
    """Return whether the named process died on this machine, and if so remove its folder.

    For a process on another machine, this returns False.
    """
    with suppress(OSError):  # filelock's Timeout is one, and means that the process is alive
        lock = _folder(name) / "lock"
        if name.isalnum() and lock.exists():
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)
            return True
    return False
