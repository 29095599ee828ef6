"""The discord.py bot."""

from bot.client.farkle_bot import create_bot

__all__ = ["create_bot"]
