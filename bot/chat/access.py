"""Checks of whether the bot may post in a channel outside an interaction, as it must when a timer fires."""

from typing import Literal

import discord

from bot import chat_ids
from bot.chat.failures import FAILURES


def can_post_in_channel_of(interaction: discord.Interaction) -> bool:
    """Return whether the bot can post in the interaction's channel with its own token.

    It can in a direct message with the bot, and never in other private chats or in a server that it has not joined.
    """
    if not interaction.guild_id:
        return not interaction.context.private_channel
    channel = interaction.channel
    server = interaction.client.get_guild(interaction.guild_id)
    if not server:  # the commands were added without the bot
        return False
    allowed = interaction.app_permissions
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        known = server.get_thread(channel.id)
        if not (known and known.me):  # only its members see it
            return False
    return _allows_sending(allowed, in_thread=isinstance(channel, discord.Thread))


def can_post(client: discord.Client, guild: int, channel: int) -> bool:
    """Return whether the gateway's cache says that the bot may post in a channel.

    The result is False if the bot is not in the server, and True if the channel is not cached, since only a try can
    tell.
    """
    if chat_ids.kind(guild) != "direct" and not client.get_guild(guild):
        return False
    allowed = permissions(client, guild, channel)
    in_thread = isinstance(cached_channel(client, guild, channel), discord.Thread)
    return allowed is None or _allows_sending(allowed, in_thread=in_thread)


async def posting_obstacle(client: discord.Client, guild: int, channel: int) -> Literal["gone", "forbidden"] | None:
    """Return why the bot cannot post in a channel, or None if no reason is known.

    A channel that is not cached is fetched from Discord.
    """
    server = client.get_guild(guild)
    if not server:
        return "forbidden"
    if not server.channels or server.get_channel_or_thread(channel):
        return None if can_post(client, guild, channel) else "forbidden"
    try:  # the gateway tells nothing of an archived thread, which a message brings back
        thread = await client.fetch_channel(channel)
    except discord.NotFound:
        return "gone"
    except discord.Forbidden:
        return "forbidden"
    except FAILURES:
        return None  # only a try can tell
    if not isinstance(thread, discord.Thread) or not thread.parent:
        return None
    return (
        "forbidden" if thread.locked or not _allows_sending(thread.permissions_for(server.me), in_thread=True) else None
    )


async def is_public(guild: discord.Guild, channel_id: int) -> bool:
    """Return whether every member of a server can see a channel or thread. One that is gone is not public.

    One that is not cached, as an archived thread is not, is fetched from Discord, which may raise any of FAILURES.
    """
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        return False
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and await is_public(guild, channel.parent_id)
    shuts_someone_out = any(overwrite.view_channel is False for overwrite in channel.overwrites.values())
    return channel.permissions_for(guild.default_role).view_channel and not shuts_someone_out


def role_is_gone(client: discord.Client, guild: int, role: int) -> bool:
    """Return whether a role is known to be deleted. The result is False if the server's roles are not cached."""
    server = client.get_guild(guild)
    return bool(server and server.roles and not server.get_role(role))


def cached_channel(
    client: discord.Client, guild: int, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Return a cached channel or thread, or None.

    This is faster than `Client.get_channel`, which searches every server.
    """
    server = client.get_guild(guild)
    return server.get_channel_or_thread(channel) if server else None


def permissions(client: discord.Client, guild: int, channel: int) -> discord.Permissions | None:
    """Return the bot's permissions in a channel, or None if the cache cannot tell."""
    known = cached_channel(client, guild, channel)
    if isinstance(known, discord.Thread) and not known.parent:
        return None
    if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
        return known.permissions_for(known.guild.me)
    return None


def _allows_sending(allowed: discord.Permissions, *, in_thread: bool) -> bool:
    """Return whether these permissions allow both seeing a channel or thread and sending messages to it."""
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and sends)
