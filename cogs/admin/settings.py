"""What the commands that change a server's settings do."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.game import codes
from bot.services.servers import Servers
from bot.services.tables.ratings import Ratings, Recount
from bot.table.server import Server
from bot.words.escaping import literal, visible
from bot.words.markup import lines, spaced
from cogs.admin import panel, voice, zones
from cogs.admin.night import NightSettings
from cogs.farkle.rules.lookup import RulesLookup
from cogs.guidance import refusals


def require_manager(reply: Reply) -> None:
    """Check in code too, since menus have no gate of Discord's."""
    if not (reply.chat == "server" and reply.interaction.permissions.manage_guild):
        raise refusals.NotAManager


class ServerSettings:
    def __init__(self, servers: Servers, ratings: Ratings, lookup: RulesLookup, night: NightSettings) -> None:
        self._night = night
        self._servers = servers
        self._ratings = ratings
        self._lookup = lookup

    def add_routes(self, router: Router) -> None:
        router.add(panel.ChooseChannels, self._choose_channels)

    async def change(
        self, reply: Reply, named: str | None, options: Mapping[str, object], zone: str | None, morning: int | None
    ) -> None:
        say = reply.say
        mended = await self._servers.reset_if_damaged(reply.guild)
        given = {name: value for name, value in options.items() if value is not None}
        old = await self._servers.get(reply.guild)
        default = None if named is None else old.find(named)
        if zone is not None:
            given["calendar"] = old.calendar.moved_to(zones.find(zone), now())
        if morning:
            given["morning"] = 0 if morning == old.morning else morning

        def edit(server: Server) -> Server:
            return replace(server.defaulting_to(default) if default else server, **given)

        server = await self._servers.change(reply.guild, edit)
        if zone is not None:
            await self._night.replan(reply.guild)
        reset = say("The stored settings were damaged, so they are back to the defaults.") if mended else None
        news = spaced(reset, say("Saved.") if given or default else None)
        await reply.private(await self._panel(reply, server, news))

    async def _choose_channels(self, reply: Reply, menu: panel.ChooseChannels) -> None:
        require_manager(reply)
        channels = tuple(map(int, reply.choices))
        server = await self._servers.change(reply.guild, lambda server: replace(server, channels=channels))
        await reply.edit(await self._panel(reply, server, reply.say("Saved.")))

    async def save(self, reply: Reply, name: str, named: str | None) -> None:
        say = reply.say
        found = await self._lookup.in_play(reply) if named is None else await self._lookup.find(reply, named)
        if not found:
            reply.quote((await self._servers.get(reply.guild)).language or reply.chat_language)
            raise refusals.NoRulesToSave
        name = visible(name.strip().strip("\"'“”")) if codes.fold(name) else ""
        before = await self._servers.get(reply.guild)
        server = await self._servers.change(reply.guild, lambda server: server.saving(name, found.rules))
        if len(server.saved) == len(before.saved):
            news = say("Saved **{name}**, in place of the set that had that name.", name=literal(name))
        else:
            news = say("Saved **{name}**.", name=literal(name))
        if server.is_default(name):
            use = say("It is this server's default, so new games use it.")
        else:
            use = say("Choose it under `rules` in `/farkle start`.")
        await reply.private(await self._panel(reply, server, lines(spaced(news, use), found.whose)))

    async def delete(self, reply: Reply, name: str) -> None:
        was_default = (await self._servers.get(reply.guild)).is_default(name)
        server = await self._servers.change(reply.guild, lambda server: server.deleting(name))
        news = reply.say("Deleted **{name}**.", name=literal(name.strip()[:50]))
        if was_default:
            news = spaced(news, reply.say("It was this server's default, which is now classic."))
        await reply.private(await self._panel(reply, server, news))

    async def recount(self, reply: Reply, action: Recount) -> None:
        server = await self._ratings.recount(reply.guild, action)
        say = reply.say
        if action == "reset":
            news = say("The leaderboards now count from today. Nothing was deleted, and `undo` brings it all back.")
        else:
            news = say("The leaderboards and ratings were counted again from the stored results.")
        await reply.private(await self._panel(reply, server, news))

    async def _panel(self, reply: Reply, server: Server, news: str | None) -> Screen:
        warnings = voice.obstacles(reply) if server.voice else ()
        return panel.screen(reply, server, await self._night.summary(reply), news, warnings)
