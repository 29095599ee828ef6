"""Keeping a contest's public messages in step with it, at a pace that a channel can take."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands, tasks
from msgspec.structs import replace

from bot.chat import access
from bot.chat.background import Background
from bot.chat.delivery import Delivery, Undelivered
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.contest.contest import HOUR, Contest
from bot.contest.kinds import traits
from bot.game.refusals import Refusal
from bot.services.contests.service import ContestService
from bot.services.locks import Locks
from bot.services.servers import Servers
from bot.store.database import StoreError
from bot.table.table import ContestRef, Record, Table
from bot.words.catalogues import Languages
from cogs.farkle.contest import card, result

log = logging.getLogger(__name__)
EVERY = 4  # seconds between one card's redraws
RETRY = 30
GIVE_UP = 30 * 24 * HOUR  # on a result that nobody has come back for


class ContestMessages(commands.Cog):
    """Without `paced`, as in the demo, whose clock stands still, every change is drawn at once."""

    def __init__(
        self,
        client: discord.Client,
        contests: ContestService,
        servers: Servers,
        background: Background,
        languages: Languages,
        stand_ins: Mapping[str, str],
        *,
        paced: bool,
    ) -> None:
        self._client = client
        self._contests = contests
        self._servers = servers
        self._background = background
        self._languages = languages
        self._stand_ins = stand_ins
        self._paced = paced
        self._locks = Locks()
        self._behind: set[int] = set()
        self._replies: dict[int, Reply] = {}  # where the bot cannot post: the latest answer that reaches each card

    async def cog_unload(self) -> None:
        self._redraw.cancel()

    @commands.Cog.listener()
    async def on_contest_changed(self, contest: Contest) -> None:
        if contest.status == "counted":
            self._background.start(self.update(contest.id))
        elif contest.status == "open" and contest.traits.has_card:
            self._soon(contest.id)

    @commands.Cog.listener()
    async def on_entry_changed(self, table: Table, contest_ref: ContestRef, record: Record | None) -> None:
        if traits(contest_ref.kind).has_card and (await self._contests.get(contest_ref.id)).status == "open":
            self._soon(contest_ref.id)

    @commands.Cog.listener()
    async def on_entry_over(self, contest_ref: ContestRef, reply: Reply) -> None:
        """Where the bot cannot post, a click on a private board is a chance to post the result."""
        if (await self._contests.get(contest_ref.id)).status == "counted":
            self._background.start(self.result_by(contest_ref.id, reply))

    def _soon(self, contest_id: int) -> None:
        if not self._paced:
            self._background.start(self.update(contest_id))
            return
        self._behind.add(contest_id)
        if not self._redraw.is_running():
            self._redraw.start()

    @tasks.loop(seconds=EVERY)
    async def _redraw(self) -> None:
        if not self._behind:
            self._redraw.stop()
        for contest_id in [each for each in self._behind if not self._locks[each].locked()]:
            self._behind.remove(contest_id)
            self._background.start(self.update(contest_id))

    def delivery(self, contest: Contest, reply: Reply | None, channel: int = 0) -> Delivery:
        guild = contest.place.guild
        posts = contest.place.bot_can_post or bool(channel)
        channel = channel or contest.place.channel
        unasked = posts and access.can_post(self._client, guild, channel)
        return Delivery(self._client, self._stand_ins, channel, reply, use_bot_token=unasked)

    def holding(self, contest_id: int) -> asyncio.Lock:
        """Keep a contest's messages in order."""
        return self._locks[contest_id]

    async def update(self, contest_id: int, reply: Reply | None = None) -> None:
        async with self.holding(contest_id):
            await self.draw(contest_id, reply)

    async def result_by(self, contest_id: int, reply: Reply) -> None:
        """Post a result that is waiting for a click, in answer to one that was not on its card."""
        async with self.holding(contest_id):
            if (await self._contests.get(contest_id)).status == "counted":
                await self.draw(contest_id, reply)

    async def draw(self, contest_id: int, reply: Reply | None) -> None:
        """Bring the channel up to date, from the state alone, for a caller that is `holding` the contest."""
        try:
            contest = await self._contests.get(contest_id)
            if not contest.traits.has_card:
                if contest.status == "counted":
                    await self._morning(contest)
            elif contest.status == "open":
                await self._card(contest, reply)
            elif contest.status == "counted":
                await self._result(contest, reply)
            elif contest.status == "over" and reply and reply.message:
                await self.delivery(contest, reply).edit(
                    reply.message, card.closed(contest, self._languages(contest.place.language))
                )
        except Undelivered as failure:
            if failure.transient:
                self._background.later(RETRY, partial(self.update, contest_id))
            elif contest.status == "counted" and (failure.closed or now() - contest.ends > GIVE_UP):
                await self._done(contest)
        except StoreError as error:
            log.error("%s Contest %d will be shown later.", error, contest_id)
            self._background.later(RETRY, partial(self.update, contest_id))

    async def _card(self, contest: Contest, reply: Reply | None) -> None:
        if reply and not contest.place.bot_can_post:
            self._replies[contest.id] = reply
        screen = card.screen(
            contest, await self._contests.entries(contest.id), now(), self._languages(contest.place.language)
        )
        delivery = self.delivery(contest, reply or self._replies.get(contest.id))
        if contest.message:
            try:
                await delivery.edit(contest.message, screen)
                return
            except Undelivered as failure:
                if not failure.needs_new_message:
                    raise
        await self._contests.change(contest.id, partial(replace, message=await delivery.post(screen)))

    async def _result(self, contest: Contest, reply: Reply | None) -> None:
        earlier = self._replies.get(contest.id)
        say = self._languages(contest.place.language)
        screen = result.race(contest, await self._contests.entries(contest.id), say)
        await self.delivery(contest, reply or earlier).post(screen)
        await self._done(contest)
        if contest.message:  # last, since until the result is up its buttons are the way to ask for it
            reaching = reply if reply and reply.reaches(contest.message) else earlier
            with suppress(Undelivered):
                await self.delivery(contest, reaching).edit(contest.message, card.closed(contest, say))

    async def _morning(self, contest: Contest) -> None:
        server = await self._servers.get_or_default(contest.place.guild)
        say = self._languages(server.language or contest.place.language)
        entries = await self._contests.entries(contest.id)
        await self._done(contest)  # first, since a morning post is better lost than doubled
        if server.morning and entries and now() - contest.ends < 23 * HOUR:
            with suppress(Undelivered):
                await self.delivery(contest, None, server.morning).post(result.morning(contest, entries, say))

    async def _done(self, contest: Contest) -> None:
        self._replies.pop(contest.id, None)
        with suppress(Refusal):
            await self._contests.change(contest.id, partial(replace, status="over"))
