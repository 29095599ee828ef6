"""/farkle. Each folder beside this file is a feature, and its `setup` adds its own commands and buttons."""

from discord import app_commands
from discord.ext import commands

from bot.words.language import mark
from cogs.farkle.breaks import setup as breaks
from cogs.farkle.coach import setup as coach
from cogs.farkle.contest import setup as contest
from cogs.farkle.games import setup as games
from cogs.farkle.history import setup as history
from cogs.farkle.league import setup as league
from cogs.farkle.lobby import setup as lobby
from cogs.farkle.play import setup as play
from cogs.farkle.privacy import setup as privacy
from cogs.farkle.result import setup as result
from cogs.farkle.rules import setup as rules
from cogs.farkle.seats import setup as seats
from cogs.farkle.yell import setup as yell
from cogs.parts import Parts

# A click is matched against buttons in this order, and most clicks are moves.
FEATURES = (play, lobby, contest, seats, games, rules, league, coach, history, privacy, breaks, result, yell)


@app_commands.allowed_contexts(guilds=True, dms=True)
class Farkle(commands.GroupCog, name="farkle", description=mark("Play Farkle")):
    def __init__(self, parts: Parts) -> None:
        group = self.app_command
        assert group
        for feature in FEATURES:
            feature.setup(parts, group)
        application = parts.client.application
        if application and application.user_integration_config:  # else Discord would refuse the commands
            group.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            group.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
