"""A fix for discord.py's false "Can't keep up" warning.

discord.py 2.7.1 notes the time of a heartbeat in another thread, after the event loop has sent it. If the loop is busy
for one round trip, it can read Discord's answer first, and then measures from the heartbeat before: 41 seconds.

This leans on what discord.py does not document. tests/chat/test_heartbeat.py runs it against the library's own code,
and fails once a release has no need of it.
"""

import time
from typing import Any

from discord import gateway


class _KeepAliveHandler(gateway.KeepAliveHandler):
    def get_payload(self) -> dict[str, Any]:
        """Record the send time and return the heartbeat. discord.py calls this just before it sends each one."""
        self._last_send = time.perf_counter()
        return super().get_payload()


def time_heartbeats_before_sending() -> None:
    """Apply the fix to every gateway connection that this process opens from now on."""
    gateway.KeepAliveHandler = _KeepAliveHandler  # type: ignore[misc]
