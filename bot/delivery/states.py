"""The states that one message can be in. docs/architecture.md gives the transitions between them."""

from typing import ClassVar, Literal

from msgspec import Struct

from bot.delivery.failures import FailureReason

Verb = Literal["post", "edit"]
Route = Literal["reply", "bot"]  # an interaction's token, or the bot's own
RepostReason = Literal["deleted", "requested"]
UNKNOWN = object()  # as a version, which equals no other


class Call(Struct, frozen=True):
    """One call to Discord."""

    number: int  # tells its answer from that of an earlier call for the same message
    verb: Verb
    route: Route
    started: float


class Backlog(Struct, frozen=True):
    """What is owed for a message that Discord does not show as desired. It is carried from one try to the next."""

    message: int = 0  # 0 if there is none yet
    since: float = 0  # when it fell behind
    consecutive_failures: int = 0
    repost_reason: RepostReason | None = None
    unconfirmed: bool = False  # whether the bot's post may have arrived, so that the next try needs the same nonce


class Absent(Struct, frozen=True):
    """There is no message, and none is owed."""

    message: ClassVar[int] = 0


class Owed(Struct, frozen=True):
    """What Behind, Sending and Failed have in common."""

    backlog: Backlog

    @property
    def message(self) -> int:
        return self.backlog.message


class Behind(Owed, frozen=True):
    """A post or an edit is owed."""

    not_before: float = 0  # unless a click asks for it


class Sending(Owed, frozen=True):
    """A call is under way."""

    call: Call
    version: object  # that it carries


class Stalled(Sending, frozen=True):
    """A call has gone unanswered for so long that another route may overtake it. It is never cancelled."""


class Failed(Owed, frozen=True):
    """The last try failed, or there was no route to try."""

    reason: FailureReason
    not_before: float = 0  # unless a click asks for it; 0 where waiting would mend nothing


class Sent(Struct, frozen=True):
    """Discord shows this version of a live message."""

    message: int
    version: object
    not_before: float = 0  # for the next edit


class Done(Struct, frozen=True):
    """The message has had its last edit, or has been given up."""

    message: int


MessageState = Absent | Owed | Sent | Done  # each has `message`, its id in Discord, which is 0 if we know of none
States = dict[str, MessageState]  # by key, the oldest first
ABSENT = Absent()


def has_failed(state: MessageState) -> bool:
    """Return whether something is owed for this message, and a try has already failed."""
    return isinstance(state, Owed) and bool(state.backlog.consecutive_failures)
