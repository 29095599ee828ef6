"""Stopping on Ctrl-C and SIGTERM, with status 0, at any moment. This is imported first, so it imports little."""

import os
import signal
import threading
from collections.abc import Callable
from types import FrameType

GRACE_SECONDS = 4

_stop_requested = threading.Event()


def _set_handler(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)  # the loop's add_signal_handler fails on Windows


def exit_immediately_on_signal() -> None:
    """Make SIGINT and SIGTERM end the process at once, with no cleanup. Use it only while nothing is open.

    Raising an exception would not do, since one raised during an import can be swallowed.
    """
    _set_handler(lambda *_: os._exit(0))


def exit_gracefully_on_signal() -> threading.Event:
    """Return an event that SIGINT or SIGTERM will set. GRACE_SECONDS after that, the process is forced to exit."""

    def stop(*_: object) -> None:
        _set_handler(signal.SIG_IGN)  # Python drops its handlers as it exits, and a second signal would then kill it
        _stop_requested.set()
        timer = threading.Timer(GRACE_SECONDS, _force_exit)
        timer.daemon = True
        timer.start()

    _set_handler(stop)
    return _stop_requested


def ignore() -> None:
    """Ignore SIGINT and SIGTERM from now on, and cancel any forced exit, for last work that must finish."""
    _set_handler(signal.SIG_IGN)
    _stop_requested.clear()


def _force_exit() -> None:
    """Exit without cleanup, unless `ignore` was called. Every move that was shown is already stored."""
    if not _stop_requested.is_set():
        return
    try:
        os.write(2, b"Stopping without waiting any longer for the network or the database.\n")
    finally:
        os._exit(0)
