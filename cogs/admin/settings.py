"""What the commands that change a server's settings do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import access
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.night import parse_time
from bot.game import codes
from bot.services.announcements import Announcements
from bot.services.contests.dailies import DailyService
from bot.services.contests.mornings import MorningService
from bot.services.servers import Servers
from bot.services.tables.ratings import Ratings, Recount
from bot.table.server import Server
from bot.words.escaping import escape_markdown, strip_control_characters
from bot.words.language import mark
from bot.words.markup import lines, spaced
from bot.words.rules import display_name, means_off, resolve
from bot.words.truncation import truncate
from cogs.admin import panel, warnings
from cogs.admin.night import NightSettings
from cogs.farkle.rules.lookup import RulesLookup
from cogs.guidance import advice, refusals


class MorningOptions(NamedTuple):
    """The morning post's channel, and its time as typed. None leaves a setting unchanged."""

    channel: int | None
    time: str | None


def require_manager(reply: Reply) -> None:
    """Raise a refusal unless the caller has Manage Server. Discord checks commands, but not menus."""
    if not reply.is_manager:
        raise refusals.WordedRefusal(mark("Only someone with Manage Server can change this server's Farkle settings."))


async def _channel_for_morning_post(server: Server, reply: Reply) -> int:
    """Return where a morning post that is off comes back: the channel that it had or, failing that, this one."""
    for channel in (server.last_morning, reply.channel):
        if channel and not await access.posting_obstacle(reply.interaction.client, reply.guild, channel):
            return channel
    if reply.bot_is_missing:
        raise advice.cannot_post(reply.channel, reply)
    raise refusals.WordedRefusal(
        mark("Nothing was saved, since the morning post has no channel where I can post. Choose one with `morning`.")
    )


async def _parse(server: Server, reply: Reply, named: str | None, morning: MorningOptions) -> dict[str, object]:
    """Return the fields of `Server` that the typed rules and the morning's options set, or raise a refusal."""
    fields: dict[str, object] = {}
    if named is not None:
        default = resolve(server, named)
        fields |= {"rules": default.rules, "rules_name": default.name}
    if morning.channel:
        fields["morning"] = morning.channel
    if morning.time is None:
        return fields
    channel = morning.channel or server.morning
    if means_off(morning.time):
        return fields | {"morning": 0, "last_morning": channel or server.last_morning}
    fields["morning_time"] = parse_time(morning.time)
    if not channel:
        fields["morning"] = await _channel_for_morning_post(server, reply)
    return fields


@dataclass
class ServerSettings:
    servers: Servers
    ratings: Ratings
    dailies: DailyService
    mornings: MorningService
    lookup: RulesLookup
    night: NightSettings
    announcements: Announcements

    def add_routes(self, router: Router) -> None:
        router.add(panel.ChooseChannels, self._choose_channels)

    async def validate(self, reply: Reply, named: str | None, morning: MorningOptions) -> None:
        """Raise any refusal that `change` would raise for these options, and save nothing."""
        await _parse(await self.servers.get_or_default(reply.guild), reply, named, morning)

    async def change(
        self, reply: Reply, named: str | None, options: Mapping[str, object], morning: MorningOptions, zone: str | None
    ) -> None:
        """Save the options of /farkle-admin settings that were given, and reply with the settings panel."""
        say = reply.say
        mended = await self.servers.reset_if_damaged(reply.guild)
        changes = {name: value for name, value in options.items() if value is not None}
        changes |= await _parse(await self.servers.get(reply.guild), reply, named, morning)
        server = await self.apply(reply.guild, zone, changes)
        reset = say("The stored settings were damaged, so they are back to the defaults.") if mended else None
        saved = changes or zone
        await reply.private(await self._panel(reply, server, spaced(reset, say("Saved.") if saved else None)))

    async def apply(self, guild: int, zone: str | None, fields: Mapping[str, object]) -> Server:
        """Store a new zone, if any, and these fields of `Server`, and return the new settings.

        The night and the morning post are rescheduled as needed.
        """
        changes = dict(fields)
        calendar = (await self.servers.get(guild)).calendar
        if zone:
            calendar = await self.dailies.calendar_in(zone, guild, calendar)
            changes["calendar"] = calendar
        if "morning" in changes:
            changes["morning_since"] = calendar.day_at(now()).number
        server = await self.servers.change(guild, lambda server: replace(server, **changes))
        if zone:
            await self.night.replan(guild)
        if zone or "morning" in changes or "morning_time" in changes:
            await self.mornings.plan(guild)
        self.announcements.settings_changed.announce(guild)
        return server

    async def _choose_channels(self, reply: Reply, menu: panel.ChooseChannels) -> None:
        require_manager(reply)
        channels = tuple(map(int, reply.choices))
        server = await self.servers.change(reply.guild, lambda server: replace(server, channels=channels))
        await reply.edit(await self._panel(reply, server, reply.say("Saved.")))

    async def save(self, reply: Reply, name: str, named: str | None) -> None:
        """Save the `named` rules, or else this channel's, under `name`, and reply with the settings panel."""
        say = reply.say
        found = await self.lookup.in_play(reply) if named is None else await self.lookup.find(reply, named)
        if not found:
            reply.quote_buttons_in((await self.servers.get(reply.guild)).language or reply.chat_language)
            raise refusals.WordedRefusal(
                mark(
                    "Give a rules code, or use /farkle start here, change the rules under **{Options}**, and then save."
                )
            )
        name = strip_control_characters(name.strip().strip("\"'“”")) if codes.fold(name) else ""
        before = await self.servers.get(reply.guild)
        server = await self.servers.change(reply.guild, lambda server: server.with_saved_rules(name, found.rules))
        if len(server.saved) == len(before.saved):
            news = say("Saved **{name}**, in place of the set that had that name.", name=escape_markdown(name))
        else:
            news = say("Saved **{name}**.", name=escape_markdown(name))
        if server.is_default(name):
            use = say("It is this server's default, so new games use it.")
        else:
            use = say("Choose it under `rules` in `/farkle start`.")
        await reply.private(await self._panel(reply, server, lines(spaced(news, use), found.whose)))

    async def delete(self, reply: Reply, name: str) -> None:
        """Delete a saved set of rules, and reply with the settings panel."""
        was_default = (await self.servers.get(reply.guild)).is_default(name)
        server = await self.servers.change(reply.guild, lambda server: server.without_saved_rules(name))
        news = reply.say("Deleted **{name}**.", name=escape_markdown(truncate(name.strip(), 50)))
        if was_default:
            news = spaced(
                news,
                reply.say(
                    "It was this server's default, which is now {rules}.", rules=display_name("classic", reply.say)
                ),
            )
        await reply.private(await self._panel(reply, server, news))

    async def recount(self, reply: Reply, action: Recount) -> None:
        """Reset, restore or rebuild the leaderboards, and reply with the settings panel."""
        server = await self.ratings.recount(reply.guild, action)
        say = reply.say
        if action == "reset":
            news = say("The leaderboards now count from today. Nothing was deleted, and `undo` brings it all back.")
        else:
            news = say("The leaderboards and ratings were counted again from the stored results.")
        await reply.private(await self._panel(reply, server, news))

    async def _panel(self, reply: Reply, server: Server, news: str | None) -> Screen:
        return panel.screen(
            reply, server, await self.night.summary(reply), news, await warnings.for_settings(server, reply)
        )
