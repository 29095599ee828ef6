"""Whether the bot may write to a channel without being asked, as a timer must."""

from typing import Literal

import discord

from bot import chat_ids
from bot.chat.failures import FAILURES


def can_post_in_channel_of(interaction: discord.Interaction) -> bool:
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
    """Go by what the gateway has told us. Where it has told us nothing, trying is the only way to know."""
    if chat_ids.kind(guild) != "direct" and not client.get_guild(guild):
        return False
    allowed = permissions(client, guild, channel)
    in_thread = isinstance(cached_channel(client, guild, channel), discord.Thread)
    return allowed is None or _allows_sending(allowed, in_thread=in_thread)


async def posting_obstacle(client: discord.Client, guild: int, channel: int) -> Literal["gone", "forbidden"] | None:
    """Say why the bot cannot post in a channel that a setting names, if it cannot."""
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
        return None  # trying will tell
    if not isinstance(thread, discord.Thread) or not thread.parent:
        return None
    return (
        "forbidden" if thread.locked or not _allows_sending(thread.permissions_for(server.me), in_thread=True) else None
    )


def role_is_gone(client: discord.Client, guild: int, role: int) -> bool:
    server = client.get_guild(guild)
    return bool(server and server.roles and not server.get_role(role))


def cached_channel(
    client: discord.Client, guild: int, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Go through the server, since `Client.get_channel` looks in every one."""
    server = client.get_guild(guild)
    return server.get_channel_or_thread(channel) if server else None


def permissions(client: discord.Client, guild: int, channel: int) -> discord.Permissions | None:
    known = cached_channel(client, guild, channel)
    if isinstance(known, discord.Thread) and not known.parent:
        return None
    if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
        return known.permissions_for(known.guild.me)
    return None


def _allows_sending(allowed: discord.Permissions, *, in_thread: bool) -> bool:
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and sends)
