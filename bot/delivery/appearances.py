"""When each revision of a message appeared in Discord, by which a double tap is told from a considered press.

It is kept in memory alone, since a restart takes longer than any double tap. Every function is pure.
"""

from math import inf
from typing import NamedTuple

MAX_REVISIONS = 32
UNCONFIRMED_FACTOR = 4  # how much longer a revision counts as new while Discord has not confirmed it


class Appearance(NamedTuple):
    revision: int
    time: float  # monotonic: when Discord confirmed it or, until then, when it was sent
    confirmed: bool


Appearances = tuple[Appearance, ...]


def found(revision: int) -> Appearances:
    """Return the history of a message that this process has not sent, and that a press has shown at this revision."""
    return (Appearance(revision, -inf, confirmed=True),)


def sent(history: Appearances, revision: int, time: float) -> Appearances:
    if history and revision <= history[-1].revision:
        return history
    return (*history[1 - MAX_REVISIONS :], Appearance(revision, time, confirmed=False))


def confirmed(history: Appearances, revision: int, time: float) -> Appearances:
    """Mark this revision as showing, and with it the earlier ones whose answers never came."""
    return tuple(
        each if each.confirmed or each.revision > revision else Appearance(each.revision, time, confirmed=True)
        for each in history
    )


def is_new(history: Appearances, revision: int, time: float, seconds: float) -> bool:
    """Return whether this revision, or the first one after it, had been showing for under `seconds` at `time`."""
    first = next((each for each in history if each.revision >= revision), None)
    if not first or not seconds:
        return False
    return time < first.time + (seconds if first.confirmed else seconds * UNCONFIRMED_FACTOR)
