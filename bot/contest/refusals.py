"""The ways in which a contest says no."""

from bot.game.refusals import Refusal


class EntriesClosed(Refusal):
    pass


class RaceFull(Refusal):
    pass


class MayNotFinish(Refusal):
    pass


class TooLong(Refusal):
    """Only a moderator may hold a channel for more than an hour."""


class NotATime(Refusal):
    pass


class NightAlreadyOpen(Refusal):
    pass


class MayNotFinishNight(Refusal):
    pass


class TrySpent(Refusal):
    """They had their try, and then deleted their data."""
