"""What /farkle-admin night does."""

from typing import Literal

import discord
from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.contest.night import Night, moved, read_time
from bot.services.contests.nights import NightService
from bot.services.servers import Servers
from bot.words.language import Language, mark
from bot.words.markup import channel_link, countdown, lines, role_mention
from cogs.guidance import refusals

Action = Literal["show", "run", "off"]
WEEKDAYS = [
    *(mark("Monday"), mark("Tuesday"), mark("Wednesday"), mark("Thursday")),
    *(mark("Friday"), mark("Saturday"), mark("Sunday")),
]


class NightSettings:
    def __init__(self, nights: NightService, servers: Servers) -> None:
        self._nights = nights
        self._servers = servers

    async def command(
        self,
        reply: Reply,
        weekday: int | None,
        time: str | None,
        channel: int | None,
        role: discord.Role | None,
        action: Action,
    ) -> None:
        night = await self._nights.of(reply.guild)
        say = reply.say
        if action == "off":
            await self._nights.cancel(reply.guild)
            await reply.private(
                say("Farkle night is off. A race that is open plays on, and the crown stays where it is.")
            )
            return
        given = {"weekday": weekday, "minutes": None if time is None else read_time(time), "channel_id": channel}
        given["role_id"] = None if not role else 0 if role.is_default() else role.id
        changes = {name: value for name, value in given.items() if value is not None}
        draft = replace(night or Night(reply.guild, 0, 0, reply.channel, 0), **changes)
        if changes and (night or {"weekday", "minutes"} <= changes.keys()):
            await self._nights.plan(replace(draft, skipped=0))
        elif changes and action != "run":
            raise refusals.NightNeedsTime
        opened = await self._run(reply, draft) if action == "run" else None
        silent = role and not (role.mentionable or reply.interaction.app_permissions.mention_everyone)
        warning = (
            say("⚠️ That role will not be notified until you let anyone mention it.")
            if silent and draft.role_id
            else None
        )
        await reply.private(lines(opened, await self.summary(reply), warning))

    async def _run(self, reply: Reply, night: Night) -> str:
        say = reply.say
        channel = channel_link(night.channel_id)
        if not self._nights.can_open(night):
            raise refusals.CannotPostThere(night.channel_id)
        if await self._nights.is_open(night.guild_id):
            raise refusals.NightAlreadyOpen
        await self._nights.open(night, reply.user)
        return say("🌙 Farkle night is open in {channel}, for an hour.", channel=channel)

    async def summary(self, reply: Reply) -> str:
        server = await self._servers.get_or_default(reply.guild)
        return self._describe(await self._nights.of(reply.guild), reply.say, quiet=server.quiet)

    async def replan(self, guild: int) -> None:
        """Keep a night at its hour when the server's time zone changes."""
        if night := await self._nights.of(guild):
            await self._nights.plan(night, moved)

    def _describe(self, night: Night | None, say: Language, *, quiet: bool) -> str:
        if not night:
            return say("Farkle night: **off**. Set one with `/farkle-admin night`.")
        hour = "{:02}:{:02}".format(*divmod(night.minutes, 60))
        channel = channel_link(night.channel_id)
        if self._nights.can_open(night):
            outlook = say("The next is {when}.", when=countdown(night.due))
        else:
            outlook = say("⚠️ Its channel is gone, or I cannot post there, so it is skipped. Choose another `channel`.")
        return lines(
            say(
                "Farkle night: **{weekday} at {time}** in {channel}.",
                weekday=say(WEEKDAYS[night.weekday]),
                time=hour,
                channel=channel,
            ),
            say("It pings {role}.", role=role_mention(night.role_id)) if night.role_id and not quiet else None,
            outlook,
            say("The one that was due {when} was skipped.", when=countdown(night.skipped)) if night.skipped else None,
        )
