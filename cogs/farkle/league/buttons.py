"""A leaderboard's buttons and menus.

Anyone may press them, so their ids hold the query that the message was first posted for, and never change. What it
shows now is read from its menus, and from its revision.
"""

from bot.chat.buttons import Button
from bot.league.periods import Period
from cogs.guidance.pager import Towards


class Query(Button, frozen=True):
    board: str
    period: Period
    preset: str  # or on the season's board, the number of an earlier month
    page: int = 0

    def turned(self, _page: int, towards: Towards) -> "Query":
        """Return the Previous or Next button for this query. The page is ignored, since the revision holds it."""
        return (Previous if towards == "up" else Next)(self.board, self.period, self.preset)


class Previous(Query, frozen=True):
    ID = "f1:0:{page}:previous:{board},{period},{preset}"


class ThisPage(Query, frozen=True):
    ID = "f1:0:{page}:page:{board},{period},{preset}"


class Next(Query, frozen=True):
    ID = "f1:0:{page}:next:{board},{period},{preset}"


class ChooseBoard(Query, frozen=True):
    ID = "f1:0:{page}:board:{board},{period},{preset}"


class ChoosePeriod(Query, frozen=True):
    ID = "f1:0:{page}:period:{board},{period},{preset}"


class ChoosePreset(Query, frozen=True):
    ID = "f1:0:{page}:race:{board},{period},{preset}"
