"""Coming and going by command: join, leave, kick, end, and finding the board again."""

from contextlib import suppress

import discord

from bot.client.failures import FAILURES
from bot.game.refusal import Stale
from bot.render import board as words
from bot.render.text import literal
from bot.sessions import Decide
from bot.table import clock
from bot.table.sitting import Sitting
from bot.table.table import Table
from cogs.farkle.stage import Stage
from cogs.layout import GOLD, GREY, Address, Screen, button, card, row
from cogs.reply import Reply


async def board(stage: Stage, reply: Reply) -> None:
    await stage.show(await stage.bot.sessions.load(reply.channel, None), reply, repost=True)


async def _announce(stage: Stage, reply: Reply, decide: Decide, news: str) -> None:
    """Change the channel's game, and tell the channel unless the turn's own record will."""
    told = False

    def change(sitting: Sitting) -> None:
        nonlocal told
        table, untold = sitting.table, sitting.table.untold
        decide(sitting)
        told = table.untold != untold and not table.quiet
        table.active = sitting.now
        if not table.game:
            clock.wind(table, sitting.now)

    table = await stage.bot.sessions.change(reply.channel, None, change)
    if table.quiet:
        await reply.private(news)
    elif not told:
        with suppress(*FAILURES):  # the board matters more than the news
            await reply.post(Screen(text=news, silent=True))
    await stage.show(table, reply)


async def join(stage: Stage, reply: Reply) -> None:
    news = f"👋 **{literal(reply.player.name)}** has joined the game."
    await _announce(stage, reply, lambda sitting: sitting.join(reply.player), news)


async def leave(stage: Stage, reply: Reply) -> None:
    news = f"🚪 **{literal(reply.player.name)}** has left the game."
    await _announce(stage, reply, lambda sitting: sitting.leave(reply.user), news)


async def kick(stage: Stage, reply: Reply, player: discord.abc.User) -> None:
    news = f"🚪 **{literal(player.display_name)}** was removed from the game."
    await _announce(stage, reply, lambda sitting: sitting.kick(reply.user, player.id, moderator=reply.moderator), news)


async def end(stage: Stage, reply: Reply) -> None:
    sessions = stage.bot.sessions
    table = await sessions.change(
        reply.channel, None, lambda sitting: sitting.end(reply.user, moderator=reply.moderator)
    )
    if table.over:
        await stage.show(table, reply, fresh=True)
    else:
        await reply.post(_vote(table))


async def agree(stage: Stage, reply: Reply, address: Address) -> None:
    def decide(sitting: Sitting) -> None:
        if sitting.game.round != address.step:
            raise Stale("That offer lapsed when its round ended. Use /farkle end to ask again.")
        sitting.agree(reply.user)

    table = await stage.bot.sessions.change(reply.channel, address.game, decide)
    with suppress(*FAILURES):
        await reply.edit(_vote(table))
    if table.over:
        await stage.show(table, reply)


def _vote(table: Table) -> Screen:
    if table.over or not table.game:
        return Screen([card(GREY, "✋ Everyone agreed to end the game.")])
    offer = button("Agree", Address("agree", table.id, table.game.round), discord.ButtonStyle.danger)
    return Screen([card(GOLD, words.vote(table, table.game), row(offer))], silent=table.quiet)


CLICKS = {"agree": agree}
