"""Real-time limits that grow when other programs crowd the machine, since a starved bot is slow and not wrong."""

import asyncio
import os

import psutil

USUAL_LOAD = 2  # runnable processes for each core, which the suite reaches by itself


def stretch(seconds):
    """Return a limit unchanged on a quiet machine, and lengthened in proportion to the load on a busy one."""
    load = psutil.getloadavg()[0] / os.cpu_count()
    return seconds * max(1, load / USUAL_LOAD)


def timeout(seconds):
    return asyncio.timeout(stretch(seconds))
