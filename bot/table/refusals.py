"""The exceptions that a table, or a server's settings, raise to refuse a request."""

from dataclasses import dataclass

from bot.game.refusals import Refusal
from bot.table.table import Table


class Stale(Refusal):
    """The base of the refusals for a click that was meant for a state that has passed."""


class GameOver(Stale):
    """The request is for a game that has ended."""


class AlreadyStarted(Stale):
    """The request is for a lobby, and its game has started."""


class ThrowOver(Stale):
    """The button belongs to an earlier throw."""


class DieDoesNotScore(Stale):
    """The tapped die does not score with the dice that are already kept."""


class AmountChanged(Stale):
    """Bank would take a different amount from the one on its button."""


class OfferLapsed(Stale):
    """Someone agreed to end the game after that vote had expired."""


class PlayerLeft(Stale):
    """The player who was chosen is no longer in the lobby."""


class Paused(Stale):
    """Someone tried to move while the game was waiting for absent players."""


class TakingABreak(Stale):
    """The request needs a game in play, and this one is on a break."""


class NotOnBreak(Stale):
    """The request needs a game on a break, and this one is not."""


class BreakLapsed(Stale):
    """Someone agreed to a break after that vote had expired."""


class TooFewReady(Refusal):
    """Too few players are ready to resume without the rest."""


class NoBreakYet(Refusal):
    """Someone asked for a break in a lobby."""


class VotingToEnd(Refusal):
    """Someone asked for a break while a vote to end the game was open."""


class VotingForBreak(Refusal):
    """Someone asked to end the game while a vote for a break was open."""


class NoGame(Refusal):
    """There is no game where the request was made."""


@dataclass
class ChannelTaken(Refusal):
    """The channel already has a live game, which is `table`."""

    table: Table


class NotStarted(Refusal):
    """The request needs a game in play, and this is still a lobby."""


class NotHost(Refusal):
    """Someone other than the host tried to do what only the host may."""


class NotHostOfBreak(Refusal):
    """Someone other than the host tried to change the timer during a break."""


class AlreadySeated(Refusal):
    """Someone tried to join a table at which they have a seat."""


class CannotRejoin(Refusal):
    """Someone tried to join a game that they left or were removed from."""


class NotSeated(Refusal):
    """Someone with no seat tried to act as a player."""


class NotYourTurn(Refusal):
    """A player tried to move in another player's turn."""


class Away(Refusal):
    """A player who is marked as away tried to move."""


class NotAway(Refusal):
    """A player who is not away pressed I'm back."""


class NothingToLeave(Refusal):
    """Someone with no seat tried to leave."""


class NobodyToKick(Refusal):
    """The person to be kicked has no seat."""


class MayNotKick(Refusal):
    """The caller is not allowed to kick this player."""


class KickingYourself(Refusal):
    """A player tried to kick themselves."""


@dataclass
class MayNotEnd(Refusal):
    """The caller is not allowed to end this game."""

    table: Table


class WouldResign(Refusal):
    """Ending the game would count as the caller's loss, so they must confirm it first."""


class NothingToWithdraw(Refusal):
    """A player who has not agreed to the open vote tried to withdraw."""


class MayNotVote(Refusal):
    """Someone with no seat tried to vote."""


class BadName(Refusal):
    """The name for a saved set of rules is empty or too long."""


class ReservedName(Refusal):
    """The name for a saved set of rules is a preset's, or looks like a rules code."""


class TooManySets(Refusal):
    """The server already has its maximum of saved sets of rules."""


class UnknownSet(Refusal):
    """The server has no saved set of rules with this name."""


class TooManyGames(Refusal):
    """The person already has the maximum of games and races under way."""


class OwnBust(Refusal):
    """A player tried to yell at their own bust."""


class AlreadyYelled(Refusal):
    """Someone tried to yell at the same bust twice."""


class NothingToYellAt(Refusal):
    """Someone pressed Yell on a round's card that showed no bust."""


class AwayInRound(Refusal):
    """A player who is away pressed a button other than Roll on a round's card."""


class TooLateToYell(Refusal):
    """Someone tried to yell at a bust that no longer takes yells."""


class NoTurnLeft(Refusal):
    """Someone tried to move after their last turn of the game."""


class GoesLast(Refusal):
    """The runner-up tried to move before the others had finished their last turns."""


class RoundGoesOn(Refusal):
    """A player who has finished their turn in an all-at-once round tried to move."""


class NothingThrown(Refusal):
    """A player tried to keep or bank before their first throw."""


@dataclass
class ShortOfOpening(Refusal):
    """The turn is `points` short of the minimum for a player's first bank."""

    points: int


@dataclass
class ShortOfLeastBank(Refusal):
    """The turn is `points` short of the minimum for any bank."""

    points: int


class MustRoll(Refusal):
    """A player tried to bank hot dice under rules that make them roll."""


class MustBank(Refusal):
    """A player who is exactly on the target tried to play on."""
