"""The card that greets a new server once, and /farkle-admin setup, which posts that card for pinning."""

from dataclasses import dataclass

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.chat.components import BLUE, GOLD, button, card, row
from bot.chat.pacer import Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.delivery.desired import Desired, DesiredMessage, as_render
from bot.delivery.presenter import Presenter
from bot.delivery.transport import Transport
from bot.delivery.view import View
from bot.services.servers import Servers, public_language
from bot.table.server import MAX_CHANNELS
from bot.table.table import Venue
from bot.words.catalogues import Languages
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import channel_link, lines
from cogs.admin import panel, warnings, zones
from cogs.admin.check.command import RunCheck
from cogs.admin.night import NightSettings
from cogs.admin.settings import ServerSettings
from cogs.guidance import advice, start_buttons


def screen(say: Language, *, set_up: bool) -> Screen:
    """Return the card with the buttons that start games. Unless `set_up`, it also offers setup and the check."""
    if set_up:
        for_managers = say("-# Managers: `/farkle-admin settings` changes how it runs.")
    else:
        for_managers = say("-# Managers: `/farkle-admin setup` adds a morning post and a weekly Farkle night.")
    words = lines(
        say("### 🎲 Play Farkle here"),
        say("Roll the dice, keep what scores, and bank before you **FAARKLE**. One tap starts a game."),
    )
    check = None if set_up else row(button(say("Check this channel"), RunCheck(), emoji="🩺"))
    return Screen([card(BLUE, words, start_buttons.buttons(say), for_managers, check)], silent=True)


@dataclass
class GreetingSubject:
    """A server's greeting, as the presenter's subject."""

    client: discord.Client
    servers: Servers
    transport: Transport
    languages: Languages

    async def load(self, subject_id: int) -> int:
        return subject_id

    async def desired(self, guild: int, view: View) -> Desired:
        server = await self.servers.get_or_default(guild)
        render = as_render(screen, self.languages(public_language(self.client, guild, server)), set_up=False)
        venue = _greeting_venue(self.client.get_guild(guild), self.transport)
        return Desired([DesiredMessage("greeting", venue, render, "final", priority=Priority.CONTEST)] if venue else [])


class Greeter(commands.Cog):
    """Posts the greeting card the first time that the bot joins a server."""

    def __init__(self, servers: Servers, presenter: Presenter[int], transport: Transport) -> None:
        self._servers = servers
        self._presenter = presenter
        self._transport = transport

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if _greeting_venue(guild, self._transport) and not (await self._servers.get_or_default(guild.id)).greeted:
            await self._servers.change(guild.id, lambda server: replace(server, greeted=True))
            await self._presenter.deliver(guild.id)


def _greeting_venue(guild: discord.Guild | None, transport: Transport) -> Venue | None:
    """Return the system channel if the bot may post there, or else the first where it may, or None."""
    if not guild:
        return None
    venues = (Venue(guild.id, channel.id) for channel in (guild.system_channel, *guild.text_channels) if channel)
    return next(filter(transport.may_post, venues), None)


@dataclass
class SetupCommand:
    servers: Servers
    settings: ServerSettings
    night: NightSettings
    transport: Transport

    async def run(self, reply: Reply, zone: str, channel: int | None) -> None:
        """Set the time zone, morning post and Farkle night, post the start card, and report in private."""
        say = reply.say
        channel = channel or reply.channel
        await self.servers.reset_if_damaged(reply.guild)
        allowed = advice.allowed_channels(await self.servers.get(reply.guild), reply)
        parent = getattr(reply.interaction.channel, "parent_id", None) if channel == reply.channel else None
        left_out = bool(allowed) and channel not in allowed and parent not in allowed
        added = left_out and len(allowed) < MAX_CHANNELS
        changes: dict[str, object] = {"channels": (*allowed, parent or channel)} if added else {}
        server = await self.settings.apply(reply.guild, zone, changes | {"morning": channel, "greeted": True})
        await self.night.set_up(reply.guild, channel)
        posted = say("⚠️ I could not post the card that starts games in {channel}.", channel=channel_link(channel))
        if await self._post(
            screen(reply.public_language(server.language), set_up=True), Venue(reply.guild, channel), reply
        ):
            posted = say("📌 A card that starts games is in {channel}. Pin it there.", channel=channel_link(channel))
        problems = []
        if missing := warnings.for_missing_permissions(channel, reply):
            problems.append(missing)
        problems += await warnings.for_settings(server, reply)
        if left_out and not added:
            problems.append(
                say(
                    "Games cannot start in {channel}, since the list of channels is full.",
                    channel=channel_link(channel),
                )
            )
        report = lines(
            say("### ✅ Farkle is set up"),
            say("Time zone: **{zone}**", zone=escape_markdown(zones.name(server.calendar.zone, say))),
            say("I added {channel} to the channels where games start.", channel=channel_link(parent or channel))
            if added
            else None,
            panel.morning_post(server, say),
            await self.night.summary(reply),
            say("Dailies and Farkle nights give points, and each month has a champion."),
            posted,
            *(f"⚠️ {problem}" for problem in problems),
            say("-# To change any of this, use `/farkle-admin settings` or `/farkle-admin night`."),
        )
        await reply.private(Screen([card(GOLD if problems else BLUE, report)]))

    async def _post(self, door: Screen, venue: Venue, reply: Reply) -> bool:
        """Post the start card, and return whether it was delivered."""
        if not self.transport.may_post(venue):
            return False
        answer = await self.transport.post(venue, door, None, nonce=f"door:{reply.interaction.id}")
        return not answer.failure
