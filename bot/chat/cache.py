"""Trimming the gateway's server payloads to save memory, before discord.py caches them.

The bot uses only channel permissions, threads, voice states and the server's locale.
"""

from typing import Any

import discord

_UNUSED = (
    "guild_scheduled_events",
    "stage_instances",
    "soundboard_sounds",
    "presences",
    "features",
    "description",
    "icon",
    "banner",
    "splash",
    "discovery_splash",
)
_UNUSED_IN_CHANNELS = ("topic", "available_tags", "default_reaction_emoji", "parent_id", "last_message_id")
_CATEGORY = 4
_FOR_A_ROLE = 0

Payload = dict[str, Any]


def install_guild_trimming(client: discord.Client) -> None:
    """Patch the client's GUILD_CREATE parser so that it caches only the data that the bot uses."""
    parsers = client._connection.parsers
    parse = parsers["GUILD_CREATE"]

    def parse_trimmed(server: Payload) -> None:
        parse(trim_guild(server, client._connection.self_id or 0))
        if known := client.get_guild(int(server["id"])):
            _share_overwrites(known)

    parsers["GUILD_CREATE"] = parse_trimmed


def _share_overwrites(server: discord.Guild) -> None:
    """Make channels with equal permission overwrites share one list, to save memory.

    This is safe because discord.py replaces a channel's list when it changes, and never edits it.
    """
    lists: dict[object, Any] = {}
    for channel in server.channels:
        contents = tuple((each.id, each.allow, each.deny) for each in channel._overwrites)
        channel._overwrites = lists.setdefault(contents, channel._overwrites)


def trim_guild(server: Payload, own_id: int) -> Payload:
    """Return a copy of a GUILD_CREATE payload without its categories and the fields that the bot never reads."""
    kept = _without(server, _UNUSED)
    if "channels" in server:
        kept["channels"] = [_trim_channel(each, own_id) for each in server["channels"] if each["type"] != _CATEGORY]
    if "roles" in server:
        kept["roles"] = [_trim_role(each) for each in server["roles"]]
    return kept


def _trim_channel(channel: Payload, own_id: int) -> Payload:
    """Return a channel payload without its name, and the fields and permission overwrites that the bot never reads."""
    overwrites = [each for each in channel.get("permission_overwrites", []) if _is_needed(each, own_id)]
    return _without(channel, _UNUSED_IN_CHANNELS) | {"name": "", "permission_overwrites": overwrites}


def _is_needed(overwrite: Payload, own_id: int) -> bool:
    """Return whether an overwrite is for a role or the bot, or else hides its channel from a member."""
    if overwrite["type"] == _FOR_A_ROLE or int(overwrite["id"]) == own_id:
        return True
    return discord.Permissions(int(overwrite["deny"])).view_channel


def _trim_role(role: Payload) -> Payload:
    """Return a role payload without its name, icon, tags and colours."""
    return _without(role, ("icon", "unicode_emoji", "tags", "color", "colors")) | {"name": ""}


def _without(payload: Payload, keys: tuple[str, ...]) -> Payload:
    return {key: value for key, value in payload.items() if key not in keys}
