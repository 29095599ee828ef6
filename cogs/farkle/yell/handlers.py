"""What pressing Yell does."""

from dataclasses import dataclass

from bot.chat.reply import Reply
from bot.delivery.presenter import Presenter
from bot.services.tables import keys
from bot.services.tables.actions import Actions
from bot.table import highlights, revisions
from bot.table.table import Table
from cogs.farkle.yell.buttons import LATEST_BUST, Yell
from cogs.farkle.yell.counting import Yells


@dataclass
class YellButton:
    actions: Actions
    presenter: Presenter[Table]
    yells: Yells

    async def press(self, reply: Reply, pressed: Yell) -> None:
        """Count a yell, and redraw the message that it was on, however old that is."""
        table = await self.actions.table(reply, pressed.table)
        if reply.revision is not None and not table.over:  # only a round's card has both Yell and a revision
            await self.yells.add_in_round(table, revisions.step(reply.revision), reply)
            await self.actions.redraw(reply, table)
            return
        page = highlights.latest_bust_page(table) if pressed.page == LATEST_BUST else pressed.page
        await self.yells.add_on_page(table, page, reply)
        if pressed.on == "board" and not table.over:
            await self.actions.redraw(reply, table)
            return
        known = (await self.presenter.view(table.id)).key_of(reply.message)
        key = known or (keys.ONLY_MESSAGE if pressed.on == "board" else keys.of_page(page))
        self.presenter.reopen(table.id, key, reply.message)
        await self.presenter.deliver(table.id, reply)
