"""Checking whether the bot can yell in a server's voice channels."""

from typing import NamedTuple

import discord

from bot.chat import voice
from bot.chat.reply import Reply
from bot.words import permissions
from bot.words.markup import channel_link

MAX_NAMED_CHANNELS = 5


class Readiness(NamedTuple):
    installed: bool
    intent: bool
    channels: int  # how many voice channels the server has
    open: list[int]  # those that the bot could join and speak in


def readiness(reply: Reply) -> Readiness:
    client = reply.interaction.client
    server = client.get_guild(reply.guild)
    channels = server.voice_channels if server else []
    usable = [channel.id for channel in channels if voice.may_speak(channel) and not voice.is_full(channel)]
    return Readiness(voice.installed(), client.intents.voice_states, len(channels), usable)


def obstacles(reply: Reply) -> list[str]:
    """Return a sentence for each problem that keeps the bot out of this server's voice channels."""
    say = reply.say
    server = reply.interaction.client.get_guild(reply.guild)
    found = []
    if not voice.installed():
        found.append(say("I cannot speak yet: whoever hosts me must install the `voice` extra, and restart me."))
    elif not reply.interaction.client.intents.voice_states:  # the extra came after the bot had started
        found.append(say("I cannot speak yet: whoever hosts me must restart me."))
    if not server:
        return found
    closed: dict[str, list[discord.VoiceChannel]] = {}
    for channel in server.voice_channels:
        if lacking := permissions.missing(
            channel.permissions_for(server.me), ["view_channel", "connect", "speak"], say
        ):
            closed.setdefault(lacking, []).append(channel)
    for lacking, channels in closed.items():
        named = say.listing(channel_link(channel.id) for channel in channels[:MAX_NAMED_CHANNELS])
        found.append(say("To yell in {channels}, I need {permissions} there.", channels=named, permissions=lacking))
    if full := [channel for channel in server.voice_channels if voice.may_speak(channel) and voice.is_full(channel)]:
        named = say.listing(channel_link(channel.id) for channel in full[:MAX_NAMED_CHANNELS])
        found.append(
            say("There is no room for me in {channels}. Raise the user limit, or give me Move Members.", channels=named)
        )
    return found
