"""The edge: everything that speaks to Discord's users."""

from bot.client.farkle_bot import FarkleBot
from cogs import admin, farkle
from cogs.router import Router


async def setup(bot: FarkleBot) -> None:
    router = Router(bot)
    for cog in (router, *farkle.cogs(router), *admin.cogs(router)):
        await bot.add_cog(cog)
