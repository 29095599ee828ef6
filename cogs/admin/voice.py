"""What stands between a server and a FAARKLE in its voice channels."""

import discord

from bot.chat import voice
from bot.chat.reply import Reply
from bot.words import permissions
from bot.words.markup import channel_link

MOST_NAMED = 5


def obstacles(reply: Reply) -> list[str]:
    say = reply.say
    server = reply.interaction.client.get_guild(reply.guild)
    found = []
    if not voice.installed():
        found.append(say("I cannot speak yet: whoever hosts me must install the `voice` extra, and restart me."))
    if not server:
        return [*found, say("Only my commands were added to this server. Add me with the link that my host has.")]
    closed: dict[str, list[discord.VoiceChannel]] = {}
    for channel in server.voice_channels:
        if lacking := permissions.missing(
            channel.permissions_for(server.me), ["view_channel", "connect", "speak"], say
        ):
            closed.setdefault(lacking, []).append(channel)
    for lacking, channels in closed.items():
        named = say.listing(channel_link(channel.id) for channel in channels[:MOST_NAMED])
        found.append(say("To yell in {channels}, I need {permissions} there.", channels=named, permissions=lacking))
    return found
