"""Counting the yells at a FAARKLE, and forgetting who yelled soon after the game."""

from dataclasses import dataclass

from bot.alarms import AlarmClock, Alarms
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.services.announcements import Announcements
from bot.store import boards, yells
from bot.store.database import Database, Duplicate
from bot.table import highlights
from bot.table.refusals import AlreadyYelled, OwnBust, TooLateToYell
from bot.table.table import Table

GRACE_SECONDS = 600  # how long after a game ends people may still yell


@dataclass
class Yells:
    database: Database
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        self._alarms = Alarms(self.alarm_clock, self._close)
        self.announcements.phase_changed.listen(self._on_phase_changed)
        self.announcements.outage_over.listen(Alarms(self.alarm_clock, self._catch_up).set_now)

    async def add(self, table: Table, page: int, reply: Reply) -> None:
        """Store a user's yell at the FAARKLE on a page.

        Raise a Refusal if it is too late, the FAARKLE is their own, or they have already yelled at it.
        """
        records = await yells.bust_records(self.database, table.id, page)
        if not records or (table.over and now() >= await self._closing_time(table.id)):
            raise TooLateToYell
        seat = next((at for at, player in enumerate(table.players) if player.user == reply.user), yells.SPECTATOR)
        if any(record.turn.seat == seat and highlights.is_human_bust(record) for record in records):
            raise OwnBust
        try:
            await self.database.write(yells.add(table.id, page, reply.user, seat, reply.name, reply.interaction.id))
        except Duplicate:
            raise AlreadyYelled from None

    async def _closing_time(self, game: int) -> int:
        return await boards.end_time(self.database, game) + GRACE_SECONDS

    def _on_phase_changed(self, table: Table) -> None:
        if table.over and table.game and table.game.farkles and table.layout.is_public:
            self._alarms.set(table.id, now() + GRACE_SECONDS)

    async def _catch_up(self, shard: int) -> None:
        """Schedule the closing of yells for the finished games that an earlier process left open."""
        for game in await yells.games_to_close(self.database):
            self._alarms.set(game, min(await self._closing_time(game), now() + GRACE_SECONDS))

    async def _close(self, game: int) -> None:
        await self.database.write(*yells.close(game))
