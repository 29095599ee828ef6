"""One look at what a subject wants, and the steps that make up the difference.

A reply is waited for, so that its edits land in order. A call with the bot's token never is: it runs beside the
updates, and asks for another when it lands.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.showing.showing import COPY, UNKNOWN, Call, Message, Showing, Shown
from bot.showing.transport import Transport, Undelivered, Why
from bot.showing.wanted import Wanted

OVERDUE = 2  # seconds after which a click stops leaving a post to the bot's token


@dataclass
class Update:
    showing: Showing
    transport: Transport
    click: Reply | None  # that asked for it
    note: Callable[[Showing], Awaitable[bool]]  # stores the messages, and says whether that worked
    start: Callable[[Showing, Wanted, Call], None]
    reply_failed: bool = False
    _failed: set[str] = field(default_factory=set)  # keys, each of which has one try
    _held: set[int] = field(default_factory=set)  # the channels in which an earlier post has yet to land

    async def run(self, *, assume_current: bool) -> Sequence[Wanted] | None:
        """What is wanted may depend on which messages there are, so ask until that stays the same."""
        showing = self.showing
        while (wanted := await showing.wanted(showing)) is not None:
            wanted = [*wanted, *self._copies(wanted)]
            before = [showing[each.key].id for each in wanted], showing.stuck
            self._held.clear()
            for each in wanted:
                message = showing[each.key]
                if assume_current and message.id and message.version is UNKNOWN and not message.behind_since:
                    message.version = message.version_of(each)
                await self._show(each, message)
            if before == ([showing[each.key].id for each in wanted], showing.stuck):
                break
        return wanted

    def _copies(self, wanted: Sequence[Wanted]) -> list[Wanted]:
        keys = [key for key, message in self.showing.messages.items() if key.startswith(COPY) and not message.final]
        return [Wanted(key, each.to, each.moved, "final", post=False) for each in wanted if each.moved for key in keys]

    async def _show(self, wanted: Wanted, message: Message) -> None:
        if wanted.to.private:
            self.showing.stored = False
        if not message.shows(wanted) and wanted.key not in self._failed:
            message.behind_since = message.behind_since or now()
            if message.id and not message.anew:
                await self._edit(wanted, message)
            if not message.shows(wanted) and (message.anew or not message.id):
                was_to_move = message.anew == "lower"
                await self._post(wanted, message)
                if was_to_move and not message.anew and not message.shows(wanted):  # so it stays where it is
                    await self._edit(wanted, message)
        posting = message.call and message.call.posts and not (message.call.withdrawn or self._overtakes(message.call))
        if posting or (not message.id and not message.call and not message.shows(wanted) and wanted.life != "once"):
            self._held.add(wanted.to.channel)

    def _overtakes(self, call: Call) -> bool:
        return bool(self.click) and now() - call.began >= OVERDUE

    def _is_resting(self, wanted: Wanted, message: Message) -> bool:
        return not self.click and now() < message.not_before and bool(message.failures or wanted.rest)

    async def _edit(self, wanted: Wanted, message: Message) -> None:
        if self._is_resting(wanted, message):
            return
        as_bot = self.transport.may_post(wanted.to)
        reply = next((each for each in (self.showing.reply, message.token) if each and each.can_edit(message.id)), None)
        if reply:
            if await self._by_reply(wanted, message, reply, as_bot=as_bot):
                return
        elif not as_bot:
            self._do_without_editing(wanted, message)
        if as_bot:
            self._as_bot(wanted, message, posts=False)

    def _do_without_editing(self, wanted: Wanted, message: Message) -> None:
        """Where a channel may open to the bot again, only a live message cannot wait for that."""
        can_wait = wanted.to.bot_can_post and (wanted.life == "final" or not wanted.post)
        if not can_wait and not wanted.post:
            message.let_go(wanted)
        elif not can_wait and self.click and self._poster(wanted) is self.click:
            message.anew = "lower"
        else:
            self._fail(wanted, message, "forbidden")

    def _poster(self, wanted: Wanted) -> Reply | None:
        reply = self.showing.reply
        usable = reply and reply.alive and reply is not self.showing.taken_back
        return reply if reply and usable and (wanted.to.private or reply.channel == wanted.to.channel) else None

    async def _post(self, wanted: Wanted, message: Message) -> None:
        call = message.call
        reply = self._poster(wanted)
        as_bot = self.transport.may_post(wanted.to)
        if not (wanted.post or message.anew):
            if call:
                call.withdrawn = True
            message.let_go(wanted)
        elif (
            wanted.to.channel in self._held
            or self._is_resting(wanted, message)
            or (call and call.posts and not (wanted.life == "live" and self._overtakes(call)))
        ):
            return
        elif wanted.life == "once":
            await self._send_once(wanted, message, reply, as_bot=as_bot)
        elif reply and not (message.in_doubt and as_bot):
            if not await self._by_reply(wanted, message, reply, as_bot=as_bot):
                self._as_bot(wanted, message, posts=True)
        elif as_bot:
            self._as_bot(wanted, message, posts=True)
        else:
            self._fail(wanted, message, "forbidden")

    async def _send_once(self, wanted: Wanted, message: Message, reply: Reply | None, *, as_bot: bool) -> None:
        """It is noted first, and not tried again, since one that seems to fail may have been heard."""
        screen = await wanted.draw()
        message.let_go(wanted)
        if screen.spoken and not self.transport.may_speak(wanted.to, reply):
            return
        if not await self.note(self.showing):
            message.final = False
            self._fail(wanted, message, "busy")
            return
        try:
            if reply:
                message.id = await self.transport.answer(wanted.to, screen, reply)
                return
        except Undelivered as failure:
            as_bot = as_bot and failure.why != "unanswered"
        if as_bot:
            self._as_bot(wanted, message, posts=True)

    async def _by_reply(self, wanted: Wanted, message: Message, reply: Reply, *, as_bot: bool) -> bool:
        """Edit or post. Return False if it is left to the bot's token."""
        if message.call:
            message.call.withdrawn = True
        version = message.version_of(wanted)
        posts = bool(message.anew) or not message.id
        sent_as = message.id
        screen = await draw(wanted, message, posts=posts)
        try:
            if posts:
                sent_as = await self.transport.answer(wanted.to, screen, reply) or sent_as
            else:
                message.version = UNKNOWN
                await self.transport.edit(wanted.to, sent_as, screen, reply)
        except Undelivered as failure:
            self.reply_failed = True
            if posts and failure.why == "unanswered":
                message.in_doubt = True
                message.maybe_sent = screen
            if failure.why == "private":
                self.showing.taken_back = reply
            if as_bot and failure.why not in ("deleted", "gone"):
                return False
            self._fail(wanted, message, failure.why)
        else:
            landed(self.showing, wanted, version, sent_as, posted=posts)
            message.token = None if as_bot else reply
        return True

    def _as_bot(self, wanted: Wanted, message: Message, *, posts: bool) -> None:
        if not message.call:
            message.call = Call(posts, now())
            self.start(self.showing, wanted, message.call)

    def _fail(self, wanted: Wanted, message: Message, why: Why) -> None:
        message.fail(wanted, why)
        if message.why:
            self._failed.add(wanted.key)


async def draw(wanted: Wanted, message: Message, *, posts: bool) -> Screen:
    """A message notifies people once, however often it is posted."""
    screen = await wanted.draw()
    message.appearances.record_sent(wanted.revision, time.monotonic())
    return replace(screen, silent=True) if posts and message.id and not wanted.to.private else screen


def landed(showing: Showing, wanted: Wanted, version: object, sent_as: int, *, posted: bool) -> None:
    message = showing[wanted.key]
    first = not message.id
    anew = message.anew
    if posted:
        showing.replace(wanted.key, sent_as)
    if message.id != sent_as:
        return
    showing.news.append(Shown(wanted.key, first, now() - (message.behind_since or now()), bool(message.failures)))
    message.settle(wanted, version)
    message.appearances.record_confirmed(wanted.revision, time.monotonic())
    message.anew = None if posted else anew  # it may have been asked for meanwhile
    message.not_before = now() + wanted.rest if wanted.rest else 0
