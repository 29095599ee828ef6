"""Registering the slash commands with Discord."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.chat.failures import FAILURES

log = logging.getLogger(__name__)
Tree = app_commands.CommandTree[discord.Client]
MAX_CHOICES = 25  # in one autocomplete response
MAX_CHOICE_LENGTH = 100
_LAUNCH = 4  # the type PRIMARY_ENTRY_POINT


class SyncState(NamedTuple):
    """Identifies a set of commands and where it is registered, so that an unchanged set is not sent again."""

    fingerprint: str
    test_server: int | None


async def prepare(tree: Tree, translator: app_commands.Translator, test_server: int | None) -> SyncState:
    """Set the tree's translator and return the fingerprint of its commands, without calling Discord.

    With a test server, the commands move from the tree's global list to that server's.
    """
    await tree.set_translator(translator)
    definition = [tree.client.application_id, test_server, await _payloads(tree)]
    if test_server:
        tree.copy_global_to(guild=discord.Object(test_server))
        tree.clear_commands(guild=None)
    return SyncState(hashlib.sha256(json.dumps(definition).encode()).hexdigest(), test_server)


async def are_registered(tree: Tree, test_server: int | None) -> bool:
    """Return whether Discord lists exactly the tree's command names. A failed request returns False."""
    guild = discord.Object(test_server) if test_server else None
    with suppress(*FAILURES):
        listed = await tree.fetch_commands(guild=guild)
        ours = {command.name for command in listed if command.type.value != _LAUNCH}
        return ours == {command.name for command in tree.get_commands(guild=guild)}
    return False


async def remove_from_server(tree: Tree, former_test_server: int) -> None:
    """Remove the commands from a former test server, ignoring a server that the bot has left."""
    with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it, and so have its commands
        await tree.sync(guild=discord.Object(former_test_server))


async def sync(tree: Tree, test_server: int | None) -> bool:
    """Upload the commands to Discord. Return False, with a warning logged, if the bot is not in the test server."""
    if test_server:
        try:
            await tree.sync(guild=discord.Object(test_server))
        except (discord.Forbidden, discord.NotFound):
            log.warning(
                "The bot is not in the server of DISCORD_GUILD_ID, so it has no commands there: "
                "correct that, or invite it with the link below and restart it."
            )
            return False
    await _sync_keeping_launch(tree)
    return True


async def _sync_keeping_launch(tree: Tree) -> None:
    """Upload the global commands, keeping an Activity's Launch command if the application has one.

    `tree.sync` leaves that command out, and Discord then refuses the whole list.
    """
    client = tree.client
    assert client.application_id
    route = discord.http.Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    listed = await client.http.request(route, params={"with_localizations": "true"})
    launch = [command for command in listed if command.get("type") == _LAUNCH]
    await client.http.bulk_upsert_global_commands(client.application_id, [*await _payloads(tree), *launch])


async def _payloads(tree: Tree) -> list[Any]:
    """Return the translated JSON payload of each global command."""
    assert tree.translator
    return [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]
