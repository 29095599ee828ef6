"""A contest's buttons."""

from bot.chat.buttons import Button
from cogs.guidance.pager import Towards


class ContestButton(Button, frozen=True):
    contest: int


class FinishNow(ContestButton, frozen=True):
    """Confirms Finish, on the private question that is asked while someone is still playing."""

    ID = "f2:{contest:x}:finish_now"


class RaceAgain(ContestButton, frozen=True):
    ID = "f2:{contest:x}:race_again"


class ShowPlaces(ContestButton, frozen=True):
    ID = "f2:{contest:x}:places"


class TurnPlaces(ContestButton, frozen=True):
    ID = "f2:{contest:x}:places:{page}:{towards}"
    page: int
    towards: Towards


class Share(Button, frozen=True):
    ID = "f2:{table:x}:share"
    table: int
