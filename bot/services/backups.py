"""A verified backup each day, and the removal of old ones. Days are UTC's."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from discord.ext import commands

from bot.chat.time import now
from bot.services.alarms import AlarmClock, Alarms
from bot.store import opening
from bot.store.address import file_path, is_postgres
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)
DAY = 86_400
PAST_MIDNIGHT = 40 * 60  # off the hour, when contests close and mornings are posted
RETRY = 3600  # a backup reads everything, so a failed one is not repeated at the alarm clock's pace


class Backups(commands.Cog):
    def __init__(self, database: Database, address: str, days: int, alarm_clock: AlarmClock) -> None:
        self._database = database
        self._address = address
        self._days = days
        self._lock = asyncio.Lock()
        self._alarms = Alarms(alarm_clock, self._on_alarm)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        if self._days and shard == 0:  # so that one process makes them, however many share the database
            self._alarms.set_now(0)

    async def _on_alarm(self, key: int) -> None:
        began = now()
        today = datetime.fromtimestamp(began, UTC).date()
        beside = Path("faarkle.db") if is_postgres(self._address) else file_path(self._address)
        path = Path(f"{beside.absolute()}.daily.{today}")
        self._alarms.set(key, began - began % DAY + DAY + PAST_MIDNIGHT)
        async with self._lock:
            try:
                try:
                    await self._back_up(path)
                finally:
                    await asyncio.to_thread(_remove_old, path, today, self._days)
            except (StoreError, OSError) as error:
                log.error("The daily backup %s failed, and will be tried again in an hour. %s", path, error)
                self._alarms.set(key, now() + RETRY)

    async def _back_up(self, path: Path) -> None:
        if not await asyncio.to_thread(path.exists):
            rows = await opening.backup(self._database, path)
            log.info("Backed up %s rows to %s, and verified them.", f"{rows:,}", path)


def _remove_old(todays: Path, today: date, days: int) -> None:
    """The newest is spared, so that a database which can no longer be copied does not lose its last good copy."""
    made = {}
    for file in todays.parent.iterdir():
        if file.stem == todays.stem:
            with suppress(ValueError):  # not one of ours
                made[date.fromisoformat(file.suffix[1:])] = file
    for day in sorted(day for day in made if day <= today)[:-1]:  # a later date came from a wrong clock
        if (today - day).days >= days:
            made[day].unlink()
