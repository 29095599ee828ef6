"""/farkle-admin: a server's own rules, defaults and leaderboards."""

from discord.ext.commands import Cog

from cogs.admin import panel
from cogs.admin.commands import Admin
from cogs.router import Router


def cogs(router: Router) -> list[Cog]:
    router.clicks["channels"] = panel.choose_channels
    return [Admin(router)]
