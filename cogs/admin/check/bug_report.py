"""The block that a host pastes into a bug report. It is never translated, and holds no token, name or id."""

import platform
from importlib.metadata import version

import aiohttp
import discord

from bot import __version__
from bot.words.markup import lines
from cogs.admin.check.probe import Fault, Findings, Results
from cogs.admin.voice import Readiness


def block(found: Findings, channel: discord.ChannelType | None) -> str:
    """Return the check's findings as an English code block for a bug report."""
    statuses = ", ".join(f"{status} x{count}" for status, count in sorted(found.calls.statuses.items()))
    return lines(
        "```",
        f"faarkle {__version__}",
        f"Python {platform.python_version()}, {platform.system()}",
        f"discord.py {discord.__version__}, aiohttp {aiohttp.__version__}",
        f"channel: {channel}",
        f"lacking: {', '.join(found.lacking)}" if found.lacking else None,
        *_route_lines("click", found.by_click),
        *(_route_lines("unasked", found.unasked) or ["unasked: commands-only"]),
        f"HTTP: {statuses}" if statuses else None,
        f"slowest: {found.calls.slowest:.2f} s" if statuses else None,
        f"emojis: {'ok' if found.has_emojis else 'missing'}",
        f"voice: {_voice(found.voice) if found.voice else 'off'}",
        "```",
    )


def _route_lines(name: str, results: Results) -> list[str]:
    return [f"{name} {_result(fault)}: {', '.join(each.key for each in met)}" for fault, met in results.items()]


def _result(fault: Fault | None) -> str:
    """Return "ok" if there is no fault, or else "FAILED" with its kind and any HTTP status and error code."""
    if not fault:
        return "ok"
    return f"FAILED {fault.kind}" + (f" (HTTP {fault.status}, code {fault.code})" if fault.status else "")


def _voice(voice: Readiness) -> str:
    packages = f"davey {version('davey')}, PyNaCl {version('PyNaCl')}" if voice.installed else "packages=missing"
    return f"{packages}, intent={'on' if voice.intent else 'off'}, channels={len(voice.open)}/{voice.channels}"
