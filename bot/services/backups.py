"""A verified backup each day, and the removal of the oldest. Days are UTC's."""

import asyncio
import logging
import shutil
from datetime import UTC, date, datetime
from pathlib import Path

from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.chat.time import now
from bot.services.announcements import Announcements
from bot.settings import Settings
from bot.store import copies, opening
from bot.store.address import is_postgres
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

DAY = 86_400
PAST_MIDNIGHT = 40 * 60  # off the hour, when contests close and mornings are posted
RETRY = 3600  # a backup reads everything, so a failed one is not repeated at the alarm clock's pace
USUALLY_KEPT = 3
ROOM_FOR_PLAY = 16_000_000  # bytes, besides a tenth of the database: four times what SQLite lets its log grow to


def number_kept(settings: Settings) -> int:
    """A PostgreSQL server has backups of its own, and its clients often have no lasting disk."""
    if settings.backup_days is not None:
        return settings.backup_days
    return 0 if is_postgres(settings.database) else USUALLY_KEPT


class Backups(commands.Cog):
    def __init__(self, database: Database, kept: int, alarm_clock: AlarmClock, announcements: Announcements) -> None:
        self._database = database
        self._kept = kept
        self._lock = asyncio.Lock()
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._skipped_on: date | None = None
        announcements.woke_up.listen(self._on_woke_up)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if self._kept and shard == 0:  # so that one process makes them, however many share the database
            self._alarms.set_now(0)

    def _on_woke_up(self, since: int) -> None:
        if self._alarms:
            self._alarms.set_now(0)

    async def _on_alarm(self, key: int) -> None:
        began = now()
        today = datetime.fromtimestamp(began, UTC).date()
        path = copies.daily(self._database.home, today)
        self._alarms.set(key, began - began % DAY + DAY + PAST_MIDNIGHT)
        async with self._lock:
            try:
                if self._skipped_on != today and not await asyncio.to_thread(path.exists):
                    await self._back_up(path, today)
                await asyncio.to_thread(_remove, copies.dailies(self._database.home, today)[self._kept :])
            except (StoreError, OSError) as error:
                log.error("The daily backup %s failed, and will be tried again in an hour. %s", path, error)
                self._alarms.set(key, now() + RETRY)

    async def _back_up(self, path: Path, today: date) -> None:
        self._database.before_write()  # or this could be a backup of a file that has taken the database's place
        size = await self._database.size()
        needed = size + size // 10 + ROOM_FOR_PLAY
        if not await asyncio.to_thread(_make_room, path.parent, needed, copies.dailies(self._database.home, today)):
            self._skipped_on = today
            log.warning("Today's backup is skipped, to leave room for play: it needs %d MB free.", needed / 1e6 + 1)
            return
        rows = await opening.backup(self._database, path)
        log.info("Backed up %s rows to %s, and verified them.", f"{rows:,}", path)


def _make_room(folder: Path, needed: int, newest_first: list[Path]) -> bool:
    """Remove the oldest backups if that frees enough, but never the newest. Say whether there is room."""
    free = shutil.disk_usage(folder).free
    spare = newest_first[1:]
    going = []
    while free < needed and spare:
        going.append(spare.pop())
        free += going[-1].stat().st_size
    if free >= needed:
        _remove(going)
    return free >= needed


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink()
