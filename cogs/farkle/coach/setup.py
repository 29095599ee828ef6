"""/farkle train."""

from discord import Interaction

from bot.words.language import mark
from cogs.farkle.coach.handlers import CoachCommands
from cogs.farkle.rules.lookup import RulesLookup
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    lookup = RulesLookup(parts.sessions, parts.servers, parts.contests)
    coach = CoachCommands(
        parts.database, parts.sessions, parts.servers, parts.analyst, lookup, parts.advice, parts.emojis
    )
    coach.add_routes(parts.router)

    @farkle.command(description=mark("Try your own mistakes again"))
    async def train(interaction: Interaction) -> None:
        await parts.router.command(interaction, coach.train)
