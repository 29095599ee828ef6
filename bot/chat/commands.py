"""Telling Discord which slash commands there are."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import NamedTuple

import discord
from discord import app_commands

from bot.chat.failures import FAILURES

log = logging.getLogger(__name__)
Tree = app_commands.CommandTree[discord.Client]
MOST_CHOICES = 25  # of those that an option may suggest
LONGEST_CHOICE = 100


class Synced(NamedTuple):
    """What Discord was last given."""

    fingerprint: str
    test_server: int | None


async def prepare(tree: Tree, translator: app_commands.Translator, test_server: int | None) -> Synced:
    """Put the commands everywhere or in one test server, never both, and say what Discord should be given."""
    await tree.set_translator(translator)
    payloads = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    definition = [tree.client.application_id, test_server, payloads]
    if test_server:
        tree.copy_global_to(guild=discord.Object(test_server))
        tree.clear_commands(guild=None)
    return Synced(hashlib.sha256(json.dumps(definition).encode()).hexdigest(), test_server)


async def are_listed(tree: Tree, test_server: int | None) -> bool:
    guild = discord.Object(test_server) if test_server else None
    with suppress(*FAILURES):
        listed = await tree.fetch_commands(guild=guild)
        return {command.name for command in listed} == {command.name for command in tree.get_commands(guild=guild)}
    return False


async def withdraw(tree: Tree, former_test_server: int) -> None:
    with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it, and so have its commands
        await tree.sync(guild=discord.Object(former_test_server))


async def send(tree: Tree, test_server: int | None) -> bool:
    """Say whether Discord took them."""
    if test_server:
        try:
            await tree.sync(guild=discord.Object(test_server))
        except (discord.Forbidden, discord.NotFound):
            log.warning(
                "The bot is not in the server of DISCORD_GUILD_ID, so it has no commands there: "
                "correct that, or invite it with the link below and restart it."
            )
            return False
    await tree.sync()
    return True
