"""Notes for a manager on why Farkle night has no Discord event, or a wrong one."""

from contextlib import suppress

import discord

from bot.chat import access, scheduled_events
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.contest import night_event
from bot.contest.night import Night
from bot.table.server import Server
from bot.words import permissions


def _guild(reply: Reply) -> discord.Guild | None:
    """Return the reply's server, or None unless the bot is in it and knows its own roles."""
    guild = reply.interaction.client.get_guild(reply.guild)
    return guild if guild and guild.me else None


def _missing_permission(reply: Reply) -> str | None:
    """Return the translated name of Create Events if the bot is known to lack it."""
    guild = _guild(reply)
    if guild and not scheduled_events.may_create(guild):
        return permissions.listing(["create_events"], reply.say)
    return None


def permission(reply: Reply) -> str | None:
    """Return what Create Events would add, if the bot lacks it."""
    if not (missing := _missing_permission(reply)):
        return None
    return reply.say(
        "-# 📅 Give my role **{permission}**, and a Farkle night that everyone can see becomes a Discord event, which "
        "reminds those who are interested.",
        permission=missing,
    )


def stuck(server: Server, reply: Reply) -> str | None:
    """Return a warning if the bot has made an event, and has since lost the permission to change it."""
    missing = _missing_permission(reply)
    if not (missing and night_event.current(server, now())):
        return None
    return reply.say("⚠️ Without **{permission}** I cannot move or remove its Discord event.", permission=missing)


async def why_none(night: Night, server: Server, reply: Reply) -> str | None:
    """Return why the next night has no event, or None if no reason is known."""
    guild = _guild(reply)
    with suppress(*FAILURES):
        if guild and not await access.is_public(guild, night.channel_id):
            return reply.say("-# 📅 It has no Discord event, since not everyone can see that channel.")
    if night.due < server.no_event_until:
        return reply.say("-# 📅 It has no Discord event, since someone deleted the one for that week.")
    return permission(reply)
