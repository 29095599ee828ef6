"""What Discord holds on the application's behalf: its commands, its dice emojis and its invite link."""

import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord.ext.commands import AutoShardedBot

from bot.client.failures import FAILURES
from bot.game.scoring import FACES
from bot.render import art
from bot.render.text import KEYCAPS, Faces
from bot.store import servers
from bot.store.database import Database

log = logging.getLogger(__name__)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_tts_messages=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)


def invite(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


async def commands(bot: AutoShardedBot, database: Database, test_server: int | None) -> None:
    """List the commands everywhere or in one test server, never both. Discord is told only of changes."""
    tree, guild = bot.tree, discord.Object(test_server) if test_server else None
    definition = json.dumps([bot.application_id, test_server, [each.to_dict(tree) for each in tree.get_commands()]])
    fingerprint = hashlib.sha256(definition.encode()).hexdigest()
    names = {command.name for command in tree.get_commands()}
    if guild:
        tree.copy_global_to(guild=guild)
        tree.clear_commands(guild=None)
    with suppress(*FAILURES):
        known = await servers.recall(database, "commands") == fingerprint
        if known and {command.name for command in await tree.fetch_commands(guild=guild)} == names:
            return
    try:
        if (before := int(await servers.recall(database, "test server") or 0)) and before != test_server:
            with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it, and so have its commands
                await tree.sync(guild=discord.Object(before))
        await servers.remember(database, "test server", str(test_server or ""))
        if guild:
            await tree.sync(guild=guild)
        await tree.sync()
        await servers.remember(database, "commands", fingerprint)
    except FAILURES as error:
        advice = "Check DISCORD_GUILD_ID, invite the bot there, and restart." if guild else "Restart to try again."
        log.warning("The commands could not be synced (%s). %s", error, advice)


async def dice(bot: AutoShardedBot) -> Faces:
    """Find the dice emojis, and upload any that are missing."""
    try:
        emojis = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
        for face in FACES:
            if (name := f"die_{face}") not in emojis:
                emojis[name] = await bot.create_application_emoji(name=name, image=art.die(face))
    except FAILURES as error:
        log.warning("The dice pictures could not be uploaded (%s), so keycaps stand in until a restart.", error)
        return KEYCAPS
    return tuple(str(emojis[f"die_{face}"]) for face in FACES)
