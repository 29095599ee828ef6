"""/farkle history and sheet."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.words import catalogues
from bot.words.language import mark
from cogs.farkle.history.handlers import HistoryCommands
from cogs.farkle.rules.lookup import ANY_RULES, RulesLookup
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    lookup = RulesLookup(parts.sessions, parts.servers, parts.contests)
    past = HistoryCommands(parts.database, parts.servers, parts.contests, lookup, parts.advice, parts.worker)
    past.add_routes(parts.router)

    @farkle.command(description=mark("List and export your games"))
    async def history(interaction: Interaction) -> None:
        await parts.router.command(interaction, past.show)

    @farkle.command(description=mark("Get a score sheet to print"))
    @app_commands.describe(
        paper=mark("The paper's size"),
        rules=ANY_RULES,
        game=mark("Fill it in from a finished game"),
        language=mark("The sheet's language"),
    )
    @app_commands.choices(
        paper=[Choice(name=mark("A4"), value="a4"), Choice(name=mark("Letter"), value="letter")],
        language=[Choice(name=catalogues.name(code), value=code) for code in catalogues.CODES],
    )
    @app_commands.autocomplete(rules=parts.router.completer(lookup.suggest), game=parts.router.completer(past.suggest))
    async def sheet(
        interaction: Interaction,
        paper: str = "a4",
        rules: str | None = None,
        game: str | None = None,
        language: str | None = None,
    ) -> None:
        await parts.router.command(
            interaction, partial(past.sheet, paper=paper, named=rules, game=game, language=language)
        )
