"""Which of Discord's shards a server is on."""

import discord

from bot import chat_ids


def shard_of(client: discord.AutoShardedClient, guild: int) -> int:
    """Discord sends all that happens outside servers to shard 0."""
    return ((chat_ids.server_id(guild) or 0) >> 22) % (client.shard_count or 1)


def serves(client: discord.AutoShardedClient, guild: int) -> bool:
    return not client.shard_ids or shard_of(client, guild) in client.shard_ids
