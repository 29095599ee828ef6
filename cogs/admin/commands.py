"""The commands of /farkle-admin."""

from collections.abc import Awaitable, Callable
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client.time import now
from bot.game import codes
from bot.game.refusal import Refusal
from bot.render.text import literal, visible
from bot.store import games, league
from bot.table.server import Server
from bot.table.table import Timer
from cogs import lookup
from cogs.admin import panel
from cogs.reply import Interaction, Reply
from cogs.router import Router

Edit = Callable[[Reply, Server], Awaitable[str]]


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, name="farkle-admin", description="Set up Farkle on this server"):
    def __init__(self, router: Router) -> None:
        self._router = router

    async def _edit(self, interaction: Interaction, edit: Edit, *, recount: bool = False) -> None:
        async def work(reply: Reply) -> None:
            panel.require_manager(reply)
            async with reply.bot.sessions.server(reply.guild, recount=recount) as server:
                news = await edit(reply, server)
            await reply.private(panel.screen(server, news))

        await self._router.command(interaction, work)

    @app_commands.command(description="See or change the defaults, the noise, and where games may start")
    @app_commands.describe(
        rules="The rules that /farkle start uses: a preset, a saved set or a code",
        timer="Time for each throw: fast 45 seconds, normal 2 minutes, day 24 hours",
        threads="Give each game a thread of its own",
        spoken="Speak every FAARKLE by text-to-speech",
        quiet="Edit one message for the whole game, and ping nobody",
    )
    @app_commands.autocomplete(rules=lookup.any_rules)
    async def settings(
        self,
        interaction: Interaction,
        rules: str | None = None,
        timer: Timer | None = None,
        threads: bool | None = None,
        spoken: bool | None = None,
        quiet: bool | None = None,
    ) -> None:
        async def edit(reply: Reply, server: Server) -> str:
            chosen = None if rules is None else codes.find(rules, server.saved)
            options = {"rules": chosen, "timer": timer, "threads": threads, "spoken": spoken, "quiet": quiet}
            given = {name: value for name, value in options.items() if value is not None}
            for name, value in given.items():
                setattr(server, name, value)
            return "Saved." if given else ""

        await self._edit(interaction, edit)

    @app_commands.command(description="Save house rules under a name")
    @app_commands.describe(
        name="What to call them", rules="A rules code or a preset; leave out for this channel's game"
    )
    @app_commands.autocomplete(rules=lookup.any_rules)
    async def save(self, interaction: Interaction, name: str, rules: str | None = None) -> None:
        async def edit(reply: Reply, server: Server) -> str:
            if rules is None and not await games.live(reply.bot.database, reply.channel):
                raise Refusal("Give a rules code, or use /farkle start and Change rules here first, and then save.")
            tidy = visible(name.strip().strip("\"'“”")) if codes.fold(name) else ""
            before = len(server.saved)
            server.save(tidy, await lookup.rules(reply, rules))
            replaced = ", in place of the set that had that name" * (len(server.saved) == before)
            return f"Saved **{literal(tidy)}**{replaced}. Choose it under `rules` in `/farkle start`."

        await self._edit(interaction, edit)

    @app_commands.command(description="Delete saved house rules")
    @app_commands.describe(name="The saved set")
    @app_commands.autocomplete(name=lookup.saved_rules)
    async def delete(self, interaction: Interaction, name: str) -> None:
        async def edit(reply: Reply, server: Server) -> str:
            server.delete(name)
            return f"Deleted **{literal(name.strip()[:50])}**."

        await self._edit(interaction, edit)

    @app_commands.command(description="Make the leaderboards count from today, or undo that. Nothing is deleted")
    @app_commands.describe(action="reset counts from now; undo counts every game again; rebuild recounts the results")
    async def leaderboards(self, interaction: Interaction, action: Literal["reset", "undo", "rebuild"]) -> None:
        async def edit(reply: Reply, server: Server) -> str:
            if action == "reset":
                server.since, server.since_time = await league.last_number(reply.bot.database, reply.guild), now()
                return "The leaderboards now count from today. Nothing was deleted, and `undo` brings it all back."
            if action == "undo":
                server.since = server.since_time = 0
            return "The leaderboards and ratings were counted again from the stored results."

        await self._edit(interaction, edit, recount=True)
