"""When people last pressed anything in a lobby, which tells whether its host has gone quiet."""

from cachetools import TTLCache

from bot.chat.time import now
from bot.table.clock import DAY_LOBBY_LIFETIME_SECONDS
from bot.table.table import Table

CACHE_SIZE = 10_000


class Presses:
    """The times are kept in memory, since presses such as Options change nothing that is stored."""

    def __init__(self) -> None:
        self._times: TTLCache[tuple[int, int], int] = TTLCache(CACHE_SIZE, DAY_LOBBY_LIFETIME_SECONDS, timer=now)

    def record(self, table_id: int, user: int) -> None:
        self._times[table_id, user] = now()

    def host_idle_seconds(self, table: Table) -> int:
        """Return how long the host has pressed nothing.

        If that is unknown, as after a restart, count from anyone's last move, which is no earlier than the host's.
        """
        return now() - self._times.get((table.id, table.host), table.active)
