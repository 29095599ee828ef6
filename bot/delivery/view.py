"""What the presenter tells a subject: a frozen view of its messages, and the outcome of each update."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from bot.chat.reply import Reply
from bot.delivery import appearances, registry
from bot.delivery.desired import Desired
from bot.delivery.failures import FailureReason
from bot.delivery.states import ABSENT, Done, Owed, States, has_failed

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class View:
    """A subject's messages at one moment. It does not change, and reading it changes nothing."""

    _states: States
    _appearances: Mapping[str, appearances.Appearances]
    reply: Reply | None = None  # the latest, for as long as it may be needed
    edits_only: bool = False  # whether an earlier click found that Discord may make new messages here private

    def message(self, key: str) -> int:
        """Return the id of this key's message, or 0 if it has none."""
        return self._states.get(key, ABSENT).message

    def posted_keys(self) -> list[str]:
        return [key for key, state in self._states.items() if state.message]

    def key_of(self, message: int) -> str | None:
        return registry.key_of(self._states, message)

    def is_done(self, key: str) -> bool:
        """Return whether this key's message has had its last edit, or has been given up."""
        return isinstance(self._states.get(key), Done)

    def awaits_repost(self, key: str) -> bool:
        state = self._states.get(key)
        return isinstance(state, Owed) and bool(state.backlog.repost_reason)

    @property
    def has_failed_post(self) -> bool:
        """Whether a desired message could not be posted."""
        return any(has_failed(state) and not state.message for state in self._states.values())

    def is_new(self, key: str, revision: int, time: float, seconds: float) -> bool:
        """Return whether this revision of a message had been showing for under `seconds` at this monotonic time."""
        return appearances.is_new(self._appearances.get(key, ()), revision, time, seconds)


class Subject(Protocol[T]):
    """Something that has messages, such as a table. T is its stored state."""

    async def load(self, subject_id: int) -> T | None:
        """Return the subject's state, or None if it has been deleted."""

    async def desired(self, state: T, view: View) -> Desired | None:
        """Return the messages that should exist, or None to leave everything as it is. It must change nothing."""


class Delivery(NamedTuple):
    """A message has been brought up to date."""

    key: str
    first: bool  # whether the key had no message before
    seconds_behind: float
    after_failure: bool


class Outcome(NamedTuple, Generic[T]):
    """How a subject's messages stand after an update. Its service decides what follows."""

    state: T  # that they were drawn from
    view: View
    delivered: Sequence[Delivery]
    failed: Mapping[str, FailureReason]  # by key
    complete: bool  # whether the chat shows all that is desired
