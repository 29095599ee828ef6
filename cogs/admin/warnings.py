"""Warnings about the server settings that cannot work at present."""

import discord

from bot.chat import access
from bot.chat.reply import Reply
from bot.table.server import Server
from bot.words import permissions
from bot.words.markup import channel_link
from cogs.admin import voice, zones


async def for_settings(server: Server, reply: Reply) -> list[str]:
    """Return a sentence for each of the server's settings that cannot work at present."""
    say = reply.say
    here = reply.interaction.app_permissions
    found = []
    if zones.ignores_summer_time(server.calendar.zone):
        found.append(say("That time zone ignores summer time. Type your city or country to follow the clocks."))
    if server.morning and (morning := await _morning_post_warning(server.morning, reply)):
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


async def _morning_post_warning(channel: int, reply: Reply) -> str | None:
    """Return a warning if the morning post's channel is deleted or the bot cannot post there, and otherwise None."""
    match await access.posting_obstacle(reply.interaction.client, reply.guild, channel):
        case "gone":
            return reply.say("The morning post's channel has been deleted. Choose another with `morning`.")
        case "forbidden":
            return reply.say("I cannot post in {channel}, so there is no morning post.", channel=channel_link(channel))
        case None:
            return None


def for_missing_permissions(channel: int, reply: Reply) -> str | None:
    """Return a sentence naming the permissions that games need and the bot lacks in a channel.

    Return None if it lacks none, or if its permissions there are unknown.
    """
    here = channel == reply.channel
    allowed = (
        reply.interaction.app_permissions
        if here
        else access.permissions(reply.interaction.client, reply.guild, channel)
    )
    in_thread = here and isinstance(reply.interaction.channel, discord.Thread)
    needed = (
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "attach_files",
        "send_tts_messages",
    )
    if allowed is None or not (lacking := permissions.missing(allowed, needed, reply.say)):
        return None
    return reply.say("In {channel} I lack {permissions}.", channel=channel_link(channel), permissions=lacking)
