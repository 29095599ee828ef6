"""What one run of the check found."""

from dataclasses import dataclass

from bot.chat.call_log import CallLog
from cogs.admin.check.probe import Results
from cogs.admin.voice import Readiness


@dataclass(frozen=True)
class Findings:
    by_click: Results
    unasked: Results  # empty in a server without the bot
    calls: CallLog
    lacking: list[str]  # the permissions that the samples need in this channel
    has_emojis: bool
    voice: Readiness | None  # if the server has voice on
    warnings: list[str]  # about its settings, in the reader's language
