"""Making a change from a button on a lobby or a board."""

from contextlib import suppress

from bot.client.farkle_bot import now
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
        table, page, told = sitting.table, sitting.table.page, len(sitting.table.untold)
        # A current button proves that its message is the board, even if a crash kept that from being saved.
        if (table.message, table.shown) != (reply.message, page):
            table.message, table.shown = reply.message, page
            table.untold = table.untold if table.quiet else table.untold[told:]
        table.active = now()
        decide(sitting)

    try:
        return await stage.act(reply.channel, address.game, adopt, reply)
    except Stale:
        with suppress(Refusal):
            table = await stage.bot.sessions.load(reply.channel, address.game)
            if table.message == reply.message:
                await stage.show(table, reply)
        raise
