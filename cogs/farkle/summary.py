"""Looking back over a finished game, off the event loop."""

import logging

from bot.client.farkle_bot import FarkleBot
from bot.game.state import Game
from bot.league.story import story
from bot.render import charts
from bot.store import games, league
from bot.store.database import StoreError
from bot.strategy import review, solver
from bot.strategy.plan import Floats
from bot.table.table import Table
from cogs.farkle.screens import Summary

log = logging.getLogger(__name__)


def solution(bot: FarkleBot, game: Game) -> Floats | None:
    """Give the solved table for a game if it is ready, and have it made if not. Practice needs none."""
    return None if game.practice else bot.solutions.get(game.rules)


def judged_exactly(game: Game, solved: Floats | None) -> bool:
    return game.practice or (len(game.seats) == 2 and solver.is_exact(game.rules) and solved is not None)


async def summarise(bot: FarkleBot, table: Table, game: Game) -> Summary:
    """Work out the chart, the highlights and each player's form. The result is shown even if this fails."""
    if not game.thrown:
        return Summary()
    try:
        history, solved = await games.events(bot.database, table.id), solution(bot, game)

        def work() -> Summary:
            runs = story(history)
            chart = charts.race([player.name for player in table.players], runs, game.rules)
            return Summary(runs, review.forms(history, solved), judged_exactly(game, solved), chart)

        summary = await bot.chores.compute(work)
        await league.add_forms(bot.database, table.id, summary.forms)
    except Exception as error:
        log.error("Game %d could not be summed up: %s", table.id, error, exc_info=not isinstance(error, StoreError))
        return Summary()
    return summary
