"""The button by which a post leads to a leaderboard."""

from bot.chat.buttons import Button


class ShowSeason(Button, frozen=True):
    """Opens a month's table in private."""

    ID = "f4:season:{month}"
    month: int
