"""/farkle-admin: the commands and their options."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.time import now
from bot.services.tables.ratings import Recount
from bot.table.table import Timer
from bot.words import catalogues
from bot.words.language import mark
from cogs.admin import zones
from cogs.admin.check.command import CheckCommand, RunCheck
from cogs.admin.hiding import HideCommands
from cogs.admin.night import WEEKDAYS, Action, NightSettings
from cogs.admin.onboarding import Greeter, SetupCommand
from cogs.admin.questions import Answer, Questions
from cogs.admin.settings import MorningOptions, ServerSettings, require_manager
from cogs.farkle.rules.lookup import RulesLookup
from cogs.parts import Parts

ZONE = mark("Your city or country")


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(commands.GroupCog, name="farkle-admin", description=mark("Set up Farkle on this server")):
    def __init__(self, parts: Parts) -> None:
        """Build the admin commands, register their routes, and append the greeter to `parts.cogs`."""
        servers = parts.servers
        self._router = parts.router
        self._lookup = RulesLookup(parts.sessions, servers, parts.contests)
        self._night = NightSettings(parts.nights, servers, parts.cards)
        self._settings = ServerSettings(
            servers, parts.ratings, parts.dailies, parts.mornings, self._lookup, self._night, parts.announcements
        )
        self._check = CheckCommand(parts.emojis, servers, parts.background, parts.settings.pace)
        self._hiding = HideCommands(parts.database, parts.seasons)
        self._setup = SetupCommand(servers, self._settings, self._night, parts.transport)
        self._settings.add_routes(parts.router)
        self._questions = Questions()
        parts.router.add(Answer, self._questions.press)
        parts.router.add(RunCheck, self._check.press)
        parts.cogs.append(Greeter(servers, parts.greetings, parts.transport))

    async def _run(self, interaction: Interaction, work: Handler) -> None:
        """Run a command's handler, after refusing anyone who lacks Manage Server."""

        async def for_managers(reply: Reply) -> None:
            require_manager(reply)
            await work(reply)

        await self._router.command(interaction, for_managers)

    async def _suggest_rules(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._lookup.suggest(self._router.reply(interaction), typed)

    async def _suggest_zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return zones.suggest(typed, now(), self._router.reply(interaction).say, interaction.locale)

    async def _suggest_saved_rules(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._lookup.suggest_saved(self._router.reply(interaction), typed)

    @app_commands.command(description=mark("Start here: set up a season"))
    @app_commands.describe(timezone=ZONE, channel=mark("Where, if not here"))
    @app_commands.autocomplete(timezone=_suggest_zones)
    async def setup(self, interaction: Interaction, timezone: str, channel: discord.TextChannel | None = None) -> None:
        finish = partial(self._setup.run, channel=channel.id if channel else None)
        await self._run(interaction, partial(self._questions.with_zone, typed=timezone, finish=finish))

    @app_commands.command(description=mark("See or change the settings"))
    @app_commands.describe(
        rules=mark("The rules that /farkle start uses: a preset, a saved set or a code"),
        timer=mark("45 seconds a throw if fast, 2 minutes if normal, or a day for a whole turn"),
        threads=mark("Give each game a thread of its own"),
        spoken=mark("Speak every FAARKLE by text-to-speech"),
        voice=mark("Join the players' voice channel, and yell every FAARKLE there"),
        timezone=ZONE,
        morning=mark("A channel for the morning post"),
        morning_time=mark("When the morning post comes, such as 09:00, or off"),
        quiet=mark("Edit one message for the whole game, and ping nobody"),
        all_at_once=mark("Make Start play each round's turns together"),
        language=mark("The language of the messages that everyone sees"),
    )
    @app_commands.choices(
        language=[
            *(Choice(name=catalogues.name(code), value=code) for code in catalogues.CODES),
            Choice(name=mark("As the server is set in Discord"), value="auto"),
        ]
    )
    @app_commands.autocomplete(rules=_suggest_rules, timezone=_suggest_zones)
    async def settings(
        self,
        interaction: Interaction,
        rules: str | None = None,
        timer: Timer | None = None,
        threads: bool | None = None,
        spoken: bool | None = None,
        quiet: bool | None = None,
        voice: bool | None = None,
        timezone: str | None = None,
        morning: discord.TextChannel | None = None,
        language: str | None = None,
        morning_time: str | None = None,
        all_at_once: bool | None = None,
    ) -> None:
        options: dict[str, object] = {
            "timer": timer,
            "threads": threads,
            "spoken": spoken,
            "quiet": quiet,
            "voice": voice,
            "all_at_once": all_at_once,
        }
        options["language"] = "" if language == "auto" else language

        morning_options = MorningOptions(morning.id if morning else None, morning_time)

        async def finish(reply: Reply, zone: str | None = None) -> None:
            await self._settings.change(reply, rules, options, morning_options, zone)

        async def run(reply: Reply) -> None:
            if timezone is None:
                await finish(reply)
            else:
                await self._settings.validate(reply, rules, morning_options)
                await self._questions.with_zone(reply, timezone, finish)

        await self._run(interaction, run)

    @app_commands.command(description=mark("Set the weekly Farkle night"))
    @app_commands.describe(
        weekday=mark("The day of the week"),
        time=mark("The time in the server's time zone, such as 20:00"),
        channel=mark("Where, if not here"),
        role=mark("A role to ping as it opens; choose everyone for no ping"),
        action=mark("show it, run one now, or turn it off"),
    )
    @app_commands.choices(weekday=[Choice(name=name, value=number) for number, name in enumerate(WEEKDAYS)])
    async def night(
        self,
        interaction: Interaction,
        weekday: int | None = None,
        time: str | None = None,
        channel: discord.TextChannel | None = None,
        role: discord.Role | None = None,
        action: Action = "show",
    ) -> None:
        where = channel.id if channel else None

        async def finish(reply: Reply, minutes: int | None = None) -> None:
            await self._night.command(reply, weekday, minutes, where, role, action)

        async def run(reply: Reply) -> None:
            if time is None or action == "off":
                await finish(reply)
            else:
                await self._night.require_weekday(reply.guild, weekday)
                await self._questions.with_time(reply, time, finish)

        await self._run(interaction, run)

    @app_commands.command(description=mark("See what I lack in this channel"))
    async def check(self, interaction: Interaction) -> None:
        await self._run(interaction, self._check.run)

    @app_commands.command(description=mark("Save house rules under a name"))
    @app_commands.describe(
        name=mark("What to call them"), rules=mark("A rules code or a preset; leave out for this channel's game")
    )
    @app_commands.autocomplete(rules=_suggest_rules)
    async def save(self, interaction: Interaction, name: str, rules: str | None = None) -> None:
        await self._run(interaction, partial(self._settings.save, name=name, named=rules))

    @app_commands.command(description=mark("Delete saved house rules"))
    @app_commands.describe(name=mark("The saved set"))
    @app_commands.autocomplete(name=_suggest_saved_rules)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self._run(interaction, partial(self._settings.delete, name=name))

    @app_commands.command(description=mark("Restart the boards, or undo it"))
    @app_commands.describe(
        action=mark("reset counts from now; undo counts every game again; rebuild recounts the results")
    )
    async def leaderboards(self, interaction: Interaction, action: Recount) -> None:
        await self._run(interaction, partial(self._settings.recount, action=action))

    async def _suggest_listed(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._hiding.suggest(self._router.reply(interaction), typed, off=False)

    async def _suggest_hidden(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._hiding.suggest(self._router.reply(interaction), typed, off=True)

    @app_commands.command(description=mark("Take someone off the boards"))
    @app_commands.describe(player=mark("Anyone who has played here, even if they have left the server"))
    @app_commands.autocomplete(player=_suggest_listed)
    async def hide(self, interaction: Interaction, player: str) -> None:
        await self._run(interaction, partial(self._hiding.hide, typed=player))

    @app_commands.command(description=mark("Put someone back on the boards"))
    @app_commands.describe(player=mark("Someone who was taken off them"))
    @app_commands.autocomplete(player=_suggest_hidden)
    async def unhide(self, interaction: Interaction, player: str) -> None:
        await self._run(interaction, partial(self._hiding.unhide, typed=player))
