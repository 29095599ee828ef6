"""The check's report."""

from collections.abc import Iterator, Sequence

import discord

from bot.chat.call_log import CallLog
from bot.chat.components import BLUE, GOLD, card
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.words import permissions
from bot.words.language import Language, mark
from bot.words.markup import channel_link, dotted, lines
from cogs.admin.check import bug_report
from cogs.admin.check.probe import Findings, Results
from cogs.admin.voice import MAX_NAMED_CHANNELS, Readiness

MAX_TEXT_LENGTH = 4000  # Discord's limit for a message
FAULTS = {
    "send": mark("❌ {kind}: Discord refused to send it, with code {code}."),
    "edit": mark("❌ {kind}: Discord refused to edit it, with code {code}."),
    "read": mark("❌ {kind}: Discord refused to show it to me again, with code {code}."),
    "delete": mark("❌ {kind}: I could not delete it. Please delete it yourself."),
    "unspoken": mark("❌ {kind}: it was sent, but not spoken."),
    "timeout": mark("❌ {kind}: the check ran out of time. Try again."),
    "stale": mark("❌ {kind}: Discord kept an earlier edit instead of the last."),
    "id": mark("❌ {kind}: Discord lost or changed the number that tells me which throws it shows."),
    "custom_id": mark("❌ {kind}: Discord lost or changed a button."),
    "content": mark("❌ {kind}: Discord lost or changed some of its text."),
}


def screen(found: Findings, reply: Reply) -> Screen:
    """Build the check's report, in gold if it shows a failure or warning.

    The results are truncated so that the bug report block fits whole.
    """
    say = reply.say
    channel = reply.interaction.channel
    results = (
        say("## 🩺 What works in this channel"),
        say("**In answer to a click**"),
        *_route_lines(found.by_click, say),
        say("**Unasked, as turn timers do**"),
        *_route_lines(found.unasked, say),
        _advice(found, reply),
        say("**Everything else**"),
        *_rate_limit_lines(found.calls, say),
        _voice(found.voice, say) if found.voice else None,
        *(f"❌ {warning}" for warning in found.warnings),
        *_emoji_and_thread_lines(found, reply),
        found.event_note,
    )
    block = lines(
        say("-# For a bug report, paste this. It holds no token, name or id."),
        bug_report.block(found, channel.type if channel else None),
    )
    report = _truncate(results, MAX_TEXT_LENGTH - _utf16_length(block), say)
    return Screen([card(GOLD if "❌" in report or "⚠️" in report else BLUE, report, block)])


def _route_lines(results: Results, say: Language) -> Iterator[str]:
    """Yield the report's lines for one route: which samples worked, and each fault."""
    for fault, met in results.items():
        kinds = dotted(*(sample.name for sample in met))
        if not fault:
            yield f"✅ {kinds}"
            if any(sample.burst for sample in met):
                yield say("✅ After a burst of edits, Discord kept the last, with its text, buttons and ids.")
        elif fault.kind in ("send", "edit", "read") and not fault.status:
            yield say("❌ {kind}: Discord did not answer. Try again.", kind=kinds)
        else:
            yield say(FAULTS[fault.kind], kind=kinds, code=str(fault.code))


def _advice(found: Findings, reply: Reply) -> str | None:
    """Return a sentence on how to fix the faults that were found, or None if there is nothing to suggest."""
    say = reply.say
    channel = reply.interaction.channel
    if not found.unasked:
        return say("❌ Only my commands were added to this server. Add me with the link that my host has.")
    if not any([*found.by_click, *found.unasked]):
        return None
    if found.lacking:
        return say("Give me {permissions}.", permissions=permissions.listing(found.lacking, say))
    if isinstance(channel, discord.Thread) and channel.is_private():
        return say("Mention me here, to add me to this private thread.")
    return None


def _rate_limit_lines(calls: CallLog, say: Language) -> Iterator[str]:
    """Yield how often Discord answered 429 and how long its slowest answer took, or nothing if it had no calls."""
    if limited := calls.statuses[429]:
        yield say.plural(
            "⚠️ Discord told me to slow down {count} time (429). Games may lag here.",
            "⚠️ Discord told me to slow down {count} times (429). Games may lag here.",
            limited,
        )
    elif calls.statuses:
        yield say("✅ Discord never told me to slow down (429).")
    if calls.statuses:  # the demo makes no HTTP calls
        yield say("⏱️ Its slowest answer took {milliseconds} ms.", milliseconds=round(calls.slowest * 1000))


def _voice(voice: Readiness, say: Language) -> str:
    """Return one line on whether voice can work. The settings warnings say what to fix."""
    if not voice.channels:
        return say("❌ Voice is on, but I see no voice channel in this server.")
    if not (voice.installed and voice.intent and voice.open):
        return say("❌ Voice cannot work yet.")
    named = say.listing(map(channel_link, voice.open[:MAX_NAMED_CHANNELS]))
    return say("✅ Voice should work in {channels}. I did not join to try it.", channels=named)


def _emoji_and_thread_lines(found: Findings, reply: Reply) -> Iterator[str]:
    """Yield whether the emojis are uploaded and, in a text channel, any permissions that threads would need and the bot
    lacks.
    """
    say = reply.say
    if found.has_emojis:
        yield say("✅ My emojis are uploaded.")
    else:
        yield say("❌ Some of my emojis could not be uploaded, so plain ones stand in. My host's log says why.")
    allowed = reply.interaction.app_permissions
    missing = permissions.missing(allowed, ["create_public_threads", "send_messages_in_threads"], say)
    if missing and isinstance(reply.interaction.channel, discord.TextChannel):
        yield say("-# A thread per game would need {permissions}.", permissions=missing)


def _truncate(results: Sequence[str | None], room: int, say: Language) -> str:
    """Join the lines. If they exceed `room`, drop lines from the end and add a note that says so."""
    rest = say("❌ The rest does not fit. See the block below, and `/farkle-admin settings`.")
    shown = lines(*results)
    kept = len(results)
    while kept and _utf16_length(shown) > room:
        kept -= 1
        shown = lines(*results[:kept], rest)
    return shown


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # an emoji may count as two
