"""The one line that marks a milestone, at the end of a game or a daily."""

from collections.abc import Sequence

from bot.league import progress
from bot.league.progress import BestDaily, BestTurn, DailyScore, FirstOverPar, FirstWin, Streak
from bot.league.results import has_standard_scoring
from bot.league.story import SeatStory
from bot.store.database import Database
from bot.store.progress import bests_before
from bot.table.table import Finished, Table
from bot.words import players
from bot.words.computers import COMPUTERS
from bot.words.language import Language


async def of_table(
    database: Database, table: Table, end: Finished, runs: Sequence[SeatStory], say: Language
) -> str | None:
    """Return a line for the first milestone that a player reached in this game, in order of place, or None."""
    game = end.game
    if not runs or game.winner is None:
        return None
    for seat in game.standings:
        if not table.players[seat].user or game.seats[seat].gone:
            continue
        before = await bests_before(database, table.venue.guild, table.players[seat].user, table.id)
        best_turn = runs[seat].best_turn if has_standard_scoring(game.rules) else 0
        name = players.name(table, seat, say)
        match progress.table_milestone(best_turn, table.computers if seat == game.winner else [], before):
            case FirstWin(over=over):
                rivals = say.listing(say(COMPUTERS[character].name) for character in over)
                return say("🌟 {name}: a first win over {rivals}!", name=name, rivals=rivals)
            case BestTurn(points=points):
                return say("🌟 {name}: a personal best, with a turn of **{points}**!", name=name, points=points)
    return None


def of_daily(today: DailyScore, earlier: Sequence[DailyScore], say: Language) -> str | None:
    """Return a line for the milestone that today's daily reached, or None."""
    match progress.daily_milestone(today, earlier):
        case Streak(days=days):
            return say.plural("🌟 **{count} day** in a row!", "🌟 **{count} days** in a row!", days)
        case FirstOverPar():
            return say("🌟 Your first day over par!")
        case BestDaily(old=old):
            return say("🌟 A personal best! Your best was {points}.", points=old)
        case None:
            return None


def ended_streak(today: DailyScore, earlier: Sequence[DailyScore], say: Language) -> str | None:
    """Return a welcome back if today's daily follows a broken streak, or None."""
    if not (days := progress.ended_streak(today, earlier)):
        return None
    return say.plural(
        "Welcome back! Your last streak reached {count} day, and a new one starts today.",
        "Welcome back! Your last streak reached {count} days, and a new one starts today.",
        days,
    )
