"""The ways in which a feature says no. Each is raised with its facts, and sentences.py words it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.buttons import Button
from bot.game.refusals import Refusal
from bot.table.refusals import ChannelTaken


@dataclass
class StartsElsewhere(Refusal):
    channels: Sequence[int]


@dataclass
class SharedElsewhere(Refusal):
    channels: Sequence[int]


class OnlyPrivate(Refusal):
    """Discord would show every answer to this person alone."""


class RaceOnlyPrivate(Refusal):
    pass


@dataclass
class TooManyThreads(Refusal):
    channels: Sequence[int]


class NoThread(Refusal):
    """The game is played in the channel instead."""


class NoThreadInDemo(NoThread):
    pass


@dataclass
class ThreadNeedsPermissions(NoThread):
    permissions: Sequence[str]


class HintsOff(Refusal):
    pass


@dataclass
class ChannelBusy(Refusal):
    channel: int


class RaceNeedsCrowd(Refusal):
    pass


class RaceJustClosed(Refusal):
    pass


@dataclass
class RaceClosing(Refusal):
    when: int


class CardNotPosted(Refusal):
    pass


class DayEnded(Refusal):
    pass


class AlreadyShared(Refusal):
    pass


class NoBoardsHere(Refusal):
    pass


class OnlyOwnStatistics(Refusal):
    pass


class GameOrRules(Refusal):
    pass


@dataclass
class KeyInUse(Refusal):
    when: int


class NoSuchGame(Refusal):
    pass


class NotAManager(Refusal):
    pass


class NoRulesToSave(Refusal):
    pass


class UnknownZone(Refusal):
    pass


class NightNeedsTime(Refusal):
    pass


@dataclass
class CannotPostThere(Refusal):
    channel: int


class SeveralZones(Refusal):
    pass


class NotOnBoards(Refusal):
    pass


class NobodyHidden(Refusal):
    pass


class NotHidden(Refusal):
    pass


class NotYourMistake(Refusal):
    pass


class NotPublic(Refusal):
    """Discord showed a message that was meant for everyone to this person alone."""


class NotOpened(Refusal):
    """The same, of a lobby or a race's card."""


class BotMissing(Refusal):
    pass


class AlreadyExporting(Refusal):
    pass


class InvitedABot(Refusal):
    pass


class NobodyToInvite(Refusal):
    pass


@dataclass
class TakenButForThread(ChannelTaken):
    instead: Button


class TimeIsNoZone(Refusal):
    pass


class AlreadyHidden(Refusal):
    pass
