"""Stopping on Ctrl-C and SIGTERM, with status 0, at any moment. This is imported first, so it imports little."""

import os
import signal
import threading
from collections.abc import Callable
from types import FrameType

GRACE_SECONDS = 4

_told = threading.Event()


def _handle(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)  # the loop's add_signal_handler fails on Windows


def exit_at_once() -> None:
    """For as long as nothing is open. An exception would not do: one raised during an import can be swallowed."""
    _handle(lambda *_: os._exit(0))


def exit_soon() -> threading.Event:
    """From now on, a signal sets the event, and leaves a few seconds for cleaning up."""

    def stop(*_: object) -> None:
        _handle(signal.SIG_IGN)  # Python drops its handlers as it exits, and a second signal would then kill it
        _told.set()
        timer = threading.Timer(GRACE_SECONDS, _give_up)
        timer.daemon = True
        timer.start()

    _handle(stop)
    return _told


def ignore() -> None:
    """Go on to the end, even if told to stop already: for last work that could never be done again."""
    _handle(signal.SIG_IGN)
    _told.clear()


def _give_up() -> None:
    """Leave behind whatever hangs. Every move that was shown is already stored."""
    if not _told.is_set():
        return
    try:
        os.write(2, b"Stopping without waiting any longer for the network or the database.\n")
    finally:
        os._exit(0)
