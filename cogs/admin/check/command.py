"""Running the check, from its command or from the greeting's button."""

import asyncio

import discord

from bot.chat.background import BackgroundTasks
from bot.chat.buttons import Button
from bot.chat.call_log import CallLog
from bot.chat.reply import Reply
from bot.pictures import letters
from bot.services.servers import Servers
from bot.table.table import Player, Venue
from bot.words import permissions
from bot.words.dice import Emojis
from cogs.admin import event_notes, voice, warnings
from cogs.admin.check import report
from cogs.admin.check.probe import Findings, Probe
from cogs.admin.check.samples import Sample, samples

TIMEOUT_SECONDS = 45  # leaves time to send the report within a minute
MAX_FOLLOW_UPS = 5  # where only a person, and not the server, has added the app


class RunCheck(Button, frozen=True):
    ID = "f5:check"


class CheckCommand:
    def __init__(self, emojis: Emojis, servers: Servers, background: BackgroundTasks, pace: float) -> None:
        self._emojis = emojis
        self._servers = servers
        self._background = background
        self._pace = pace
        self._running: set[int] = set()  # channels, in each of which a second check would cause 429s

    async def press(self, reply: Reply, _: RunCheck) -> None:
        """Run the check from the greeting's button, if a manager pressed it."""
        say = reply.say
        if reply.is_manager:
            await self.run(reply)
        else:
            await reply.private(say("Only someone with Manage Server can run this check. You can play without it."))

    async def run(self, reply: Reply) -> None:
        """Check this channel and send the report in private, unless a check is already running here."""
        say = reply.say
        if reply.channel in self._running:
            await reply.private(say("I am already checking this channel. That takes a minute at most."))
            return
        self._running.add(reply.channel)
        try:
            await reply.private(say("Checking. A few messages will come and go."))
            calls = CallLog(self._pace)
            with calls.recording():
                await reply.private(report.screen(await self._check(reply, calls), reply))
        finally:
            self._running.discard(reply.channel)

    async def _check(self, reply: Reply, calls: CallLog) -> Findings:
        """Try every sample, as a follow-up and as a channel post, and return what was found before the timeout."""
        server = await self._servers.get_or_default(reply.guild)
        host = Player(reply.user, reply.name)
        kinds = list(samples(Venue(reply.guild, reply.channel), host, reply.say, self._emojis))
        webhook = reply.interaction.followup
        channel = reply.interaction.client.get_partial_messageable(reply.channel)
        # The report takes a follow-up too. Only the token can read a message without Read Message History.
        by_click = Probe(
            kinds if reply.has_settings else kinds[: MAX_FOLLOW_UPS - 1], webhook.send, webhook.fetch_message
        )
        unasked = Probe([] if reply.bot_is_missing else [kind for kind in kinds if not kind.burst], channel.send)

        warned = asyncio.create_task(warnings.for_settings(server, reply))
        tasks = asyncio.create_task(by_click.run()), asyncio.create_task(unasked.run()), warned
        for task in tasks:
            self._background.track(task)
        await asyncio.wait(tasks, timeout=TIMEOUT_SECONDS)  # cancelling a call could stop discord.py for good
        return Findings(
            by_click.stop(),
            unasked.stop(),
            calls,
            _missing_permissions(kinds, reply.interaction),
            has_emojis=letters.PICTURES.keys() <= self._emojis.keys(),  # the letters are uploaded last
            voice=voice.readiness(reply) if server.voice else None,
            warnings=warned.result() if warned.done() else [],
            event_note=event_notes.permission(reply),
        )


def _missing_permissions(kinds: list[Sample], interaction: discord.Interaction) -> list[str]:
    """Return the names of the permissions that these samples need and the bot lacks here."""
    posting = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    needed = dict.fromkeys(["view_channel", posting, *(kind.needs for kind in kinds if kind.needs)])
    return permissions.lacking(interaction.app_permissions, needed)
