"""/farkle start, and a lobby's buttons."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.reply import Reply
from bot.table.table import Timer
from bot.words.language import mark
from cogs.farkle.lobby.handlers import LobbyButtons
from cogs.farkle.lobby.start import StartCommand
from cogs.farkle.lobby.threads import Threads
from cogs.farkle.rules.lookup import ANY_RULES, RulesLookup
from cogs.guidance import refusals
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    lookup = RulesLookup(parts.sessions, parts.servers, parts.contests)
    threads = Threads(parts.client, parts.sessions, parts.background, parts.languages, parts.settings.threads)
    starter = StartCommand(parts.sessions, parts.servers, parts.actions, threads, parts.settings.timers)
    starter.add_routes(parts.router)
    LobbyButtons(parts.sessions, parts.servers, parts.actions).add_routes(parts.router)

    @farkle.command(description=mark("🎲 Play Farkle"))
    @app_commands.describe(
        rules=ANY_RULES,
        target=mark("The score to reach, in 50s"),
        opening=mark("The least first bank, in 50s"),
        three_ones=mark("What three 1s score"),
        timer=mark("45 s or 2 min a throw, or a day a turn"),
        computers=mark("How many computers to seat"),
        invite=mark("A friend to ping"),
    )
    @app_commands.autocomplete(rules=parts.router.completer(lookup.suggest))
    async def start(
        interaction: Interaction,
        rules: str | None = None,
        target: Range[int, 500, 50_000] | None = None,
        opening: Range[int, 0, 2000] | None = None,
        three_ones: Literal[300, 1000] | None = None,
        timer: Timer | None = None,
        computers: Range[int, 0, 9] = 0,
        invite: discord.User | None = None,
    ) -> None:
        changes = {"target": target, "opening": opening, "three_ones": three_ones}

        async def run(reply: Reply) -> None:
            if invite and invite.bot:
                raise refusals.WordedRefusal(
                    mark("A bot cannot take a seat. Invite a friend, or use `computers` for a rival.")
                )
            await starter.start(reply, rules, changes, timer, computers, invite.id if invite else 0)

        await parts.router.command(interaction, run)
