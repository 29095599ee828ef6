"""What follows from showing a table, or from failing to: time given back, a game closed, a computer's turn."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.shards import serves
from bot.chat.time import now
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.tables import keys
from bot.services.tables.computers import Computers
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.sessions import Sessions
from bot.showing.presenter import Presenter
from bot.showing.showing import Outcome
from bot.store import games
from bot.store.database import Database
from bot.table import ending
from bot.table.table import Change, Table

log = logging.getLogger(__name__)

GIVE_UP = 30 * 86_400  # on an end that nobody has come back for


@dataclass
class TableOutcomes:
    client: discord.AutoShardedClient
    database: Database
    sessions: Sessions
    presenter: Presenter
    deadlines: Deadlines
    computers: Computers
    announcements: Announcements

    def __post_init__(self) -> None:
        self.announcements.table_changed.listen(self._on_table_changed)
        self.presenter.listeners.append(self._on_outcome)

    def _on_table_changed(self, before: Table | None, change: Change) -> None:
        if serves(self.client, change.table.venue.guild):
            self.presenter.changed(change.table.id)

    async def _on_outcome(self, outcome: Outcome) -> None:
        with suppress(Refusal):  # it has been deleted
            await self._follow(await self.sessions.get(outcome.showing.id), outcome)

    async def _follow(self, table: Table, outcome: Outcome) -> None:
        failures = {why for key, why in outcome.failed.items() if key != keys.NOTICE}
        never_seen = "private" in failures and not keys.posted_pages(outcome.showing)
        if "gone" in failures or never_seen:
            await self.abandon(table.id)
        elif table.over:
            # It may have ended while an earlier state was being shown.
            end_shown = table.venue.private or outcome.showing.is_final(keys.live(table, outcome.showing))
            if (outcome.complete and end_shown) or now() - table.deadline > GIVE_UP:
                await self._retire(table)
        else:
            live = keys.live(table, outcome.showing)
            for shown in outcome.shown:
                if shown.key == live:
                    await self.deadlines.on_shown(table, shown, outcome.reply)
            self.computers.play(table, outcome.reply)

    async def abandon(self, table_id: int) -> None:
        """Close a game whose channel can no longer be played in, without trying to tell it."""
        async with self.presenter.answering(table_id, None) as showing:
            table = await self.sessions.change(table_id, ending.abandon)
            await self.database.write(*games.mark_shown(table_id))
            showing.restore({})
        log.info("Game %d was closed, because channel %d is closed to the bot.", table.id, table.venue.channel)

    async def _retire(self, table: Table) -> None:
        if not table.venue.private:
            await self.database.write(*games.mark_shown(table.id))
        self.sessions.forget(table.id)
