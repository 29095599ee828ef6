"""The exceptions that features raise to refuse a request.

A refusal has a class of its own only if it holds facts, is caught by type, or is raised in several places. Those get
their sentences from sentences.py. Any other is a `WordedRefusal`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.buttons import Button
from bot.game.refusals import Refusal
from bot.table.refusals import ChannelTaken


@dataclass
class WordedRefusal(Refusal):
    """A refusal that carries its own sentence, marked for translation, and that no caller catches by type."""

    sentence: str


@dataclass
class StartsElsewhere(Refusal):
    """The server allows games to start only in these other channels."""

    channels: Sequence[int]


@dataclass
class SharedElsewhere(Refusal):
    """The server allows a daily to be shared only in these other channels."""

    channels: Sequence[int]


class OnlyPrivate(Refusal):
    """Discord would show every answer to this person alone."""


class RaceOnlyPrivate(Refusal):
    """A race cannot start, since Discord would show its card to the caller alone."""


@dataclass
class TooManyThreads(Refusal):
    """The caller has too many games to open another thread. They are in `channels`."""

    channels: Sequence[int]


class NoThread(Refusal):
    """No thread could be made, so the game was opened in the channel instead."""


class NoThreadInDemo(NoThread):
    """No thread was made, since the demo cannot show one."""


@dataclass
class ThreadNeedsPermissions(NoThread):
    """No thread was made, since the bot lacks these permissions."""

    permissions: Sequence[str]


@dataclass
class ChannelBusy(Refusal):
    """A game cannot resume, since its channel has another game."""

    channel: int


@dataclass
class RaceClosing(Refusal):
    """A race cannot start until the channel's current one closes, at `when`."""

    when: int


@dataclass
class KeyInUse(Refusal):
    """A game's dice key stays secret until `when`, since others can still play those dice."""

    when: int


class UnknownZone(Refusal):
    """The text names no known time zone."""


@dataclass
class CannotPostThere(Refusal):
    """The bot cannot post in this channel."""

    channel: int


class NotYourMistake(Refusal):
    """The puzzle is not a mistake from one of the caller's finished games."""


class NotPublic(Refusal):
    """Discord showed a message that was meant for everyone to this person alone."""


class NotOpened(Refusal):
    """A lobby or race was not opened, since Discord showed its message to the caller alone."""


@dataclass
class TakenButForThread(ChannelTaken):
    """The channel has a game, but the `instead` button could start this one in a thread."""

    instead: Button


class TimeIsNoZone(Refusal):
    """A time of day was typed where a time zone was expected."""
