"""Discord's answer to a call, and the reasons why a message may not be delivered."""

from typing import Literal, NamedTuple

FailureReason = Literal[
    "busy",  # Discord, or our database, did not take it this time
    "unanswered",  # so it may have been taken
    "deleted",  # the message
    "archived",  # its thread, which a new message brings back
    "gone",  # the channel
    "forbidden",  # the channel is closed to this route
    "private",  # Discord showed it to one person alone, so it was taken back
]
PERMANENT: frozenset[FailureReason] = frozenset({"gone", "forbidden", "private"})


class Answer(NamedTuple):
    """What came of one call."""

    message: int  # that was posted, or was to be edited; 0 for a post that failed, or that is private
    failure: FailureReason | None = None
