"""Trimming what the gateway tells of each server to what we use, before discord.py keeps it for good.

We use who may do what in which channel, the threads, who is in voice, and the server's language.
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
    parsers = client._connection.parsers
    parse = parsers["GUILD_CREATE"]

    def parse_trimmed(server: Payload) -> None:
        parse(trim_guild(server, client._connection.self_id or 0))
        if known := client.get_guild(int(server["id"])):
            _share_overwrites(known)

    parsers["GUILD_CREATE"] = parse_trimmed


def _share_overwrites(server: discord.Guild) -> None:
    """Most channels have their category's. discord.py replaces a channel's list when it changes, and never edits it."""
    lists: dict[object, Any] = {}
    for channel in server.channels:
        contents = tuple((each.id, each.allow, each.deny) for each in channel._overwrites)
        channel._overwrites = lists.setdefault(contents, channel._overwrites)


def trim_guild(server: Payload, own_id: int) -> Payload:
    kept = _without(server, _UNUSED)
    if "channels" in server:
        kept["channels"] = [_trim_channel(each, own_id) for each in server["channels"] if each["type"] != _CATEGORY]
    if "roles" in server:
        kept["roles"] = [_trim_role(each) for each in server["roles"]]
    return kept


def _trim_channel(channel: Payload, own_id: int) -> Payload:
    overwrites = channel.get("permission_overwrites", [])
    ours = [each for each in overwrites if each["type"] == _FOR_A_ROLE or int(each["id"]) == own_id]
    return _without(channel, _UNUSED_IN_CHANNELS) | {"name": "", "permission_overwrites": ours}


def _trim_role(role: Payload) -> Payload:
    return _without(role, ("icon", "unicode_emoji", "tags", "color", "colors")) | {"name": ""}


def _without(payload: Payload, keys: tuple[str, ...]) -> Payload:
    return {key: value for key, value in payload.items() if key not in keys}
