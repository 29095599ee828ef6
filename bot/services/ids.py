"""Ids for tables and contests."""

import itertools
import secrets

_counter = itertools.count()


def new_id(now: int) -> int:
    """Return a new id for a table or a contest.

    Ids rise with time, so that the log grows at its end and a channel's latest game can be found.
    """
    sequence = next(_counter) % 4096
    return (now << 30) | (sequence << 18) | secrets.randbits(18)
