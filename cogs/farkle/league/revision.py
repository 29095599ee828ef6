"""A leaderboard's revision, which holds its page, and the period and rules last chosen even while it shows neither."""

from msgspec.structs import replace

from bot.league.results import TIMED_PRESETS
from cogs.farkle.league.boards import PERIODS
from cogs.farkle.league.buttons import Query

_PERIODS = list(PERIODS)
_BASE = 32  # more than there are periods or presets


def encode(query: Query, page: int) -> int:
    """Pack a page number and the query's period and preset into one integer."""
    preset = TIMED_PRESETS.index(query.preset) if query.preset in TIMED_PRESETS else 0
    return (page * _BASE + _PERIODS.index(query.period)) * _BASE + preset


def decode(revision: int, query: Query) -> Query:
    """Return the query with the page, period and rules that this revision holds."""
    rest, preset = divmod(revision, _BASE)
    page, period = divmod(rest, _BASE)
    return replace(query, page=page, period=_PERIODS[period], preset=TIMED_PRESETS[preset])
