"""Whether the bot may write to a channel without being asked, as a timer must."""

import discord

from bot import chat_ids


def can_post_after(interaction: discord.Interaction) -> bool:
    if not interaction.guild_id:
        return not interaction.context.private_channel
    client = interaction.client
    channel = interaction.channel
    if not client.get_guild(interaction.guild_id):  # the commands were added without the bot
        return False
    allowed = interaction.app_permissions
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        known = client.get_channel(channel.id)
        if not (isinstance(known, discord.Thread) and known.me):  # only its members see it
            return False
    return _sends(allowed, in_thread=isinstance(channel, discord.Thread))


def can_post(client: discord.Client, guild: int, channel: int) -> bool:
    """Go by what the gateway has told us. Where it has told us nothing, trying is the only way to know."""
    if chat_ids.kind(guild) != "direct" and not client.get_guild(guild):
        return False
    allowed = permissions(client, channel)
    return allowed is None or _sends(allowed, in_thread=isinstance(client.get_channel(channel), discord.Thread))


def permissions(client: discord.Client, channel: int) -> discord.Permissions | None:
    known = client.get_channel(channel)
    if isinstance(known, discord.Thread) and not known.parent:
        return None
    if isinstance(known, discord.abc.GuildChannel | discord.Thread) and known.guild.me:
        return known.permissions_for(known.guild.me)
    return None


def _sends(allowed: discord.Permissions, *, in_thread: bool) -> bool:
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and sends)
