"""The interactions whose tokens can still send one subject's messages."""

from collections.abc import Collection
from math import inf

from bot.chat.reply import Reply
from bot.delivery.desired import Destination
from bot.delivery.failures import Answer
from bot.delivery.states import Verb


class Replies:
    def __init__(self) -> None:
        self.latest: Reply | None = None
        self._by_message: dict[int, Reply] = {}  # the latest that was a click on it, or that posted it
        self._stalled: set[Reply] = set()  # with a call that has timed out, and has yet to return
        self._slow: set[Reply] = set()  # with one that has ever timed out
        self._made_private: Reply | None = None  # the last whose public post Discord showed to one person alone

    def add(self, reply: Reply) -> None:
        self.latest = reply
        self._by_message[reply.message] = reply

    def mark_stalled(self, reply: Reply) -> None:
        self._stalled.add(reply)
        self._slow.add(reply)

    def mark_returned(self, reply: Reply, answer: Answer, verb: Verb) -> None:
        """Free a reply whose call has returned, and remember what that showed of it."""
        self._stalled.discard(reply)
        if verb == "post" and answer.message:
            self._by_message[answer.message] = reply
        if answer.failure == "private":
            self._made_private = reply

    @property
    def edits_only(self) -> bool:
        """Whether a reply before the latest had its post made private, as the next post might be too."""
        return self._made_private not in (None, self.latest)

    def editor(self, message: int, *, has_fallback: bool) -> Reply | None:
        """Return a reply that can edit this message now."""
        reply = self._by_message.get(message, self.latest)  # a computer brings the same reply for each of its moves
        return reply if reply and self._is_usable(reply, has_fallback) and reply.can_edit(message) else None

    def poster(self, to: Destination, *, has_fallback: bool) -> Reply | None:
        """Return a reply that can post to this destination now."""
        reply = self.latest
        if not reply or not self._is_usable(reply, has_fallback) or reply is self._made_private:
            return None
        return reply if to.private or reply.channel == to.channel else None

    def _is_usable(self, reply: Reply, has_fallback: bool) -> bool:
        return reply.alive and reply not in (self._slow if has_fallback else self._stalled)

    def age(self, message: int) -> float:
        """Return the age in seconds of the reply that is kept for this message, or infinity if there is none."""
        return self._by_message[message].age if message in self._by_message else inf

    def keep_only(self, messages: Collection[int]) -> None:
        """Forget the replies for all other messages."""
        self._by_message = {message: reply for message, reply in self._by_message.items() if message in messages}
        self._slow &= {self.latest, *self._by_message.values()}

    def clear(self) -> None:
        self.latest = None
        self._by_message = {}
        self._slow = set()
