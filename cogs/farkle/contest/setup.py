"""/farkle race and daily, their buttons, and the messages of contests and mornings."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.contest.contest import FINISH_GRACE_SECONDS, RACE_MINUTES, RACE_TURNS
from bot.words.language import mark
from cogs.farkle.contest.daily import DailyCommands
from cogs.farkle.contest.night_event import NightEvents
from cogs.farkle.contest.race import RaceCommands
from cogs.farkle.rules.lookup import ANY_RULES, RulesLookup
from cogs.parts import Group, Parts

LOOKING_FOR_A_GAME = ("join", "board", "leave", "kick", "end", "break", "rules")


def setup(parts: Parts, farkle: Group) -> None:
    lookup = RulesLookup(parts.sessions, parts.servers, parts.contests)
    contests = parts.contests
    timers = parts.settings.timers
    races = RaceCommands(
        contests,
        parts.seasons,
        parts.servers,
        parts.actions,
        parts.cards,
        parts.transport,
        FINISH_GRACE_SECONDS if timers else 0,
    )
    races.add_routes(parts.router)
    parts.router.before_commands |= {f"farkle {name}": races.repost_deleted_cards for name in LOOKING_FOR_A_GAME}
    dailies = DailyCommands(parts.database, contests, parts.dailies, parts.servers, parts.actions)
    dailies.add_routes(parts.router)
    parts.cogs.append(
        NightEvents(
            parts.client,
            parts.database,
            parts.servers,
            parts.nights,
            parts.pacer,
            parts.languages,
            parts.alarm_clock,
            parts.announcements,
        )
    )

    @farkle.command(description=mark("Race: everyone plays at once"))
    @app_commands.describe(rules=ANY_RULES, turns=mark("Turns for each player"), minutes=mark("How long it stays open"))
    @app_commands.autocomplete(rules=parts.router.completer(lookup.suggest))
    async def race(
        interaction: Interaction,
        rules: str | None = None,
        turns: Range[int, 1, 20] = RACE_TURNS,
        minutes: Range[int, 1, 1440] = RACE_MINUTES,
    ) -> None:
        await parts.router.command(interaction, partial(races.start, named=rules, turns=turns, minutes=minutes))

    @farkle.command(description=mark("Play today's dice, the same for all"))
    async def daily(interaction: Interaction) -> None:
        await parts.router.command(interaction, dailies.play)
