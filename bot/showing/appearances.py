"""When each revision of a message appeared in Discord, by which a double tap is told from a considered press."""

from dataclasses import dataclass, field
from math import inf

MAX_REVISIONS = 32
UNCONFIRMED_FACTOR = 4  # how much longer a revision counts as new while Discord has not confirmed it


@dataclass(slots=True)
class _Appearance:
    revision: int
    time: float  # monotonic: when Discord confirmed it or, until then, when it was sent
    confirmed: bool


@dataclass(slots=True)
class Appearances:
    """It is kept in memory alone, since a restart takes longer than any double tap."""

    _latest: list[_Appearance] = field(default_factory=list)

    def record_sent(self, revision: int, time: float) -> None:
        if not self._latest or revision > self._latest[-1].revision:
            self._latest.append(_Appearance(revision, time, confirmed=False))
            del self._latest[:-MAX_REVISIONS]

    def record_confirmed(self, revision: int, time: float) -> None:
        for appearance in self._latest:
            if appearance.revision <= revision and not appearance.confirmed:
                appearance.time = time
                appearance.confirmed = True

    def record_found(self, revision: int) -> None:
        """Record the revision that a press came with. If this process has sent none, it has been there for long."""
        if not self._latest:
            self._latest.append(_Appearance(revision, -inf, confirmed=True))

    def is_new(self, revision: int, time: float, seconds: float) -> bool:
        """Return whether this revision, or the first one after it, had been showing for under `seconds` at `time`."""
        first = next((each for each in self._latest if each.revision >= revision), None)
        if not first or not seconds:
            return False
        return time < first.time + (seconds if first.confirmed else seconds * UNCONFIRMED_FACTOR)
