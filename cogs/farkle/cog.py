"""/farkle: the commands and their options. The folders beside this file do the work."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat.router import Router
from bot.contest.contest import RACE_MINUTES, RACE_TURNS
from bot.league.results import TIMED_PRESETS
from bot.table.table import Timer
from bot.words import catalogues
from bot.words.language import mark
from bot.words.rules import PRESET_NAMES
from cogs.farkle.coach.handlers import CoachCommands
from cogs.farkle.contest.daily import DailyCommands
from cogs.farkle.contest.fallback import ContestFallback
from cogs.farkle.contest.race import RaceCommands
from cogs.farkle.games.handlers import GamesCommand
from cogs.farkle.history.handlers import HistoryCommands
from cogs.farkle.league import boards
from cogs.farkle.league.handlers import LeagueCommands
from cogs.farkle.lobby.start import StartCommand
from cogs.farkle.privacy.handlers import PrivacyCommands
from cogs.farkle.rules.handlers import RulesCommands
from cogs.farkle.rules.lookup import RulesLookup
from cogs.farkle.seats.handlers import SeatCommands

# Descriptions are short, since at a phone's width a long one pushes the demo's Send button off the screen.
RULES = mark("A preset, a saved set or a code")


@app_commands.allowed_contexts(guilds=True, dms=True)
class Farkle(commands.GroupCog, name="farkle", description=mark("Play Farkle")):
    def __init__(
        self,
        router: Router,
        start: StartCommand,
        seats: SeatCommands,
        lookup: RulesLookup,
        lessons: RulesCommands,
        league: LeagueCommands,
        history: HistoryCommands,
        privacy: PrivacyCommands,
        races: RaceCommands,
        daily: DailyCommands,
        games: GamesCommand,
        coach: CoachCommands,
        contest_fallback: ContestFallback,
    ) -> None:
        self._races = races
        self._daily = daily
        self._games = games
        self._coach = coach
        self._contest_fallback = contest_fallback
        self._router = router
        self._run = router.command
        self._start = start
        self._seats = seats
        self._lookup = lookup
        self._lessons = lessons
        self._league = league
        self._history = history
        self._privacy = privacy

    def offer_to_people(self) -> None:
        """Let a person add these commands to their own account, and use them in any chat."""
        if group := self.app_command:
            group.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            group.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)

    async def _any_rules(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._lookup.suggest(self._router.reply(interaction), typed)

    async def _own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._history.suggest(self._router.reply(interaction), typed)

    @app_commands.command(description=mark("🎲 Play Farkle"))
    @app_commands.describe(
        rules=RULES,
        target=mark("The score to reach, in 50s"),
        opening=mark("The least first bank, in 50s"),
        three_ones=mark("What three 1s score"),
        timer=mark("45 s or 2 min a throw, or a day a turn"),
        computers=mark("How many computers to seat"),
    )
    @app_commands.autocomplete(rules=_any_rules)
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        target: Range[int, 500, 50_000] | None = None,
        opening: Range[int, 0, 2000] | None = None,
        three_ones: Literal[300, 1000] | None = None,
        timer: Timer | None = None,
        computers: Range[int, 0, 9] = 0,
    ) -> None:
        changes = {"target": target, "opening": opening, "three_ones": three_ones}
        await self._run(interaction, lambda reply: self._start.start(reply, rules, changes, timer, computers))

    @app_commands.command(description=mark("Race: everyone plays at once"))
    @app_commands.describe(rules=RULES, turns=mark("Turns for each player"), minutes=mark("How long it stays open"))
    @app_commands.autocomplete(rules=_any_rules)
    async def race(
        self,
        interaction: Interaction,
        rules: str | None = None,
        turns: Range[int, 1, 20] = RACE_TURNS,
        minutes: Range[int, 1, 1440] = RACE_MINUTES,
    ) -> None:
        await self._run(interaction, partial(self._races.start, named=rules, turns=turns, minutes=minutes))

    @app_commands.command(description=mark("Play today's dice, the same for all"))
    async def daily(self, interaction: Interaction) -> None:
        await self._run(interaction, self._daily.play)

    @app_commands.command(description=mark("Take a seat in this game"))
    async def join(self, interaction: Interaction) -> None:
        await self._run(interaction, self._contest_fallback.wrap(self._seats.join, "join"))

    @app_commands.command(description=mark("Bring the board back down"))
    async def board(self, interaction: Interaction) -> None:
        await self._run(interaction, self._contest_fallback.wrap(self._seats.board, "board"))

    @app_commands.command(description=mark("Find or resume your games"))
    async def games(self, interaction: Interaction) -> None:
        await self._run(interaction, self._games.show)

    @app_commands.command(description=mark("Give up your seat: a loss in play"))
    async def leave(self, interaction: Interaction) -> None:
        await self._run(interaction, self._contest_fallback.wrap(self._seats.leave, "leave"))

    @app_commands.command(description=mark("Remove a player from the game"))
    @app_commands.describe(player=mark("Who to remove"))
    async def kick(self, interaction: Interaction, player: discord.User) -> None:
        await self._run(interaction, self._contest_fallback.wrap(partial(self._seats.kick, player=player), "other"))

    @app_commands.command(description=mark("End this channel's game early"))
    async def end(self, interaction: Interaction) -> None:
        await self._run(interaction, self._contest_fallback.wrap(self._seats.end, "end"))

    @app_commands.command(name="break", description=mark("Finish this game another time"))
    async def take_break(self, interaction: Interaction) -> None:
        await self._run(interaction, self._contest_fallback.wrap(self._seats.take_break, "other"))

    @app_commands.command(description=mark("Learn to play, and what scores"))
    @app_commands.describe(rules=RULES)
    @app_commands.autocomplete(rules=_any_rules)
    async def rules(self, interaction: Interaction, rules: str | None = None) -> None:
        await self._run(interaction, self._contest_fallback.wrap(partial(self._lessons.teach, named=rules), "other"))

    @app_commands.command(description=mark("See what a throw scores"))
    @app_commands.describe(dice=mark("The faces, such as 1 2 4 5 5 5"), rules=RULES)
    @app_commands.autocomplete(rules=_any_rules)
    async def score(self, interaction: Interaction, dice: str, rules: str | None = None) -> None:
        await self._run(interaction, partial(self._lessons.score, dice=dice, named=rules))

    @app_commands.command(description=mark("See who is best here"))
    @app_commands.describe(
        board=mark("What to rank by"), period=mark("How far back"), rules=mark("The preset, for fewest turns")
    )
    @app_commands.choices(
        board=[Choice(name=board.title, value=key) for key, board in boards.BOARDS.items()],
        period=[Choice(name=name, value=str(key)) for key, name in boards.PERIODS.items()],
        rules=[Choice(name=PRESET_NAMES[name], value=name) for name in TIMED_PRESETS],
    )
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = "all", rules: str | None = None
    ) -> None:
        await self._run(interaction, partial(self._league.leaderboard, board=board, period=period, preset=rules))

    @app_commands.command(description=mark("See a player's record and rating"))
    @app_commands.describe(player=mark("Whose, if not your own"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self._run(interaction, partial(self._league.stats, player=player or interaction.user))

    @app_commands.command(description=mark("Try your own mistakes again"))
    async def train(self, interaction: Interaction) -> None:
        await self._run(interaction, self._coach.train)

    @app_commands.command(description=mark("List and export your games"))
    async def history(self, interaction: Interaction) -> None:
        await self._run(interaction, self._history.show)

    @app_commands.command(description=mark("Get a score sheet to print"))
    @app_commands.describe(
        paper=mark("The paper's size"),
        rules=RULES,
        game=mark("Fill it in from a finished game"),
        language=mark("The sheet's language"),
    )
    @app_commands.choices(
        paper=[Choice(name=mark("A4"), value="a4"), Choice(name=mark("Letter"), value="letter")],
        language=[Choice(name=catalogues.name(code), value=code) for code in catalogues.CODES],
    )
    @app_commands.autocomplete(rules=_any_rules, game=_own_games)
    async def sheet(
        self,
        interaction: Interaction,
        paper: str = "a4",
        rules: str | None = None,
        game: str | None = None,
        language: str | None = None,
    ) -> None:
        await self._run(
            interaction, partial(self._history.sheet, paper=paper, named=rules, game=game, language=language)
        )

    @app_commands.command(description=mark("See, export or delete your data"))
    async def privacy(self, interaction: Interaction) -> None:
        await self._run(interaction, self._privacy.show)
