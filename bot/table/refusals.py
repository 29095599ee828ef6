"""The ways in which a table, or a server's settings, say no."""

from dataclasses import dataclass

from bot.game.refusals import Refusal
from bot.table.table import Table


class Stale(Refusal):
    """The click was meant for a moment that has passed."""


class GameOver(Stale):
    pass


class AlreadyStarted(Stale):
    pass


class ThrowOver(Stale):
    pass


class DieDoesNotScore(Stale):
    pass


class AmountChanged(Stale):
    pass


class OfferLapsed(Stale):
    pass


class PlayerLeft(Stale):
    pass


class Paused(Stale):
    pass


class TakingABreak(Stale):
    pass


class NotOnBreak(Stale):
    pass


class BreakLapsed(Stale):
    pass


class TooFewReady(Refusal):
    pass


class NoBreakYet(Refusal):
    """A lobby cannot take one."""


class VotingToEnd(Refusal):
    pass


class VotingForBreak(Refusal):
    pass


class NoGame(Refusal):
    pass


@dataclass
class ChannelTaken(Refusal):
    table: Table


class NotStarted(Refusal):
    pass


class NotHost(Refusal):
    pass


class NotHostOfBreak(Refusal):
    pass


class AlreadySeated(Refusal):
    pass


class CannotRejoin(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


class Away(Refusal):
    pass


class NotAway(Refusal):
    pass


class NothingToLeave(Refusal):
    pass


class NobodyToKick(Refusal):
    pass


class MayNotKick(Refusal):
    pass


class KickingYourself(Refusal):
    pass


@dataclass
class MayNotEnd(Refusal):
    table: Table


class WouldResign(Refusal):
    """Ending would be a loss, so they are asked first."""


class NothingToWithdraw(Refusal):
    pass


class MayNotVote(Refusal):
    pass


class BadName(Refusal):
    pass


class ReservedName(Refusal):
    pass


class TooManySets(Refusal):
    pass


class UnknownSet(Refusal):
    pass


class TooManyGames(Refusal):
    pass


class OwnBust(Refusal):
    pass


class AlreadyYelled(Refusal):
    pass


class TooLateToYell(Refusal):
    pass


class RoundGoesOn(Refusal):
    """They have no turn left in it."""


class NothingThrown(Refusal):
    pass


@dataclass
class ShortOfOpening(Refusal):
    points: int


@dataclass
class ShortOfLeastBank(Refusal):
    points: int


class MustRoll(Refusal):
    pass


class MustBank(Refusal):
    pass
