"""What a chat is showing of one subject, as far as we know."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.chat.failures import backoff_seconds
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.showing.appearances import Appearances
from bot.showing.transport import Why
from bot.showing.wanted import Wanted
from bot.store.messages import StoredMessage

COPY = "copy:"  # begins the key of a message whose place a newer one has taken
REMEMBERED = 8  # keys that are no longer wanted, so that a late click on their messages is understood
UNKNOWN = object()  # as a version


@dataclass(slots=True)
class Call:
    """One that is being made with the bot's token. Nothing waits for it."""

    posts: bool
    began: int
    withdrawn: bool = False


@dataclass(slots=True)
class Message:
    id: int = 0
    final: bool = False
    version: object = UNKNOWN  # that it shows
    redraws: int = 0  # that have been asked for, whatever its version
    anew: Literal["deleted", "lower"] | None = None  # why it is to be posted again
    token: Reply | None = None  # that reaches it, kept where the bot's own cannot be used
    call: Call | None = None
    in_doubt: bool = False  # whether a post may have arrived, so that the next must have its nonce
    maybe_sent: Screen | None = None  # by a reply, which has no nonce
    behind_since: int = 0
    failures: int = 0  # running
    why: Why | None = None  # the last of those
    not_before: int = 0
    appearances: Appearances = field(default_factory=Appearances)

    @property
    def may_exist(self) -> bool:
        return self.in_doubt or bool(self.call and self.call.posts)

    def version_of(self, wanted: Wanted) -> object:
        return wanted.version, self.redraws

    def shows(self, wanted: Wanted) -> bool:
        if wanted.life != "live":
            return self.final
        return not (self.final or self.anew) and self.version == self.version_of(wanted)

    def settle(self, wanted: Wanted, version: object) -> None:
        """Count it as up to date."""
        self.final = wanted.life != "live"
        self.version = UNKNOWN if self.final else version
        self.anew = None
        self.in_doubt = False
        self.maybe_sent = None
        self.behind_since = 0
        self.failures = 0
        self.why = None

    def let_go(self, wanted: Wanted) -> None:
        self.settle(wanted, self.version_of(wanted))

    def fail(self, wanted: Wanted, why: Why) -> None:
        if why == "deleted" and self.id and not self.anew:
            if wanted.life == "live" and wanted.post:
                self.anew = "deleted"
                self.not_before = 0
            else:
                self.let_go(wanted)
            return
        if why == "archived" and wanted.post and self.id and not self.anew:
            self.anew = "lower"
            return
        if self.anew == "lower" and why != "unanswered":
            self.anew = None  # the old one will do
        if why in ("gone", "forbidden", "private"):  # waiting would mend nothing
            self.failures = 1
            self.not_before = 0
        else:
            self.failures += 1
            self.not_before = now() + backoff_seconds(self.failures)
        if (self.why, why) != ("gone", "forbidden"):  # a channel that has gone has no route left either
            self.why = why


class Shown(NamedTuple):
    """A message has been brought up to date."""

    key: str
    first: bool  # whether it had no message before
    seconds: int  # for which it was behind
    after_failure: bool


@dataclass(eq=False)
class Showing:
    id: int
    wanted: Callable[["Showing"], Awaitable[Sequence[Wanted] | None]]  # None leaves everything as it is
    noted: dict[str, StoredMessage] | None = None  # what is stored, once that has been read
    stored: bool = True  # not where its messages are private, or are found by their ids
    messages: dict[str, Message] = field(default_factory=dict)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    answering: set[object] = field(default_factory=set)  # the tasks that are about to show it
    reply: Reply | None = None  # the latest, for as long as it may be needed
    taken_back: Reply | None = None  # the last whose post Discord showed to one person alone
    news: list[Shown] = field(default_factory=list)  # that the subject has yet to hear
    calls: set[asyncio.Task[None]] = field(default_factory=set)
    store_failures: int = 0

    def __getitem__(self, key: str) -> Message:
        return self.messages.get(key) or self.messages.setdefault(key, Message())

    def message(self, key: str) -> int:
        return self.messages[key].id if key in self.messages else 0

    def is_final(self, key: str) -> bool:
        return key in self.messages and self.messages[key].final

    @property
    def stuck(self) -> bool:
        """Whether a message that is wanted could not be posted."""
        return any(each.failures and not each.id for each in self.messages.values())

    @property
    def only_edits(self) -> bool:
        """Whether an earlier click has found that new messages here may not be public."""
        return self.taken_back not in (None, self.reply)

    def redraw(self, key: str) -> None:
        """Have a message drawn again, though its version is the same."""
        if message := self.messages.get(key):
            message.redraws += 1

    def post_again(self, key: str) -> None:
        """Have a message posted at the bottom of the chat."""
        message = self[key]
        message.anew = "lower"
        message.version = UNKNOWN

    def adopt(self, key: str, clicked: int) -> None:
        """Take a clicked message for this key's, if it is newer and we do not know it: its id was lost."""
        if clicked > self.message(key) and all(clicked != each.id for each in self.messages.values()):
            self.replace(key, clicked)
            if call := self[key].call:
                call.withdrawn = True

    def replace(self, key: str, new: int) -> None:
        """Give a key another message. Of two in a channel, the newer is the one that people are watching."""
        message = self[key]
        old = message.id
        if old == new:
            return
        message.id = max(old, new) if self.stored else new
        if old and self.stored and message.anew != "deleted":
            self.messages[f"{COPY}{min(old, new)}"] = Message(min(old, new), token=message.token)
        message.final = False
        message.version = UNKNOWN
        message.anew = None
        message.in_doubt = False

    def restore(self, notes: Mapping[str, StoredMessage]) -> None:
        self.noted = dict(notes)
        self.messages = {
            key: Message(note.message, note.final, in_doubt=not (note.message or note.final))
            for key, note in notes.items()
        }

    def notes(self) -> dict[str, StoredMessage]:
        messages = self.messages.items()
        return {
            key: StoredMessage(each.id, each.final) for key, each in messages if each.id or each.final or each.may_exist
        }

    def drop_all_but(self, wanted: Collection[str]) -> None:
        """Forget the oldest of the other keys, and whatever went wrong with any of them."""
        others = [key for key in self.messages if key not in wanted]
        for age, key in enumerate(reversed(others)):
            message = self.messages[key]
            message.failures = 0
            if message.call:
                message.call.withdrawn = message.call.withdrawn or not message.final
            elif age >= REMEMBERED:
                del self.messages[key]


class Outcome(NamedTuple):
    """What came of showing a subject. Its service decides what follows."""

    showing: Showing
    reply: Reply | None
    shown: Sequence[Shown]
    failed: Mapping[str, Why]  # by key
    complete: bool  # whether the chat shows all that is wanted
