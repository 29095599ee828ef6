"""/farkle leaderboard and stats."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.league.results import TIMED_PRESETS
from bot.words.language import mark
from bot.words.rules import PRESET_NAMES
from cogs.farkle.league import boards
from cogs.farkle.league.handlers import LeagueCommands
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    league = LeagueCommands(parts.database, parts.servers, parts.seasons, parts.dailies, parts.analyst, parts.worker)
    league.add_routes(parts.router)

    @farkle.command(description=mark("See who is best here"))
    @app_commands.describe(
        board=mark("What to rank by"), period=mark("How far back"), rules=mark("The preset, for fewest turns")
    )
    @app_commands.choices(
        board=[Choice(name=board.title, value=key) for key, board in boards.BOARDS.items()],
        period=[Choice(name=name, value=str(key)) for key, name in boards.PERIODS.items()],
        rules=[Choice(name=PRESET_NAMES[name], value=name) for name in TIMED_PRESETS],
    )
    async def leaderboard(
        interaction: Interaction, board: str | None = None, period: str = "all", rules: str | None = None
    ) -> None:
        await parts.router.command(interaction, partial(league.leaderboard, board=board, period=period, preset=rules))

    @farkle.command(description=mark("See a player's record and rating"))
    @app_commands.describe(player=mark("Whose, if not your own"))
    async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
        await parts.router.command(interaction, partial(league.stats, player=player or interaction.user))
