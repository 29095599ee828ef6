"""Typed publish-and-subscribe events, which are announced after the change that they describe is committed."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

from bot.chat.background import BackgroundTasks, Work
from bot.chat.reply import Reply
from bot.contest.contest import Contest
from bot.delivery.view import Outcome
from bot.store.database import StoreError
from bot.table.table import Change, ContestRef, Record, Table

Details = TypeVarTuple("Details")


class Announcement(Generic[*Details]):
    """One kind of event, with its listeners.

    A listener is called at once. If it returns a coroutine, that runs as a background task.
    """

    def __init__(self, background: BackgroundTasks) -> None:
        self._background = background
        self._listeners: list[Callable[[*Details], Work | None]] = []

    def listen(self, listener: Callable[[*Details], Work | None]) -> None:
        self._listeners.append(listener)

    def announce(self, *details: *Details) -> None:
        """Call every listener with these details.

        A listener's exception is reported, and never raised to the caller.
        """
        for listener in self._listeners:
            try:
                if work := listener(*details):
                    self._background.start(work)
            except Exception as error:  # what happened is stored, and must not seem to have failed
                self._background.report(error)


class Announcements:
    def __init__(self, background: BackgroundTasks) -> None:
        # A move outside a contest: the table as it was, or None if it is new, and the change.
        self.table_changed = Announcement[Table | None, Change](background)
        # A table outside a contest has been opened, started, suspended, resumed or ended.
        self.phase_changed = Announcement[Table](background)
        # The database refused a move on a table outside a contest, or did not answer.
        self.save_failed = Announcement[Table, StoreError](background)
        # An entrant's turn or game has ended: their table, its contest, and the turn if there was one.
        self.entry_changed = Announcement[Table, ContestRef, Record | None](background)
        # A presenter has updated the messages of a table, of a contest, or of a server's mornings.
        self.table_delivered = Announcement[Outcome[Table]](background)
        self.contest_delivered = Announcement[Outcome[Contest]](background)
        self.posts_delivered = Announcement[Outcome[int]](background)
        # A picture is ready for a table's message: the table, the message's key, and a reply that may reach it.
        self.picture_drawn = Announcement[int, str, Reply | None](background)
        # A bust in this contest is ready to be told to its channel.
        self.shout_ready = Announcement[int](background)
        self.contest_changed = Announcement[Contest](background)
        # A write to this contest or one of its entries got no answer, and so may have been stored.
        self.contest_in_doubt = Announcement[int](background)
        # A game has been queued in the database, for the process that serves it to redraw.
        self.redraw_pending = Announcement[()](background)
        # Someone in this server has been hidden or shown again, or has deleted their data.
        self.hidden_changed = Announcement[int](background)
        # A contest's places are final, or a season's title is, in this server or chat.
        self.places_settled = Announcement[int](background)
        # This server's weekly night may have been set, moved, turned off or advanced by a week.
        self.night_changed = Announcement[int](background)
        # A manager has saved this server's settings.
        self.settings_changed = Announcement[int](background)
        self.person_erased = Announcement[()](background)
        # The process was suspended, or the wall clock jumped either way: when it was last known to be running.
        self.woke_up = Announcement[int](background)
        # Players can reach a shard again, or for the first time since the start.
        self.outage_over = Announcement[int](background)
