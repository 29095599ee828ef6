"""Making a change from a button on a lobby or a board."""

from bot.game.refusal import Stale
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

    try:
        return await stage.act(reply.channel, address.game, adopt, reply)
    except Stale:
        table = await stage.bot.sessions.load(reply.channel, address.game)
        if table.message != reply.message:
            raise
        await stage.show(table, reply)
        if table.game and table.game.step != address.step and not table.over:
            return table  # a double tap: the redraw says it all, and a notice would push the board away
        raise
