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
MOST_CHOICES = 25  # of those that an option may suggest
LONGEST_CHOICE = 100


class Synced(NamedTuple):
    """What Discord was last given."""

    fingerprint: str
    test_server: int | None


async def sync(
    tree: app_commands.CommandTree[discord.Client],
    translator: app_commands.Translator,
    test_server: int | None,
    last: Synced,
) -> Synced:
    """List the commands everywhere or in one test server, never both. Discord is told only of changes."""
    guild = discord.Object(test_server) if test_server else None
    await tree.set_translator(translator)
    payloads = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    definition = [tree.client.application_id, test_server, payloads]
    wanted = Synced(hashlib.sha256(json.dumps(definition).encode()).hexdigest(), test_server)
    names = {command.name for command in tree.get_commands()}
    if guild:
        tree.copy_global_to(guild=guild)
        tree.clear_commands(guild=None)
    with suppress(*FAILURES):
        if last == wanted and {command.name for command in await tree.fetch_commands(guild=guild)} == names:
            return last
    try:
        if last.test_server and last.test_server != test_server:
            with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it, and so have its commands
                await tree.sync(guild=discord.Object(last.test_server))
        last = Synced("", test_server)
        if guild:
            await tree.sync(guild=guild)
        await tree.sync()
    except FAILURES as error:
        if guild and isinstance(error, discord.Forbidden | discord.NotFound):
            log.warning(
                "The bot is not in the server of DISCORD_GUILD_ID, so it has no commands there: "
                "correct that, or invite it with the link below and restart it."
            )
        else:
            log.warning("The commands could not be synced (%s). Restart to try again.", error)
        return last
    return wanted
