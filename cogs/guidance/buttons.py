"""The buttons that one feature offers and another handles, such as the next step at a table."""

from typing import Literal

from bot.chat.buttons import Button
from cogs.guidance.pager import Towards

SeatAction = Literal["join", "leave", "end", "board", "break", "back", "start"]


class SeatChoice(Button, frozen=True):
    """Does from a private message what the command or public button named by `action` does."""

    ID = "f2:{table:x}:seat:{action}"
    table: int
    action: SeatAction


class AllGames(Button, frozen=True):
    """A page of /farkle games, with those of every server and chat."""

    ID = "f2:all_games:{page}:{towards}"
    page: int
    towards: Towards


class Resume(Button, frozen=True):
    ID = "f2:{table:x}:resume"
    table: int


class ShowSeason(Button, frozen=True):
    """Opens a month's season leaderboard in private."""

    ID = "f4:season:{month}"
    month: int
