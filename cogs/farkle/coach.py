"""Hint and Review."""

from functools import partial

from bot.game.refusal import Refusal
from bot.render import coach as words
from bot.store import games
from bot.strategy import coach
from bot.strategy.review import decisions
from bot.table.sitting import require_turn
from cogs.farkle.summary import judged_exactly, solution
from cogs.layout import Address
from cogs.reply import Reply


async def hint(reply: Reply, address: Address) -> None:
    bot = reply.bot
    table = await bot.sessions.load(reply.channel, address.game)
    game = require_turn(table, reply.user, address.step)
    if not table.hints_on:
        raise Refusal("Hints are off in this game. The host can allow them in the next lobby.")
    solved = solution(bot, game)
    moves = await bot.chores.compute(partial(coach.advise, game, solved), user=reply.user)
    await reply.private(words.hint(game, moves, bot.faces, exact=coach.is_exact(game, solved)))


async def review(reply: Reply, address: Address) -> None:
    bot = reply.bot
    table = await bot.sessions.load(reply.channel, address.game)
    seat = next((index for index, player in enumerate(table.players) if player.user == reply.user), None)
    if seat is None or not table.game or not table.over:
        raise Refusal("Review is for those who played this game. Press Rematch to play one of your own.")
    history, solved = await games.events(bot.database, table.id), solution(bot, table.game)
    judged = await bot.chores.compute(partial(decisions, history, solved), user=reply.user)
    own = [decision for decision in judged if decision.game.turn.seat == seat]
    await reply.private(words.review(table.game, own, bot.faces, exact=judged_exactly(table.game, solved)))


CLICKS = {"hint": hint, "review": review}
