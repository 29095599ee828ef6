"""Sending, editing and deleting the check's sample messages, and what was found by doing so."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import discord

from bot.chat.call_log import CallLog, use_own_webhook_locks
from bot.chat.failures import FAILURES
from cogs.admin.check.readback import Difference, differences
from cogs.admin.check.samples import Sample
from cogs.admin.voice import Readiness

Step = Literal["send", "edit", "read", "delete"]


class Fault(NamedTuple):
    kind: Step | Difference | Literal["unspoken", "timeout"]  # a step is the one that failed
    status: int = 0  # of HTTP, if Discord refused the step
    code: int = 0  # Discord's own


Results = dict[Fault | None, list[Sample]]  # the samples that met each fault, and under None those that met none


@dataclass
class Probe:
    """Tries sample messages by one route: an interaction's follow-ups, or posts in the channel."""

    samples: Sequence[Sample]
    send: Callable[..., Awaitable[Any]]
    fetch: Callable[[int], Awaitable[discord.Message]] | None = None  # needed by a sample with a burst
    _faults: dict[str, list[Fault]] = field(default_factory=dict)
    _stopped: bool = False

    async def run(self) -> None:
        use_own_webhook_locks()  # so that the report can be sent while a call stalls
        for sample in self.samples:
            if not self._stopped:
                self._faults[sample.key] = await self._try_sample(sample)

    def stop(self) -> Results:
        """Start no more samples, and return the results so far. A sample under way still deletes its message."""
        self._stopped = True
        results: Results = {}
        for sample in self.samples:
            faults = self._faults.get(sample.key, [Fault("timeout")])
            if not faults:
                results.setdefault(None, []).append(sample)
            for fault in faults:
                results.setdefault(fault, []).append(sample)
        return results

    async def _try_sample(self, sample: Sample) -> list[Fault]:
        """Send, edit and delete a sample, and return the faults that this met."""
        try:
            message = await self.send(**sample.screen.to_send() | {"silent": not sample.screen.spoken})
        except FAILURES as error:
            return [_fault_from_error("send", error)]
        try:
            faults = await self._edit(sample, message)
        finally:
            undeleted = await _delete(message)
        return faults + undeleted

    async def _edit(self, sample: Sample, message: discord.Message) -> list[Fault]:
        """Edit a sent sample, fetch it again if it has a burst of edits, and return the faults that this met."""
        try:
            for screen in sample.burst or [sample.screen]:
                await message.edit(**screen.to_edit())
        except FAILURES as error:
            return [_fault_from_error("edit", error)]
        if sample.screen.spoken and not message.tts:
            return [Fault("unspoken")]
        if not (sample.burst and self.fetch):
            return []
        try:
            kept = await self.fetch(message.id)
        except FAILURES as error:
            return [_fault_from_error("read", error)]
        versions = [screen.cards for screen in (sample.screen, *sample.burst)]
        return [Fault(kind) for kind in differences(versions, [dict(part.to_dict()) for part in kept.components])]


async def _delete(message: discord.Message) -> list[Fault]:
    """Delete a message, with one retry. Return a list of the fault, or an empty list on success."""
    with suppress(*FAILURES):
        await message.delete()
        return []
    try:  # again, since discord.py does not retry a reset connection
        with suppress(discord.NotFound):
            await message.delete()
    except FAILURES as error:
        return [_fault_from_error("delete", error)]
    return []


def _fault_from_error(step: Step, error: BaseException) -> Fault:
    return Fault(step, error.status, error.code) if isinstance(error, discord.HTTPException) else Fault(step)


@dataclass(frozen=True)
class Findings:
    """What one run of the check found."""

    by_click: Results
    unasked: Results  # empty in a server without the bot
    calls: CallLog
    lacking: list[str]  # the permissions that the samples need in this channel
    has_emojis: bool
    voice: Readiness | None  # if the server has voice on
    warnings: list[str]  # about its settings, in the reader's language
    event_note: str | None  # what Create Events would add, if the bot lacks it
