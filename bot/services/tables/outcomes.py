"""What follows from delivering a table, or from failing to: time given back, a game closed, a computer's turn."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.alarms import AlarmClock, Alarms
from bot.chat.background import Work
from bot.chat.reply import Reply
from bot.chat.shards import serves
from bot.chat.time import now
from bot.delivery.presenter import Presenter
from bot.delivery.view import Outcome
from bot.game.refusals import Refusal
from bot.services.announcements import Announcements
from bot.services.tables import keys
from bot.services.tables.computers import Computers
from bot.services.tables.deadlines import Deadlines
from bot.services.tables.sessions import Sessions
from bot.store import games
from bot.store.database import Database
from bot.table import ending
from bot.table.table import Change, Table

log = logging.getLogger(__name__)

GIVE_UP_SECONDS = 30 * 86_400  # on showing an end that nobody has come back for


@dataclass
class TableOutcomes:
    client: discord.AutoShardedClient
    database: Database
    sessions: Sessions
    presenter: Presenter[Table]
    deadlines: Deadlines
    computers: Computers
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        # As alarms, so that they are tried again if the database fails.
        self._abandoning = Alarms(self.alarm_clock, self.abandon, ignores_wrong_clock=True)
        self._retiring = Alarms(self.alarm_clock, self._retire, ignores_wrong_clock=True)
        self.announcements.table_changed.listen(self._on_table_changed)
        self.announcements.table_delivered.listen(self._on_delivered)
        self.announcements.picture_drawn.listen(self._on_picture_drawn)

    def _on_table_changed(self, before: Table | None, change: Change) -> None:
        if serves(self.client, change.table.venue.guild):
            self.presenter.request_update(change.table.id)

    async def _on_picture_drawn(self, table_id: int, key: str, reply: Reply | None) -> None:
        self.presenter.reopen(table_id, key)
        await self.presenter.deliver(table_id, reply)

    def _on_delivered(self, outcome: Outcome[Table]) -> Work | None:
        table = outcome.state
        view = outcome.view
        live = keys.live(table, view)
        failures = {reason for key, reason in outcome.failed.items() if key != keys.NOTICE}
        never_seen = "private" in failures and not keys.posted_pages(view)
        if "gone" in failures or never_seen:
            self._abandoning.set_now(table.id)
        elif not table.over:
            self.computers.play(table, view.reply)
            return self.deadlines.on_delivered(
                table, [each for each in outcome.delivered if each.key == live], view.reply
            )
        elif not table.layout.is_public:
            self.sessions.forget(table.id)
        elif outcome.complete or now() - table.deadline > GIVE_UP_SECONDS:
            self._retiring.set_now(table.id)
        return None

    async def abandon(self, table_id: int) -> None:
        """Close a game whose channel can no longer be played in, without trying to tell it."""
        with suppress(Refusal):  # it has been deleted
            async with self.presenter.batch(table_id, None):
                table = await self.sessions.change(table_id, ending.abandon, *games.mark_shown(table_id))
                await self._retire(table_id)  # if it was over already, that change wrote nothing
                self.presenter.forget(table_id)
            log.info("Game %d was closed, because channel %d is closed to the bot.", table.id, table.venue.channel)

    async def _retire(self, table_id: int) -> None:
        """Store that a game's end has been shown, and drop the table from the cache."""
        await self.database.write(*games.mark_shown(table_id))
        self.sessions.forget(table_id)
