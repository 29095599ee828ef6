"""A server's settings as a private message, which every admin command ends with."""

import discord
from discord import ChannelType, ui

from bot.game.refusal import Refusal
from bot.render import lobby, rules
from bot.render.text import dotted, lines, literal
from bot.table.server import MOST_CHANNELS, MOST_SAVED, Server
from cogs.layout import BLUE, Address, Screen, card, row
from cogs.reply import Reply

_PLAYABLE = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice, ChannelType.stage_voice]


def require_manager(reply: Reply) -> None:
    """Check in code too, since menus have no gate of Discord's."""
    if not (reply.guild and reply.interaction.permissions.manage_guild):
        raise Refusal("Only someone with Manage Server can change this server's Farkle settings.")


def screen(server: Server, news: str = "") -> Screen:
    switch = {True: "on", False: "off"}
    settings = lines(
        "## ⚙️ Farkle on this server",
        f"Rules: **{dotted(rules.title(server.rules), rules.finish(server.rules))}**",
        f"Timer: **{lobby.TIMERS[server.timer]}**",
        f"A thread per game: **{switch[server.threads]}**",
        f"Spoken FAARKLE: **{switch[server.spoken]}**",
        f"Quiet mode: **{switch[server.quiet]}**",
        f"Leaderboards count from: **{f'<t:{server.since_time}:f>' if server.since_time else 'the first game'}**",
        f"Saved rules ({len(server.saved)} of {MOST_SAVED}): {', '.join(map(literal, server.saved)) or 'none'}",
        f"Games start in: {', '.join(f'<#{channel}>' for channel in server.channels) or '**any channel**'}",
    )
    channels: ui.ChannelSelect[ui.LayoutView] = ui.ChannelSelect(
        custom_id=str(Address("channels")),
        placeholder="Allow games only in these channels",
        channel_types=_PLAYABLE,
        min_values=0,
        max_values=MOST_CHANNELS,
        default_values=[discord.Object(channel) for channel in server.channels],
    )
    advice = "-# Change the rest with the options of `/farkle-admin settings`. Games under way keep their rules."
    return Screen([card(BLUE, news and f"✅ {news}", settings, row(channels), advice)])


async def choose_channels(reply: Reply, address: Address) -> None:
    require_manager(reply)
    async with reply.bot.sessions.server(reply.guild) as server:
        server.channels = [int(channel) for channel in reply.data.get("values", ())]
    await reply.edit(screen(server, "Saved."))
