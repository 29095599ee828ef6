"""Passing one real worker process from each test's bot to the next, since starting it takes longer than most tests."""

from contextlib import contextmanager

_idle = []


@contextmanager
def worker_for(club):
    if _idle:
        club.bot._worker._process = _idle.pop()
    yield
    worker = club.bot._worker
    if worker._process and not (worker._closed or worker._waiting):
        _idle.append(worker._process)
        worker._process = None
