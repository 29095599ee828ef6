"""/farkle: the commands and their options. The work is done in the modules beside this one."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game import typed
from bot.render import league as league_words
from bot.render import rules as words
from bot.table.table import Timer
from cogs import lookup
from cogs.farkle import archive, league, privacy, seats, starting
from cogs.farkle.stage import Stage
from cogs.layout import BLUE, Screen, card
from cogs.reply import Interaction, Reply
from cogs.router import Router

RULES = "A preset, a set saved on this server, or a rules code"


@app_commands.allowed_contexts(guilds=True, dms=True)
class Farkle(commands.GroupCog, name="farkle", description="Play Farkle"):
    def __init__(self, router: Router, stage: Stage) -> None:
        self._run, self._stage = router.command, stage

    @app_commands.command(description="Start a game of Farkle here")
    @app_commands.describe(
        rules=RULES,
        target="The score to reach: a multiple of 50 from 500 to 50,000",
        opening="The least that a first bank may be: a multiple of 50 up to 2,000",
        three_ones="What three 1s score",
        timer="Time for each throw: fast 45 seconds, normal 2 minutes, day 24 hours",
        computers="How many computer players to seat",
    )
    @app_commands.autocomplete(rules=lookup.any_rules)
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        target: int | None = None,
        opening: int | None = None,
        three_ones: Literal[300, 1000] | None = None,
        timer: Timer | None = None,
        computers: int = 0,
    ) -> None:
        options = {"target": target, "opening": opening, "three_ones": three_ones}
        await self._run(
            interaction, lambda reply: starting.start(self._stage, reply, rules, timer, computers, **options)
        )

    @app_commands.command(description="Take a seat in this channel's game")
    async def join(self, interaction: Interaction) -> None:
        await self._run(interaction, lambda reply: seats.join(self._stage, reply))

    @app_commands.command(description="Bring the board back to the bottom of the chat")
    async def board(self, interaction: Interaction) -> None:
        await self._run(interaction, lambda reply: seats.board(self._stage, reply))

    @app_commands.command(description="Give up your seat. In a game under way, this counts as a loss")
    async def leave(self, interaction: Interaction) -> None:
        await self._run(interaction, lambda reply: seats.leave(self._stage, reply))

    @app_commands.command(description="Remove a player: for the host in the lobby, or a moderator")
    @app_commands.describe(player="Who to remove")
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        await self._run(interaction, lambda reply: seats.kick(self._stage, reply, player))

    @app_commands.command(description="End this channel's game early")
    async def end(self, interaction: Interaction) -> None:
        await self._run(interaction, lambda reply: seats.end(self._stage, reply))

    @app_commands.command(description="Learn to play, and see what scores")
    @app_commands.describe(rules=RULES)
    @app_commands.autocomplete(rules=lookup.any_rules)
    async def rules(self, interaction: Interaction, rules: str | None = None) -> None:
        async def teach(reply: Reply) -> None:
            await reply.private(words.lesson(await lookup.rules(reply, rules)))

        await self._run(interaction, teach)

    @app_commands.command(description="Explain a throw and list what may be kept")
    @app_commands.describe(dice="The faces, such as 1 2 4 5 5 5", rules=RULES)
    @app_commands.autocomplete(rules=lookup.any_rules)
    async def score(self, interaction: Interaction, dice: str, rules: str | None = None) -> None:
        async def explain(reply: Reply) -> None:
            chosen = await lookup.rules(reply, rules)
            await reply.private(Screen([card(BLUE, words.throw(chosen, typed.dice(dice, chosen), reply.bot.faces))]))

        await self._run(interaction, explain)

    @app_commands.command(description="See who is best on this server")
    @app_commands.describe(board="What to rank by", period="How far back", rules="The preset, for fewest turns")
    @app_commands.choices(
        board=[Choice(name=name, value=key) for key, name in league.BOARDS.items()],
        period=[Choice(name=name, value=str(key)) for key, name in league_words.PERIODS.items()],
        rules=[Choice(name=name, value=name) for name in league.RACES],
    )
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = "all", rules: str | None = None
    ) -> None:
        query = league.Query(board or ("fewest_turns" if rules else "wins"), period, rules or "classic")
        await self._run(interaction, lambda reply: league.leaderboard(reply, query))

    @app_commands.command(description="See a player's games, rating, skill and luck")
    @app_commands.describe(player="Whose, if not your own")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self._run(interaction, lambda reply: league.stats(reply, player))

    @app_commands.command(description="List your games, and export one to check its dice")
    async def history(self, interaction: Interaction) -> None:
        await self._run(interaction, archive.history)

    @app_commands.command(description="Get a score sheet to print")
    @app_commands.describe(paper="The paper's size", rules=RULES, game="Fill it in from one of your finished games")
    @app_commands.choices(paper=[Choice(name="A4", value="a4"), Choice(name="Letter", value="letter")])
    @app_commands.autocomplete(rules=lookup.any_rules, game=archive.own_games)
    async def sheet(
        self, interaction: Interaction, paper: str = "a4", rules: str | None = None, game: str | None = None
    ) -> None:
        await self._run(interaction, lambda reply: archive.sheet(reply, paper, rules, game))

    @app_commands.command(description="See, export or delete what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await self._run(interaction, privacy.privacy)
