"""Making a change from a button on a lobby or a board."""

from bot.game.refusal import Refusal, Stale
from bot.sessions import Decide
from bot.table.sitting import Sitting
from bot.table.table import Table
from cogs.farkle.stage import Stage
from cogs.layout import Address
from cogs.reply import Reply


async def move(stage: Stage, reply: Reply, address: Address, decide: Decide) -> Table:
    """Make a change that is refused unless its button is current. A stale click mends the board it was on."""

    def adopt(sitting: Sitting) -> None:
        sitting.table.clicked_on(reply.message)
        sitting.table.active = sitting.now
        decide(sitting)

    def follow(sitting: Sitting) -> None:
        sitting.table.message = max(sitting.table.message, reply.message)

    try:
        return await stage.act(reply.channel, address.game, adopt, reply)
    except Refusal as refusal:
        table = await stage.bot.sessions.load(reply.channel, address.game)
        if table.game and not isinstance(refusal, Stale):
            raise  # but a lobby's buttons carry no step, so any refusal there may come of an old picture
        if reply.message > table.message and not table.over:  # a crash left two boards, and people watch the lower
            table = await stage.bot.sessions.change(reply.channel, address.game, follow)
        if table.message != reply.message:
            raise
        await stage.show(table, reply)
        if table.game and table.game.step != address.step and not table.over:
            return table  # a double tap: the redraw says it all, and a notice would push the board away
        raise
