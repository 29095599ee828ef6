"""Sending the commands and the emojis to Discord at startup. Slow or failed uploads continue in the background."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.alarms import AlarmClock, Alarms
from bot.chat import commands
from bot.chat.background import BackgroundTasks, Work
from bot.chat.failures import FAILURES, backoff_seconds, describe_failure, is_transient
from bot.chat.time import now
from bot.store import meta
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)
MAX_BACKOFF_SECONDS = 300
STARTUP_TIMEOUT_SECONDS = 10  # a rate limit on emojis can last an hour, which the start must not wait for


@dataclass
class Publisher:
    tree: commands.Tree
    database: Database
    background: BackgroundTasks
    alarm_clock: AlarmClock

    async def publish(self, wanted: commands.SyncState, upload_emojis: Callable[[], Work]) -> None:
        """Sync the commands and upload the emojis. Return when both are done, or after STARTUP_TIMEOUT_SECONDS."""
        jobs: dict[str, Callable[[], Work]] = {"commands": partial(self._sync, wanted), "emojis": upload_emojis}
        async with self.database.exclusive_lock():
            tasks = {asyncio.create_task(self._run_with_retry(name, job)): name for name, job in jobs.items()}
            for task in tasks:
                self.background.track(task)
            # They are not cancelled: discord.py would forget the limit, or never lift a global one.
            _, slow = await asyncio.wait(tasks, timeout=STARTUP_TIMEOUT_SECONDS)
        for task in slow:
            log.info("Discord is slow to take the %s, so the bot starts while they are sent.", tasks[task])

    async def _run_with_retry(self, name: str, job: Callable[[], Work], failures: int = 0) -> None:
        """Run a job, and schedule a retry with backoff if it fails in a way that may pass. Log any failure."""
        try:
            await job()
        except (*FAILURES, StoreError) as error:
            if is_transient(error) or isinstance(error, StoreError):
                wait = backoff_seconds(failures + 1, longest=MAX_BACKOFF_SECONDS)
                log.warning("The %s could not be sent (%s). Trying again in %d s.", name, describe_failure(error), wait)
                Alarms(self.alarm_clock, partial(self._run_with_retry, name, job), ignores_wrong_clock=True).set(
                    failures + 1, now() + wait
                )
            else:
                log.warning("Discord refused the %s (%s). Restart to try again.", name, error)

    async def _sync(self, wanted: commands.SyncState) -> None:
        """Send the commands to Discord, unless they are the same as last time and Discord still lists them."""
        last = await self._last_synced()
        if last == wanted and await commands.are_registered(self.tree, wanted.test_server):
            return
        if last.test_server and last.test_server != wanted.test_server:
            await commands.remove_from_server(self.tree, last.test_server)
        await self._save_synced(commands.SyncState("", wanted.test_server))  # a call that fails may still have arrived
        if await commands.sync(self.tree, wanted.test_server):
            await self._save_synced(wanted)

    async def _last_synced(self) -> commands.SyncState:
        server = await meta.read(self.database, "test server")
        return commands.SyncState(await meta.read(self.database, "commands"), int(server) if server else None)

    async def _save_synced(self, synced: commands.SyncState) -> None:
        server = str(synced.test_server or "")
        await self.database.write(meta.upsert("commands", synced.fingerprint), meta.upsert("test server", server))
