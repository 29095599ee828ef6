"""The exceptions that races, nights and dailies raise to refuse a request."""

from bot.game.refusals import Refusal


class EntriesClosed(Refusal):
    """Someone tried to enter a contest that takes no more entries."""


class RaceFull(Refusal):
    """Someone tried to enter a race that has its maximum of entrants."""


class MayNotFinish(Refusal):
    """Someone who is neither the host nor a moderator tried to finish a race early."""


class TooLong(Refusal):
    """Only a moderator may hold a channel for more than an hour."""


class NotATime(Refusal):
    """The text is not a time of day."""


class NightAlreadyOpen(Refusal):
    """Someone tried to open a Farkle night while the server had one open."""


class MayNotFinishNight(Refusal):
    """Someone who is neither a manager nor a moderator tried to finish a Farkle night early."""


class TrySpent(Refusal):
    """Someone tried to enter a contest that they had played before they deleted their data."""
