"""What /farkle privacy and its buttons do."""

import asyncio
import gzip
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.services.erasure import Erasure
from bot.store import people
from bot.store.database import Database
from bot.words.language import mark
from cogs.farkle.privacy import screens
from cogs.guidance import refusals


@dataclass
class PrivacyCommands:
    database: Database
    erasure: Erasure
    owner: int | None
    backups_kept: int

    def __post_init__(self) -> None:
        self._exporting: set[int] = set()  # people
        self._gathering = asyncio.Lock()  # so that many people's rows are not all in memory at once

    def add_routes(self, router: Router) -> None:
        router.add(screens.ExportData, self._export)
        router.add(screens.AskToDelete, lambda reply, _: reply.edit(screens.question(reply.say)))
        router.add(screens.KeepData, lambda reply, _: reply.edit(screens.kept(reply.say)))
        router.add(screens.Delete, self._delete)

    async def show(self, reply: Reply) -> None:
        await reply.private(screens.notice(self.owner, self.backups_kept, reply.say))

    async def _export(self, reply: Reply, button: screens.ExportData) -> None:
        """Send the caller their data, or raise WordedRefusal if an export of theirs is already running."""
        if reply.user in self._exporting:
            raise refusals.WordedRefusal(mark("I am still working on your export. It will be here in a moment."))
        self._exporting.add(reply.user)
        try:
            await self._send_export(reply)
        finally:
            self._exporting.remove(reply.user)

    async def _send_export(self, reply: Reply) -> None:
        """Send the caller their stored data as JSON, gzipped if it is too large to upload."""
        name = "faarkle-data.json"
        async with self._gathering:
            data = msgspec.json.format(msgspec.json.encode(await people.export(self.database, reply.user)))
        if len(data) > reply.interaction.filesize_limit:
            name = f"{name}.gz"
            data = await asyncio.to_thread(gzip.compress, data)
        words = reply.say("Here is what I hold about you. `/farkle history` exports each game's throws.")
        await reply.private(Screen(text=words, files={name: data}))

    async def _delete(self, reply: Reply, button: screens.Delete) -> None:
        """Erase the caller's data, even if they cannot be told that it has begun.

        The final confirmation is shown only if the erasure finishes now.
        """
        await self.erasure.request(reply.user)
        with suppress(*FAILURES):  # it goes ahead whether or not they can be told
            await reply.edit(screens.deleting(reply.say))
        if await self.erasure.finish(reply.user):
            await reply.edit(screens.deleted(reply.say))
