"""A limit on each user's pending requests, so that one user cannot crowd out the rest."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class TooFast(Exception):
    pass


class Throttle:
    """Limits how many of a person's recent requests may be unanswered at once.

    A request that has been answered stops counting, so nobody is locked out by a clock that stands still,
    and so does an old one, so nobody is locked out because Discord is slow.
    """

    def __init__(self, max_pending: int, seconds: float) -> None:
        self._max_pending = max_pending
        self._seconds = seconds
        self._pending: dict[int, list[float]] = {}

    @contextmanager
    def admit(self, user: int) -> Iterator[None]:
        """Count a request as pending during the block. Raise TooFast if the user has too many recent ones pending."""
        now = time.monotonic()
        began = self._pending.setdefault(user, [])
        if len(began) >= self._max_pending and now - began[-self._max_pending] < self._seconds:
            raise TooFast
        began.append(now)
        try:
            yield
        finally:
            began.remove(now)
            if not began:
                del self._pending[user]
