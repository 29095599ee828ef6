"""Where every command, click and form comes in, and the one place that turns errors into answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.failures import FAILURES
from bot.client.farkle_bot import FarkleBot
from bot.game.refusal import Refusal, Stale
from bot.store.database import StoreError
from cogs.layout import UNKNOWN, Address
from cogs.reply import Interaction, Reply
from cogs.throttle import Throttle

log = logging.getLogger(__name__)
Click = Callable[[Reply, Address], Awaitable[object]]
PATIENCE = 1.5  # seconds before deferring, of the three that Discord allows


class Router(commands.Cog):
    def __init__(self, bot: FarkleBot) -> None:
        self.bot = bot
        self.clicks: dict[str, Click] = {}
        self._clicking, self._commanding = Throttle(most=20, seconds=1), Throttle(most=10, seconds=10)
        bot.tree.error(self._misfit)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.bot.metrics.clicks.inc()
            await self._run(Reply(interaction), self._clicking, self._click)

    async def _click(self, reply: Reply) -> None:
        address = Address.parse(reply.data["custom_id"])
        if address.action not in self.clicks:
            raise Stale(UNKNOWN)
        try:
            await self.clicks[address.action](reply, address)
        except Exception as error:
            if address.game:
                error.add_note(f"on a button of game {address.game}")
            raise

    async def command(self, interaction: Interaction, work: Callable[[Reply], Awaitable[object]]) -> None:
        self.bot.metrics.commands.inc()
        await self._run(reply := Reply(interaction), self._commanding, work)
        # A copy left in a test server lists the command twice, and a new database would not know of it.
        if reply.data.get("guild_id") and not self.bot.settings.guild_id:
            self.bot.chores.start(self.bot.tree.sync(guild=discord.Object(reply.guild)))

    async def _run(self, reply: Reply, throttle: Throttle, work: Callable[[Reply], Awaitable[object]]) -> None:
        chores = self.bot.chores
        if task := asyncio.current_task():
            chores.track(task)
        watchdog = asyncio.get_running_loop().call_later(PATIENCE, lambda: chores.start(reply.defer()))
        answer = None
        try:
            with throttle.admit(reply.user):
                await work(reply)
        except Refusal as refusal:
            answer = str(refusal)
        except StoreError as error:
            log.error("%s %s", error, " ".join(getattr(error, "__notes__", ())))
            answer = "I could not use my database, so that move was not made. Please try again."
        except Exception as error:
            if isinstance(error, FAILURES):
                log.warning("An answer in channel %d did not reach Discord: %r", reply.channel, error)
            else:
                log.exception("An interaction in channel %d failed.", reply.channel)
            answer = "Sorry, something went wrong on my side. Please try again, or use /farkle board."
        finally:
            watchdog.cancel()
        if answer:
            await reply.private(answer)
        if reply.message:
            await reply.defer()
        elif not reply.finished:
            await reply.private(answer or "Done. If you cannot see the game, use /farkle board.")

    async def _misfit(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that discord.py could not hand to us: it is out of date, or we are shutting down."""
        log.warning("A command could not be run: %r", error)
        if interaction.type is discord.InteractionType.application_command:
            await Reply(interaction).private("I could not run that. Try again in a moment, or restart Discord.")
