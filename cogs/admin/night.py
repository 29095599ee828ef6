"""What /farkle-admin night does."""

from dataclasses import dataclass
from typing import Literal

import discord
from msgspec.structs import replace

from bot.chat import access
from bot.chat.reply import Reply
from bot.contest.contest import Contest
from bot.contest.night import Night, due_in_new_zone, due_or_next
from bot.delivery.presenter import Presenter
from bot.services.contests.nights import NightService
from bot.services.contests.outcomes import CARD
from bot.services.servers import Servers
from bot.words.escaping import escape_markdown
from bot.words.language import mark
from bot.words.markup import channel_link, clock_time, countdown, lines, role_mention, weekday_and_time
from cogs.admin import event_notes, zones
from cogs.guidance import advice, refusals

Action = Literal["show", "run", "off"]
FRIDAY = 4
_NEEDS_DAY_AND_TIME = mark("Give both a weekday and a time, such as Friday and 20:00.")
WEEKDAYS = [
    *(mark("Monday"), mark("Tuesday"), mark("Wednesday"), mark("Thursday")),
    *(mark("Friday"), mark("Saturday"), mark("Sunday")),
]


@dataclass
class NightSettings:
    nights: NightService
    servers: Servers
    cards: Presenter[Contest]

    async def command(
        self,
        reply: Reply,
        weekday: int | None,
        minutes: int | None,
        channel: int | None,
        role: discord.Role | None,
        action: Action,
    ) -> None:
        """Change, open or cancel the server's Farkle night as the options ask, and reply in private."""
        if action == "off":
            await self._turn_off(reply)
            return
        given = {"weekday": weekday, "minutes": minutes, "channel_id": channel}
        if role:
            given["role_id"] = 0 if role.is_default() else role.id
        changes = {name: value for name, value in given.items() if value is not None}
        if channel:
            changes["own_channel"] = 1
        # A channel or a role that comes with `run` is for that night alone.
        changes_time = "weekday" in changes or "minutes" in changes
        has_whole_time = "weekday" in changes and "minutes" in changes
        plans = changes_time if action == "run" else bool(changes)
        # A night that is off comes back as it was, but one that is only run by hand owes nothing to it.
        night = await self.nights.last_of(reply.guild) if plans else await self.nights.of(reply.guild)
        if plans and not night and not has_whole_time:
            raise refusals.WordedRefusal(_NEEDS_DAY_AND_TIME)
        draft = replace(night or Night(reply.guild, 0, 0, reply.channel, 0), **changes)
        opened = await self._open_now(reply, draft) if action == "run" else None
        if plans:
            await self.nights.plan(replace(draft, skipped=0))
        await reply.private(lines(opened, await self.summary(reply)))

    async def require_weekday(self, guild: int, weekday: int | None) -> None:
        """Raise a refusal if no weekday is given for a server that has never had a night."""
        if weekday is None and not await self.nights.last_of(guild):
            raise refusals.WordedRefusal(_NEEDS_DAY_AND_TIME)

    async def _turn_off(self, reply: Reply) -> None:
        await self.nights.turn_off(reply.guild)
        server = await self.servers.get_or_default(reply.guild)
        off = reply.say("Farkle night is off. A race that is open plays on, and the crown stays where it is.")
        await reply.private(lines(off, event_notes.stuck(server, reply)))

    async def _open_now(self, reply: Reply, night: Night) -> str:
        """Open a Farkle night now, and return the sentence that says so. Refuse if the bot cannot post there."""
        if not await self.nights.can_open(night):
            raise advice.cannot_post(night.channel_id, reply)
        if already := await self.nights.open_now(night.guild_id):
            # This posts a deleted card again, or finds that its channel has gone.
            self.cards.redraw(already.id, CARD)
            await self.cards.deliver(already.id)
            await self.cards.wait_for_calls(already.id)
        await self.nights.open(night, reply.user)
        return reply.say("🌙 Farkle night is open in {channel}, for an hour.", channel=channel_link(night.channel_id))

    async def set_up(self, guild: int, channel: int) -> None:
        """Turn the server's night on. If it has never had one, that is on Fridays at 20:00.

        The night moves to this channel, unless a manager chose its channel.
        """
        night = await self.nights.last_of(guild) or Night(guild, FRIDAY, 20 * 60, channel, 0, own_channel=0)
        if not night.own_channel:
            night = replace(night, channel_id=channel)
        await self.nights.plan(night, due_or_next)

    async def replan(self, guild: int) -> None:
        """Reschedule the server's night, if any, so that it keeps its local hour after a change of time zone."""
        if night := await self.nights.of(guild):
            await self.nights.plan(night, due_in_new_zone)

    async def summary(self, reply: Reply) -> str:
        """Return the lines that describe the server's Farkle night, with any warnings."""
        say = reply.say
        if not (night := await self.nights.of(reply.guild)):
            return say("Farkle night: **off**. Set one with `/farkle-admin night`.")
        server = await self.servers.get_or_default(reply.guild)
        if await self.nights.can_open(night):
            outlook = lines(
                say("The next is {when} on your clock.", when=weekday_and_time(night.due)),
                event_notes.stuck(server, reply) or await event_notes.why_none(night, server, reply),
            )
        elif reply.bot_is_missing:
            outlook = say("⚠️ It is skipped until I am added to this server.")
        else:
            outlook = say("⚠️ Its channel is gone, or I cannot post there, so it is skipped. Choose another `channel`.")
        return lines(
            say(
                "Farkle night: **{weekday} at {time}** ({zone}) in {channel}.",
                weekday=say(WEEKDAYS[night.weekday]),
                time=clock_time(night.minutes),
                zone=escape_markdown(zones.name(server.calendar.zone, say)),
                channel=channel_link(night.channel_id),
            ),
            _role_lines(reply, night.role_id) if night.role_id and not server.quiet else None,
            outlook,
            say("The one that was due {when} was skipped.", when=countdown(night.skipped)) if night.skipped else None,
        )


def _role_lines(reply: Reply, role_id: int) -> str:
    """Return the lines that say which role the night pings, or why the ping will not work."""
    say = reply.say
    client = reply.interaction.client
    if access.role_is_gone(client, reply.guild, role_id):
        return say("⚠️ Its role has been deleted, so nobody is pinged. Choose another `role`.")
    pings = say("It pings {role}.", role=role_mention(role_id))
    guild = client.get_guild(reply.guild)
    role = guild.get_role(role_id) if guild else None
    if role and not (role.mentionable or reply.interaction.app_permissions.mention_everyone):
        return lines(pings, say("⚠️ That role will not be notified until you let anyone mention it."))
    return pings
