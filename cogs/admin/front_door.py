"""A server's front door: the card that greets it once, and /farkle-admin setup, which posts that card for pinning."""

from contextlib import suppress

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.alarms import AlarmClock, Retries
from bot.chat.components import BLUE, GOLD, card
from bot.chat.delivery import Deliveries, Undelivered
from bot.chat.pacer import Pacer, Priority
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.services.servers import Servers, public_language
from bot.words.catalogues import Languages
from bot.words.escaping import literal
from bot.words.language import Language
from bot.words.markup import channel_link, lines
from cogs.admin import panel, warnings, zones
from cogs.admin.night import NightSettings
from cogs.admin.settings import Schedule, ServerSettings
from cogs.guidance import start_buttons


def screen(say: Language, *, set_up: bool) -> Screen:
    if set_up:
        for_managers = say("-# Managers: `/farkle-admin settings` changes how it runs.")
    else:
        for_managers = say("-# Managers: `/farkle-admin setup` adds a morning post and a weekly Farkle night.")
    words = lines(
        say("### 🎲 Play Farkle here"),
        say("Roll the dice, keep what scores, and bank before you **FAARKLE**. One tap starts a game."),
    )
    return Screen([card(BLUE, words, start_buttons.buttons(say), for_managers)], silent=True)


class Greeter(commands.Cog):
    def __init__(
        self,
        client: discord.Client,
        servers: Servers,
        deliveries: Deliveries,
        pacer: Pacer,
        alarm_clock: AlarmClock,
        languages: Languages,
    ) -> None:
        self._client = client
        self._servers = servers
        self._deliveries = deliveries
        self._pacer = pacer
        self._languages = languages
        self._retries = Retries(alarm_clock, self._greet)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self._doorstep(guild.id) and not (await self._servers.get_or_default(guild.id)).greeted:
            await self._servers.change(guild.id, lambda server: replace(server, greeted=True))
            await self._greet(guild.id)

    def _doorstep(self, guild: int) -> int | None:
        """Find the system channel, or else the first in which the bot may post."""
        known = self._client.get_guild(guild)
        channels = [known.system_channel, *known.text_channels] if known else []
        return next((each.id for each in channels if each and self._deliveries.can_post(guild, each.id)), None)

    async def _greet(self, guild: int) -> None:
        server = await self._servers.get_or_default(guild)
        greeting = screen(self._languages(public_language(self._client, guild, server)), set_up=False)
        async with self._pacer.turn(Priority.CONTEST):
            try:
                if channel := self._doorstep(guild):
                    await self._deliveries.to(guild, channel).post(greeting, once_as=f"greeting:{guild}")
            except Undelivered as failure:
                if failure.transient and self._retries.schedule(guild):
                    return
        self._retries.cancel(guild)


class SetupCommand:
    def __init__(
        self, servers: Servers, settings: ServerSettings, night: NightSettings, deliveries: Deliveries
    ) -> None:
        self._servers = servers
        self._settings = settings
        self._night = night
        self._deliveries = deliveries

    async def run(self, reply: Reply, zone: str, channel: int | None) -> None:
        say = reply.say
        channel = channel or reply.channel
        await self._servers.reset_if_damaged(reply.guild)
        server = await self._settings.apply(reply.guild, Schedule(zone, channel), {"greeted": True})
        await self._night.set_up(reply.guild, channel)
        posted = say("⚠️ I could not post the card that starts games in {channel}.", channel=channel_link(channel))
        with suppress(Undelivered):
            await self._deliveries.to(reply.guild, channel).post(screen(reply.public(server.language), set_up=True))
            posted = say("📌 A card that starts games is in {channel}. Pin it there.", channel=channel_link(channel))
        problems = [*filter(None, [warnings.lacking_in(channel, reply)]), *await warnings.about(server, reply)]
        report = lines(
            say("### ✅ Farkle is set up"),
            say("Time zone: **{zone}**", zone=literal(zones.name(server.calendar.zone))),
            panel.morning_post(server, say),
            await self._night.summary(reply),
            say("Dailies and Farkle nights give points, and each month has a champion."),
            posted,
            *(f"⚠️ {problem}" for problem in problems),
            say("-# To change any of this, use `/farkle-admin settings` or `/farkle-admin night`."),
        )
        await reply.private(Screen([card(GOLD if problems else BLUE, report)]))
