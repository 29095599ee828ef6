"""What the `guild` of a place or a reply stands for. Only this file reads its sign.

Settings, leaderboards and dailies belong to a server, or to a group chat, which counts as a small server of its own.
"""

from typing import Literal

# A Discord server; any other chat between people; a direct message with the bot.
ChatKind = Literal["server", "group", "direct"]
DIRECT = 0


def of_group(channel: int) -> int:
    return -channel


def kind(guild: int) -> ChatKind:
    if guild == DIRECT:
        return "direct"
    return "server" if guild > 0 else "group"


def server_id(guild: int) -> int | None:
    """Give the id that Discord knows the server by, if this is one."""
    return guild if kind(guild) == "server" else None
