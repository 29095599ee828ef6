"""Passing one real worker process from each test's bot to the next, since starting it takes longer than most tests."""

allowed = False  # only under pytest, and not for a test that changes its environment, which a running worker misses
_idle = []


def lend_worker(bot):
    if allowed and _idle:
        bot._worker._process = _idle.pop()


def take_back_worker(bot):
    worker = bot._worker
    if allowed and worker._process and not (worker._closed or worker._waiting):
        _idle.append(worker._process)
        worker._process = None
