"""Which of a server's settings cannot work as things stand."""

import discord

from bot.chat import access
from bot.chat.reply import Reply
from bot.table.server import Server
from bot.words import permissions
from bot.words.markup import channel_link
from cogs.admin import voice, zones

NEEDED = ("view_channel", "send_messages", "attach_files", "send_tts_messages")


async def about(server: Server, reply: Reply) -> list[str]:
    say = reply.say
    here = reply.interaction.app_permissions
    found = []
    if zones.ignores_summer_time(server.calendar.zone):
        found.append(say("That time zone ignores summer time. Type your city or country to follow the clocks."))
    if server.morning and (morning := await _morning(server.morning, reply)):
        found.append(morning)
    in_channel = isinstance(reply.interaction.channel, discord.TextChannel)
    lacking = permissions.missing(here, ["create_public_threads", "send_messages_in_threads"], say)
    if server.threads and in_channel and lacking:
        found.append(say("A thread per game needs {permissions}, which I lack here.", permissions=lacking))
    if server.spoken and (lacking := permissions.missing(here, ["send_tts_messages"], say)):
        found.append(say("A spoken FAARKLE needs {permissions}, which I lack here.", permissions=lacking))
    if reply.bot_is_missing and (server.morning or server.voice):
        found.append(say("Only my commands were added to this server. Add me with the link that my host has."))
    return [*found, *(voice.obstacles(reply) if server.voice else ())]


async def _morning(channel: int, reply: Reply) -> str | None:
    match await access.obstacle(reply.interaction.client, reply.guild, channel):
        case "gone":
            return reply.say("The morning post's channel has been deleted. Choose another with `morning`.")
        case "forbidden":
            return reply.say("I cannot post in {channel}, so there is no morning post.", channel=channel_link(channel))
        case None:
            return None


def lacking_in(channel: int, reply: Reply) -> str | None:
    """Say which of the permissions that games use the bot lacks in a channel."""
    allowed = reply.interaction.app_permissions
    there = access.permissions(reply.interaction.client, reply.guild, channel)
    if channel != reply.channel and there is not None:  # a hidden channel's are empty, and so false
        allowed = there
    if not (lacking := permissions.missing(allowed, NEEDED, reply.say)):
        return None
    return reply.say("In {channel} I lack {permissions}.", channel=channel_link(channel), permissions=lacking)
