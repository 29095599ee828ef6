"""A verified backup each day, and the removal of the oldest. Days are UTC's."""

import asyncio
import logging
import shutil
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from discord.ext import commands

from bot.alarms import AlarmClock, Alarms
from bot.chat.time import now
from bot.services.announcements import Announcements
from bot.settings import Settings
from bot.store import copies, opening
from bot.store.address import is_postgres
from bot.store.copies import Copy
from bot.store.database import Damaged, Database, StoreError

log = logging.getLogger(__name__)

DAY = 86_400
SECONDS_PAST_MIDNIGHT = 40 * 60  # off the hour, when contests close and mornings are posted
RETRY_SECONDS = 3600  # a backup reads everything, so a failed one is not repeated at the alarm clock's pace
DEFAULT_BACKUPS_KEPT = 3
RESERVED_BYTES = 16_000_000  # four times the largest SQLite log; a tenth of the database is left free too


def number_kept(settings: Settings) -> int:
    """Return how many daily backups to keep: the configured number, or else a default.

    The default is 0 for PostgreSQL, whose server has its own backups and whose clients often have no lasting disk.
    """
    if settings.backup_days is not None:
        return settings.backup_days
    return 0 if is_postgres(settings.database) else DEFAULT_BACKUPS_KEPT


class Backups(commands.Cog):
    def __init__(self, database: Database, kept: int, alarm_clock: AlarmClock, announcements: Announcements) -> None:
        self._database = database
        self._kept = kept
        self._lock = asyncio.Lock()
        self._alarms = Alarms(alarm_clock, self._on_alarm)
        self._skipped_on: date | None = None
        self._damage_reported = False
        self._checked_on: date | None = None
        self._is_sound = cache(Copy.is_sound)  # cleared daily, since a check reads the whole file
        announcements.woke_up.listen(self._on_woke_up)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if self._kept and shard == 0:  # so that one process makes them, however many share the database
            self._alarms.set_now(0)

    def _on_woke_up(self, since: int) -> None:
        if self._alarms:
            self._alarms.set_now(0)

    async def _on_alarm(self, key: int) -> None:
        """Make today's backup if there is no sound one, remove old copies, and set the next alarm."""
        began = now()
        today = datetime.fromtimestamp(began, UTC).date()
        home = self._database.base_path
        path = copies.daily_path(home, today)
        self._alarms.set(key, began - began % DAY + DAY + SECONDS_PAST_MIDNIGHT)
        async with self._lock:
            if self._checked_on != today:
                self._checked_on = today
                self._is_sound.cache_clear()
            try:
                if self._skipped_on != today and not await asyncio.to_thread(self._has_daily, today):
                    await self._back_up(path, today)
                dailies = await asyncio.to_thread(self._dailies, today)
                await asyncio.to_thread(_remove, dailies[self._kept :])
                await asyncio.to_thread(
                    _remove_upgrade_copies, home, datetime.fromtimestamp(began, UTC), self._is_sound
                )
            except Damaged:
                await self._report_damage()
            except (StoreError, OSError) as error:
                log.error("The daily backup %s failed, and will be tried again in an hour. %s", path, error)
                self._alarms.set(key, now() + RETRY_SECONDS)

    def _dailies(self, today: date) -> list[Path]:
        """List the daily backups in the order that they are worth keeping: the sound ones first, then by newness."""
        found = [copy for copy in copies.find(self._database.base_path, today) if copy.kind == "daily"]
        return [copy.path for copy in sorted(found, key=self._is_sound, reverse=True)]

    def _has_daily(self, today: date) -> bool:
        found = copies.find(self._database.base_path, today)
        return any(copy.kind == "daily" and copy.made.date() == today and self._is_sound(copy) for copy in found)

    async def _report_damage(self) -> None:
        """Log that the database is damaged and that backups have stopped. Only the first call logs."""
        if not self._damage_reported:
            self._damage_reported = True
            damage = await asyncio.to_thread(opening.damaged_error, self._database.base_path)
            log.error("No backup is made or removed until this is mended. %s", damage)

    async def _back_up(self, path: Path, today: date) -> None:
        """Write a verified backup, removing older ones if the disk is short of room.

        Skip today's if that is not enough.
        """
        self._database.before_write()  # or this could be a backup of a file that has taken the database's place
        size = await self._database.size()
        needed = size + size // 10 + RESERVED_BYTES
        dailies = await asyncio.to_thread(self._dailies, today)
        to_evict = await asyncio.to_thread(_backups_to_evict, path.parent, needed, dailies)
        if to_evict is None:
            self._skipped_on = today
            log.warning("Today's backup is skipped, to leave room for play: it needs %d MB free.", needed / 1e6 + 1)
            return
        if path in dailies and path not in to_evict:  # today's, which is unsound
            to_evict.append(path)
        if to_evict:
            await opening.check_integrity(self._database)  # the backup checks too, but only after these have gone
            await asyncio.to_thread(_remove, to_evict)
        rows = await opening.backup(self._database, path)
        if path in dailies:
            self._is_sound.cache_clear()  # it holds the verdict on the file that this one replaced
        log.info("Backed up %s rows to %s, and verified them.", f"{rows:,}", path)


def _remove_upgrade_copies(home: Path, moment: datetime, is_sound: Callable[[Copy], bool]) -> None:
    """Remove the old copies made before upgrades, which hold the data of people who have since deleted it."""
    found = copies.find(home, moment.date())
    for copy in found:
        if not copy.is_before_upgrade or moment - copy.made < timedelta(days=copies.UPGRADE_COPY_DAYS):
            continue
        if any(other.kind == "daily" and other.made > copy.made and is_sound(other) for other in found):
            copy.path.unlink()
            log.info(
                "Removed %s, since a copy made before an upgrade is kept for %d days, and there is a newer backup.",
                copy.path,
                copies.UPGRADE_COPY_DAYS,
            )


def _backups_to_evict(folder: Path, needed: int, best_first: list[Path]) -> list[Path] | None:
    """List the backups to remove, from the end of `best_first`, so that `needed` bytes are free. The best stays.

    Return None if removing all the others would not be enough.
    """
    free = shutil.disk_usage(folder).free
    spare = [file for file in best_first[1:] if file.stat().st_dev == folder.stat().st_dev]
    to_evict = []
    while free < needed and spare:
        to_evict.append(spare.pop())
        free += to_evict[-1].stat().st_size
    return to_evict if free >= needed else None


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink()
