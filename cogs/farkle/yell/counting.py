"""Counting the yells at a FAARKLE, and forgetting who yelled soon after the game."""

from dataclasses import dataclass
from functools import partial

from bot.alarms import AlarmClock, Alarms
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.services.announcements import Announcements
from bot.services.tables.sessions import Sessions
from bot.store import boards, yells
from bot.store.database import Database, Duplicate, Statement
from bot.table import checks, headlines, highlights, play
from bot.table.refusals import AlreadyYelled, NothingToYellAt, OwnBust, TooLateToYell
from bot.table.table import Record, Table

GRACE_SECONDS = 600  # how long after a game ends people may still yell


@dataclass
class Yells:
    database: Database
    sessions: Sessions
    alarm_clock: AlarmClock
    announcements: Announcements

    def __post_init__(self) -> None:
        self._alarms = Alarms(self.alarm_clock, self._close)
        self.announcements.phase_changed.listen(self._on_phase_changed)
        self.announcements.outage_over.listen(Alarms(self.alarm_clock, self._catch_up).set_now)

    async def add_on_page(self, table: Table, page: int, reply: Reply) -> None:
        """Store a user's yell at the FAARKLE that a finished page shows, which is its worst.

        Raise a Refusal if it is too late, the FAARKLE is their own, or they have already yelled at it.
        """
        bust = highlights.worst_bust(await yells.bust_records(self.database, table.id, page))
        if not bust or (table.over and now() >= await self._closing_time(table.id)):
            raise TooLateToYell
        await self._add(table, bust, reply)

    async def add_in_round(self, table: Table, step: int, reply: Reply) -> None:
        """Store a user's yell at the FAARKLE that headed a round's card at `step`.

        Raise a Refusal if none did, it is their own, or they have already yelled at it.
        """
        headline = headlines.latest(table, checks.in_play(table).game, step)
        if not (headline and headline.bust):
            raise NothingToYellAt
        await self._add(table, headline.bust, reply, yells.open_page(table.id, headline.bust.page))

    async def _add(self, table: Table, bust: Record, reply: Reply, *first: Statement) -> None:
        """Store a yell, in one transaction after the statements `first`."""
        seat = next((at for at, player in enumerate(table.players) if player.user == reply.user), yells.SPECTATOR)
        if seat == bust.turn.seat:
            raise OwnBust
        if reply.user in await yells.names(self.database, table.id, bust):
            raise AlreadyYelled
        yell = yells.add(table.id, bust, reply.user, seat, reply.name, reply.interaction.id)
        try:
            await self.database.write(*first, yell)
        except Duplicate:  # a double tap
            raise AlreadyYelled from None
        if table.all_at_once and not table.over and play.unmarked_bust(table, bust.farkles):
            await self.sessions.change(table.id, partial(play.mark_yelled, bust=bust.farkles))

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
