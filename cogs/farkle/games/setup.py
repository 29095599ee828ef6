"""/farkle games."""

from discord import Interaction

from bot.words.language import mark
from cogs.farkle.games.handlers import GamesCommand
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    listing = GamesCommand(parts.client, parts.database, parts.contests, parts.actions, parts.cards, parts.advice)
    listing.add_routes(parts.router)

    @farkle.command(description=mark("Find or resume your games"))
    async def games(interaction: Interaction) -> None:
        await parts.router.command(interaction, listing.show)
