"""The card that greets a new server once, and /farkle-admin setup, which posts that card for pinning."""

from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.chat.components import BLUE, GOLD, button, card, row
from bot.chat.pacer import Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.services.servers import Servers, public_language
from bot.showing.presenter import Presenter
from bot.showing.showing import Showing
from bot.showing.transport import Transport, Undelivered
from bot.showing.wanted import Wanted, drawn
from bot.table.server import MAX_CHANNELS
from bot.table.table import Venue
from bot.words.catalogues import Languages
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import channel_link, lines
from cogs.admin import panel, warnings, zones
from cogs.admin.check.command import RunCheck
from cogs.admin.night import NightSettings
from cogs.admin.settings import Schedule, ServerSettings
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


class Greeter(commands.Cog):
    """Posts the greeting card the first time that the bot joins a server."""

    def __init__(
        self, client: discord.Client, servers: Servers, presenter: Presenter, transport: Transport, languages: Languages
    ) -> None:
        self._client = client
        self._servers = servers
        self._presenter = presenter
        self._transport = transport
        self._languages = languages

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self._greeting_venue(guild.id) and not (await self._servers.get_or_default(guild.id)).greeted:
            await self._servers.change(guild.id, lambda server: replace(server, greeted=True))
            await self._presenter.show(guild.id)

    def _greeting_venue(self, guild: int) -> Venue | None:
        """Return the system channel if the bot may post there, or else the first where it may, or None."""
        known = self._client.get_guild(guild)
        channels = [known.system_channel, *known.text_channels] if known else []
        return next(filter(self._transport.may_post, (Venue(guild, each.id) for each in channels if each)), None)

    async def wanted(self, showing: Showing) -> list[Wanted]:
        server = await self._servers.get_or_default(showing.id)
        draw = drawn(screen, self._languages(public_language(self._client, showing.id, server)), set_up=False)
        venue = self._greeting_venue(showing.id)
        return [Wanted("greeting", venue, draw, "final", priority=Priority.CONTEST)] if venue else []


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
        schedule = Schedule(zone, channel)
        allowed = advice.allowed_channels(await self.servers.get(reply.guild), reply)
        parent = getattr(reply.interaction.channel, "parent_id", None) if channel == reply.channel else None
        left_out = bool(allowed) and channel not in allowed and parent not in allowed
        added = left_out and len(allowed) < MAX_CHANNELS
        changes: dict[str, object] = {"channels": (*allowed, parent or channel)} if added else {}
        server = await self.settings.apply(reply.guild, schedule, changes | {"greeted": True})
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
            schedule.taken_as(say),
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
        with suppress(Undelivered):
            if self.transport.may_post(venue):
                return bool(await self.transport.post(venue, door, once_as=f"door:{reply.interaction.id}"))
        return False
