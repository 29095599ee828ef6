"""The one alarm clock, for everything that is due at a time. Times are Unix seconds, by the wall clock."""

import asyncio
import heapq
import itertools
import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from bot.chat.background import BackgroundTasks, Work
from bot.chat.time import clock_error, now
from bot.store.database import IntegrityError, StoreError

log = logging.getLogger(__name__)
# The event loop's own clock stands still while the host sleeps, and ignores a clock that is set.
MAX_SLEEP_SECONDS = 900
WRONG_CLOCK_POLL_SECONDS = 1
CLOCK_JUMP_SECONDS = 10  # a larger drift or delay means that the process was suspended, or the clock was set
RETRY_SECONDS = 10  # while the database or the gateway is down


class _Alarm(NamedTuple):
    due: int
    number: int  # keeps equal times in order
    owner: "Alarms"
    key: int


class AlarmClock:
    """The scheduler that runs every service's alarms from one timer.

    Unless `running`, as in the demo, time stands still and only an alarm that is already due rings. While the machine's
    clock is far from Discord's, only alarms with `ignores_wrong_clock` ring. After a suspension or a jump of the clock,
    `woke_up` is called with the last time at which the process was known to be running.
    """

    def __init__(
        self,
        background: BackgroundTasks,
        woke_up: Callable[[int], object],
        short_sleep: Callable[[float], Work] = asyncio.sleep,
        *,
        running: bool = True,
    ) -> None:
        self._background = background
        self._woke_up = woke_up
        self._short_sleep = short_sleep  # for sleeps of a few seconds
        self._running = running
        self._heap: list[_Alarm] = []  # alarms that were cancelled or set again stay until they reach the top
        self._numbers = itertools.count()
        self._timer: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._wakes_at = 0
        self._slept_at = 0
        self._slept_at_monotonic = 0.0
        self._held: list[_Alarm] = []
        self._held_since = 0
        self._closed = False

    def close(self) -> None:
        """Cancel the pending timer and mark the clock as closed."""
        self._closed = True
        if self._timer:
            self._timer.cancel()

    def add(self, due: int, owner: "Alarms", key: int) -> None:
        """Queue an alarm, and reschedule the timer if need be."""
        heapq.heappush(self._heap, _Alarm(due, next(self._numbers), owner, key))
        timer_is_soon_enough = self._timer and due >= self._wakes_at
        if timer_is_soon_enough and _is_set(self._heap[0]) and not self._has_jumped():
            return
        self._report_lost_time()
        self._schedule_wake()

    def check(self) -> None:
        """Ring the alarms that are due, if the wall clock has jumped since the timer was set."""
        if self._timer and self._has_jumped():
            self._wake()

    def _has_jumped(self) -> bool:
        """Return whether the wall clock and the monotonic clock have drifted apart since the timer was set."""
        by_wall_clock = now() - self._slept_at
        by_monotonic_clock = time.monotonic() - self._slept_at_monotonic
        return abs(by_wall_clock - by_monotonic_clock) > CLOCK_JUMP_SECONDS

    def _schedule_wake(self) -> None:
        """Replace the timer with one for the earliest alarm, or with none if there is nothing to wait for."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._heap and not _is_set(self._heap[0]):
            heapq.heappop(self._heap)
        dues = [alarm.due for alarm in self._heap[:1]]
        if self._held:
            dues.append(now() + WRONG_CLOCK_POLL_SECONDS)
        if not dues or self._closed:
            return
        if min(dues) > now() and not self._running:
            return
        self._slept_at = now()
        self._slept_at_monotonic = time.monotonic()
        seconds = min(max(min(dues) - self._slept_at, 0), MAX_SLEEP_SECONDS)
        self._wakes_at = self._slept_at + seconds
        if 0 < seconds < RETRY_SECONDS:
            self._timer = asyncio.create_task(self._wake_after_short_sleep(seconds))
        else:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._wake)

    async def _wake_after_short_sleep(self, seconds: int) -> None:
        await self._short_sleep(seconds)
        self._wake()

    def _wake(self) -> None:
        """Start the work of every alarm that is due, and schedule the next wake."""
        self._report_lost_time()
        self._hold_while_clock_is_wrong()
        while self._heap and self._heap[0].due <= now():
            alarm = heapq.heappop(self._heap)
            if self._held_since and not alarm.owner.ignores_wrong_clock:
                self._held.append(alarm)
            elif _is_set(alarm):
                self._background.start(alarm.owner.ring(alarm.key))
        self._schedule_wake()

    def _report_lost_time(self) -> None:
        """Cancel the timer, and call `woke_up` if the process was suspended or the clock jumped.

        This comes before any alarm rings, so that no turn times out unseen.
        """
        if not self._timer:
            return
        self._timer.cancel()
        self._timer = None
        if self._has_jumped() or now() - self._wakes_at > CLOCK_JUMP_SECONDS:
            self._woke_up(self._slept_at)

    def _hold_while_clock_is_wrong(self) -> None:
        """Start holding alarms back if the machine's clock is wrong, and queue them again once it is right."""
        if clock_error():
            self._held_since = self._held_since or now()
        elif since := self._held_since:
            self._held_since = 0
            self._woke_up(since)
            while self._held:
                heapq.heappush(self._heap, self._held.pop())


def _is_set(alarm: _Alarm) -> bool:
    """Return whether a queued alarm still stands, and has not been cancelled or set to another time."""
    return alarm.owner.due(alarm.key) == alarm.due


class Alarms:
    """One service's alarms, at most one for each key.

    When one is due, `work` is called with its key. The work is retried if the database fails.
    """

    def __init__(self, clock: AlarmClock, work: Callable[[int], Work], *, ignores_wrong_clock: bool = False) -> None:
        self.ignores_wrong_clock = ignores_wrong_clock  # only for work that deletes, closes and settles nothing
        self._clock = clock
        self._work = work
        self._due: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._due)

    def __contains__(self, key: int) -> bool:
        return key in self._due

    def due(self, key: int) -> int | None:
        return self._due.get(key)

    def set(self, key: int, due: int) -> None:
        """Set the key's alarm for the Unix time `due`, replacing any that it has."""
        if self._due.get(key) != due:
            self._due[key] = due
            self._clock.add(due, self, key)

    def set_now(self, key: int) -> None:
        self.set(key, now())

    def set_to_retry(self, key: int) -> None:
        """Set the key's alarm for RETRY_SECONDS from now."""
        self.set(key, now() + RETRY_SECONDS)

    def cancel(self, key: int) -> None:
        self._due.pop(key, None)

    def ring(self, key: int) -> Work:
        """Remove the key's alarm, and return the coroutine that does its work."""
        del self._due[key]
        return self._run(key)

    async def _run(self, key: int) -> None:
        """Run the work for this key, and schedule a retry if the database fails.

        A plain IntegrityError is raised instead, as a retry would not help.
        """
        try:
            await self._work(key)
        except StoreError as error:
            if type(error) is IntegrityError:
                raise  # unlike a Conflict or a Duplicate, it would only happen again
            log.error("%s %s will be tried again.", error, getattr(self._work, "__qualname__", "It"))
            self.set_to_retry(key)
