"""/farkle privacy."""

from discord import Interaction

from bot.services.backups import number_kept
from bot.words.language import mark
from cogs.farkle.privacy.handlers import PrivacyCommands
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    owner = None
    if application := parts.client.application:
        owner = application.team.owner_id if application.team else application.owner.id
    data = PrivacyCommands(parts.database, parts.erasure, owner, number_kept(parts.settings))
    data.add_routes(parts.router)

    @farkle.command(description=mark("See, export or delete your data"))
    async def privacy(interaction: Interaction) -> None:
        await parts.router.command(interaction, data.show)
