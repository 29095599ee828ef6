"""Which of Discord's shards a server is on."""

import discord

from bot import chat_ids


def shard_of(client: discord.AutoShardedClient, guild: int) -> int:
    """Return the number of the shard that a server is on. Chats outside servers are on shard 0."""
    return ((chat_ids.server_id(guild) or 0) >> 22) % (client.shard_count or 1)


def serves(client: discord.AutoShardedClient, guild: int) -> bool:
    """Return whether this process runs the shard that a server is on."""
    return not client.shard_ids or shard_of(client, guild) in client.shard_ids
