"""Finding the rules that someone means."""

from contextlib import suppress

from discord import app_commands

from bot.game import codes
from bot.game.refusal import Refusal
from bot.game.rules import PRESETS, Rules
from bot.render.rules import offer
from bot.render.text import label
from bot.store import games, servers
from bot.store.database import StoreError
from cogs.reply import Interaction, Reply

MOST_CHOICES = 25


async def rules(reply: Reply, text: str | None) -> Rules:
    """Give the rules that were named, or else those of the channel's game, or else the server's own."""
    if text is None and (table := await games.live(reply.bot.database, reply.channel)):
        return table.rules
    server = await servers.load(reply.bot.database, reply.guild)
    return server.rules if text is None else codes.find(text, server.saved)


async def _saved(interaction: Interaction) -> dict[str, Rules]:
    with suppress(StoreError):
        return (await servers.load(interaction.client.database, interaction.guild_id or 0)).saved
    return {}


def _choices(known: dict[str, Rules], typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=offer(label(name), each), value=name)
        for name, each in known.items()
        if codes.fold(typed) in codes.fold(name)
    ][:MOST_CHOICES]


async def any_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = await _saved(interaction) | PRESETS
    with suppress(Refusal):
        if codes.is_code(typed):
            code = codes.encode(pasted := codes.find(typed))
            return _choices({code: pasted}, "")
    return _choices(known, typed)


async def saved_rules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _choices(await _saved(interaction), typed)
