"""/farkle rules and score."""

from functools import partial

from discord import Interaction, app_commands

from bot.words.language import mark
from cogs.farkle.rules.handlers import RulesCommands
from cogs.farkle.rules.lookup import ANY_RULES, RulesLookup
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    lookup = RulesLookup(parts.sessions, parts.servers, parts.contests)
    lessons = RulesCommands(parts.actions, lookup, parts.advice, parts.emojis)
    lessons.add_routes(parts.router)

    @farkle.command(description=mark("Learn to play, and what scores"))
    @app_commands.describe(rules=ANY_RULES)
    @app_commands.autocomplete(rules=parts.router.completer(lookup.suggest))
    async def rules(interaction: Interaction, rules: str | None = None) -> None:
        await parts.router.command(interaction, partial(lessons.teach, named=rules))

    @farkle.command(description=mark("See what a throw scores"))
    @app_commands.describe(dice=mark("The faces, such as 1 2 4 5 5 5"), rules=ANY_RULES)
    @app_commands.autocomplete(rules=parts.router.completer(lookup.suggest))
    async def score(interaction: Interaction, dice: str, rules: str | None = None) -> None:
        await parts.router.command(interaction, partial(lessons.score, dice=dice, named=rules))
