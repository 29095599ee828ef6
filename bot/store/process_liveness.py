"""Telling that a process on this machine has died, so that a restart after a crash need not wait out its claim.

Each holds a lock in a folder with its name, and the system lets go of the lock if it dies.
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
    """Give this process a name."""
    name = token_hex(8)
    with ExitStack() as stack:
        with suppress(OSError):  # with nowhere to write, others go by the lease alone
            _folder(name).mkdir(mode=0o700)
            stack.callback(shutil.rmtree, _folder(name), ignore_errors=True)
            stack.enter_context(FileLock(_folder(name) / "lock"))
        yield name


def has_died(name: str) -> bool:
    """Of a process elsewhere nothing is known, and so this is False. What a dead one left is removed."""
    with suppress(OSError):  # which a lock that is held raises too
        lock = _folder(name) / "lock"
        if name.isalnum() and lock.exists():
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)
            return True
    return False
