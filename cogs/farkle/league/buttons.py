"""A leaderboard's buttons and menus. Each holds the whole of what it is to show."""

from bot.chat.buttons import Button
from bot.league.periods import Period
from cogs.guidance.pager import Towards


class Query(Button, frozen=True):
    board: str
    period: Period
    preset: str  # or on the season's board, the number of an earlier month
    page: int = 0

    def turned(self, page: int, towards: Towards) -> "Query":
        return (Previous if towards == "up" else Next)(self.board, self.period, self.preset, page)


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
