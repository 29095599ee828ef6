"""How a `guild` id encodes the kind of chat: positive for a server, negative for a group chat, 0 for a direct message.

Only this file reads its sign. Settings, leaderboards and dailies belong to a server, or to a group chat, which counts
as a small server of its own.
"""

from typing import Literal

# A Discord server; any other chat between people; a direct message with the bot.
ChatKind = Literal["server", "group", "direct"]
DIRECT = 0


def of_group(channel: int) -> int:
    """Return the `guild` id that stands for a group chat."""
    return -channel


def kind(guild: int) -> ChatKind:
    """Return the kind of chat that an id stands for: DIRECT is a direct message, a positive id is a server, and any
    other is a group.
    """
    if guild == DIRECT:
        return "direct"
    return "server" if guild > 0 else "group"


def server_id(guild: int) -> int | None:
    """Return the id unchanged if it is a Discord server's, and otherwise None."""
    return guild if kind(guild) == "server" else None
