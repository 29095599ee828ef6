"""The commands for coming and going, and their buttons."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.words.language import mark
from cogs.farkle.seats.handlers import SeatCommands
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    seats = SeatCommands(parts.sessions, parts.contests, parts.actions)
    seats.add_routes(parts.router)

    @farkle.command(description=mark("Take a seat in this game"))
    async def join(interaction: Interaction) -> None:
        await parts.router.command(interaction, seats.join)

    @farkle.command(description=mark("Bring the board back down"))
    async def board(interaction: Interaction) -> None:
        await parts.router.command(interaction, seats.board)

    @farkle.command(description=mark("Give up your seat: a loss in play"))
    async def leave(interaction: Interaction) -> None:
        await parts.router.command(interaction, seats.leave)

    @farkle.command(description=mark("Remove a player from the game"))
    @app_commands.describe(player=mark("Who to remove"))
    async def kick(interaction: Interaction, player: discord.User) -> None:
        await parts.router.command(interaction, partial(seats.kick, player=player))

    @farkle.command(description=mark("End this channel's game early"))
    async def end(interaction: Interaction) -> None:
        await parts.router.command(interaction, seats.end)

    @farkle.command(name="break", description=mark("Finish this game another time"))
    async def take_break(interaction: Interaction) -> None:
        await parts.router.command(interaction, seats.take_break)
