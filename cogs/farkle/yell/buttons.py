"""The Yell button."""

from typing import Literal

from bot.chat.buttons import Button

LATEST_BUST = 0


class Yell(Button, frozen=True):
    ID = "f4:{table:x}:yell:{page}:{on}"
    table: int
    page: int  # or LATEST_BUST, on a message that shows one bust after another
    on: Literal["card", "board"]  # a finished page's own message, or the table's live one


class YellInRound(Button, frozen=True):
    """Yells at the bust that heads a round's card. Which that is follows from the card's revision."""

    ID = "f5:{table:x}:yell"
    table: int
