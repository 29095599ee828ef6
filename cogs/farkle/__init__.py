"""/farkle, and everything that a game does in its channel."""

from functools import partial

from discord.ext.commands import Cog

from cogs.farkle import archive, coach, league, lobby, play, privacy, seats, starting
from cogs.farkle.commands import Farkle
from cogs.farkle.computers import Computers
from cogs.farkle.stage import Stage
from cogs.farkle.timers import Timers
from cogs.farkle.upkeep import Upkeep
from cogs.router import Router


def cogs(router: Router) -> list[Cog]:
    stage = Stage(router.bot)
    stage.after_show = Computers(stage).nudge
    for module in (lobby, play, privacy, seats, starting):
        router.clicks |= {action: partial(click, stage) for action, click in module.CLICKS.items()}
    for module in (archive, coach, league):
        router.clicks |= module.CLICKS
    timers = Timers(stage)
    return [Farkle(router, stage), timers, Upkeep(stage, timers)]
